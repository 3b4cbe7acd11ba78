import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { constants, hostAddressOf, Runtime } from "@gpu/hsa-ffi";
import { installHooks } from "@gpu/hsa-hooks";
import { MemoryMap } from "@gpu/loader";
import koffi from "koffi";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { currentRelease, environment } from "../../dist/index.js";
import { useGpus } from "../support.ts";

// Gives each GPU a fine-grained pool as well.
process.env.HSA_FORCE_FINE_GRAIN_PCIE = "1";
useGpus(["gfx1030", "gfx90a"]);

const LINKINGS = {
  "lazy binding": "-Wl,-z,lazy,-z,norelro",
  "full RELRO": "-Wl,-z,now,-z,relro",
  "no PLT": "-fno-plt",
};

const folder = mkdtempSync(join(tmpdir(), "hsa-hooks-"));
let built = 0;

function buildClient(flag: string) {
  const path = join(folder, `client-${built++}.so`);
  const source = join(import.meta.dirname, "client.c");
  execFileSync("gcc", [
    "-shared",
    "-fPIC",
    "-Wl,-Bsymbolic",
    flag,
    source,
    currentRelease().library,
    "-o",
    path,
  ]);
  return path;
}

function loadClient(flag = LINKINGS["full RELRO"]) {
  const path = buildClient(flag);
  const library = koffi.load(path, { lazy: true });
  const allocate = library.func("int allocate(uint64_t, size_t, void *)");
  return {
    path,
    unload: () => library.unload(),
    release: library.func("int release(void *)"),
    releaseThroughTable: library.func("int release_through_table(void *)"),
    useFromThreads: library.func("int use_from_threads(uint64_t, size_t, int, void *)"),
    keepUntilUnloaded: library.func("int keep_until_unloaded(uint64_t, size_t)"),
    tryAllocate: allocate,
    allocate(pool: { handle: bigint }, size: number) {
      const out = new BigUint64Array(1);
      expect(allocate(pool.handle, size, out)).toBe(0);
      return out[0];
    },
  };
}

function listen() {
  const hooks = installHooks();
  const events = [];
  hooks.subscribe((event) => events.push(event));
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  return {
    hooks,
    heard() {
      hooks.flush();
      return events.splice(0);
    },
    warnings: () => warn.mock.calls.map(([text]) => text),
    [Symbol.dispose]: () => hooks[Symbol.dispose](),
  };
}

const COARSE = constants.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED;
let runtime: Runtime;
let pools = [];
let vram = undefined as never;

beforeAll(() => {
  runtime = new Runtime();
  pools = runtime.agents.flatMap((agent, index) =>
    agent.pools
      .filter((pool) => pool.canAllocate)
      .map(({ handle, flags }) => ({
        handle,
        device: index === 0 ? "host" : `hsa:${index - 1}`,
        type: index > 0 && flags === COARSE ? "device" : "managed",
      })),
  );
  vram = pools.find(({ type }) => type === "device");
});
afterAll(() => {
  runtime[Symbol.dispose]();
  rmSync(folder, { recursive: true });
});

const lifeOf = ({ device, type }, address: bigint, size: number) =>
  ["alloc", "free"].map((event) => ({ event, address, size, device, type }));

/** The library's own pages, with their protection and, where they hold its tables, their bytes. */
function snapshot(path: string) {
  const lines = readFileSync("/proc/self/maps", "utf8").split("\n");
  return lines
    .filter((line) => line.endsWith(path))
    .map((line) => {
      const [, start, end, protection] = /^(\w+)-(\w+) (\S+)/.exec(line);
      const bytes = koffi.view(BigInt(`0x${start}`), Number(`0x${end}`) - Number(`0x${start}`));
      return { protection, bytes: Buffer.from(bytes).toString("base64") };
    });
}

describe.each(Object.entries(LINKINGS))("with %s", (_name, flag) => {
  test("each pool's events match the calls, from the main thread and from another", () => {
    const client = loadClient(flag);
    using ear = listen();
    expect(new Set(pools.map(({ device, type }) => `${device} ${type}`))).toEqual(
      new Set(["host managed", "hsa:0 device", "hsa:0 managed", "hsa:1 device", "hsa:1 managed"]),
    );

    for (const [i, pool] of pools.entries()) {
      const size = 4096 * (i + 1);
      const address = client.allocate(pool, size);
      expect((i % 2 ? client.release : client.releaseThroughTable)(address)).toBe(0);
      const fromThread = new BigUint64Array(1);
      expect(client.useFromThreads(pool.handle, 2 * size, 1, fromThread)).toBe(0);
      expect(ear.heard()).toEqual([...lifeOf(pool, address, size), ...lifeOf(pool, fromThread[0], 2 * size)]);
    }
    expect(ear.warnings()).toEqual([]);
  });

  test("installing twice is harmless, and uninstalling restores every byte and protection", () => {
    const client = loadClient(flag);
    const before = snapshot(client.path);
    {
      using ear = listen();
      expect(installHooks()).toBe(ear.hooks);
      expect(snapshot(client.path)).not.toEqual(before);
      expect(snapshot(client.path).map(({ protection }) => protection)).toEqual(
        before.map(({ protection }) => protection),
      );
      client.release(client.allocate(vram, 4096));
      expect(ear.heard()).toHaveLength(2);
    }
    expect(snapshot(client.path)).toEqual(before);
  });
});

test("a library that is loaded later is hooked by refresh", () => {
  using ear = listen();
  const client = loadClient();
  const address = client.allocate(vram, 8192);
  expect(ear.heard()).toEqual([]);
  expect([ear.hooks.refresh(), ear.hooks.refresh()]).toEqual([[client.path], []]);
  client.release(address);
  expect(ear.heard()).toEqual(lifeOf(vram, address, 8192).slice(1));
});

test("a hooked library may be unloaded, and free memory as it goes", () => {
  const client = loadClient();
  using ear = listen();
  client.keepUntilUnloaded(vram.handle, 4096);
  client.unload();
  expect(snapshot(client.path)).toEqual([]);
  expect(ear.heard().map(({ event }) => event)).toEqual(["alloc", "free"]);
});

test("many threads at once, while JavaScript waits for them, give a history that classify can follow", () => {
  const client = loadClient();
  using ear = listen();
  const map = new MemoryMap();
  const wrong = [];
  ear.hooks.subscribe((event) => {
    if ((map.classify(event.address + 100n) === undefined) !== (event.event === "alloc")) wrong.push(event);
    map.record(event);
  });
  const addresses = new BigUint64Array(64);
  expect(client.useFromThreads(vram.handle, 5000, addresses.length, addresses)).toBe(0);

  const frees = ear.heard().filter(({ event }) => event === "free");
  expect(frees.map(({ address }) => address).sort()).toEqual([...addresses].sort());
  expect([wrong, map.allocations()]).toEqual([[], []]);
});

test("events arrive by themselves when the event loop turns, past a listener that throws", async () => {
  const client = loadClient();
  using ear = listen();
  ear.hooks.subscribe(() => {
    throw new Error("oops");
  });
  const heard = [];
  ear.hooks.subscribe(({ event }) => heard.push(event));
  client.release(client.allocate(vram, 4096));
  expect(heard).toEqual([]);
  await vi.waitFor(() => expect(heard).toEqual(["alloc", "free"]), 60_000);
  expect(ear.warnings()).toEqual([expect.stringContaining("oops"), expect.stringContaining("oops")]);
});

test("calls that fail or free nothing report nothing, and keep their own results", () => {
  const client = loadClient();
  const foreign = new Uint8Array(4096);
  const calls = () => [
    client.tryAllocate(vram.handle, 0, new BigUint64Array(1)),
    client.tryAllocate(vram.handle, 2 ** 40, new BigUint64Array(1)),
    client.tryAllocate(vram.handle, 64, null),
    client.release(null),
    client.release(hostAddressOf(foreign)),
  ];
  const unhooked = calls();
  using ear = listen();
  expect(calls()).toEqual(unhooked);
  expect(ear.heard()).toEqual([]);
  expect(ear.warnings()).toEqual([
    expect.stringMatching(/^0x\w+ is being freed, but is not a block that HSA allocated/),
  ]);
});

test("if the runtime cannot be asked about a block, its free has the smallest size and a warning", () => {
  const client = loadClient();
  using ear = listen();
  const host = runtime.agents[0].pools.find((pool) => pool.canAllocate);
  const address = client.allocate(host, 4096);
  runtime[Symbol.dispose]();
  const status = client.release(address);
  runtime = new Runtime();

  expect(status).toBe(constants.HSA_STATUS_ERROR_NOT_INITIALIZED);
  expect(ear.heard().at(-1)).toEqual({ event: "free", address, size: 1, device: "host", type: "managed" });
  expect(ear.warnings()).toEqual([expect.stringContaining("its size is unknown")]);
});

test("a process ends normally when a hooked library frees memory in its destructor", () => {
  const script = `
    import { installGpus } from "@gpu-tooling/kfd";
    import { Runtime } from "@gpu/hsa-ffi";
    import { installHooks } from "@gpu/hsa-hooks";
    import koffi from "koffi";
    const machine = installGpus(["gfx1030"]);
    installHooks().subscribe(({ event }) => console.log(event));
    const [pool] = new Runtime().agents[0].pools;
    machine[Symbol.dispose]();
    globalThis.client = koffi.load(process.argv[1]);
    installHooks();
    client.func("int keep_until_unloaded(uint64_t, size_t)")(pool.handle, 4096);
    process.exit(3);`;
  const { status, stdout } = spawnSync(
    process.execPath,
    ["--input-type=module", "-e", script, buildClient("-O2")],
    {
      cwd: import.meta.dirname,
      env: { ...process.env, ...environment(currentRelease().name) },
      encoding: "utf8",
      timeout: 120_000,
    },
  );
  expect({ status, stdout }).toEqual({ status: 3, stdout: "alloc\n" });
});
