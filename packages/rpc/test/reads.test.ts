import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { MemoryFileSystem } from "../src/libc/index.ts";
import { ReadAhead } from "../src/libc/read-ahead.ts";
import { Program, STDIN, text, turn, words } from "./program.ts";

test("each lane of a wave reads its own count from its own stream", async () => {
  const long = "0123456789".repeat(900);
  const program = new Program({ files: new MemoryFileSystem({ long, short: "abc" }) });
  const [a, b] = [await program.fopen("long", "r"), await program.fopen("short", "r")];
  const reads = [
    [5, a],
    [2, b],
    [0, a],
    [5000, a],
    [9, b],
    [1, 4n],
    [57, a],
  ];
  const steps = async (port) => {
    await port.send((slot, i) => words(...reads[i])(slot));
    return [(await port.receiveStrings()).map(text), await port.receive((slot) => slot.getUint32(0, true))];
  };
  const expected = [long.slice(0, 5), "ab", "", long.slice(5, 5005), "c", "", long.slice(5005, 5062)];
  const lanes = [0, 3, 4, 9, 20, 30, 31];
  expect(await program.call("READ_FROM_STREAM", steps, lanes)).toEqual([
    expected,
    expected.map((s) => s.length),
  ]);
});

test("the lanes of a wave get lines of every length, whatever their buffers hold", async () => {
  const lines = Array.from(
    { length: 128 },
    (_, index) => `${"\x8a\x0bé".repeat(50).slice(0, (index * 7) % 70)}\n`,
  );
  for (const size of [2, 5, 55, 56, 57, 200]) {
    const files = new MemoryFileSystem({ f: Buffer.from(lines.join(""), "latin1") });
    const program = new Program({ files });
    const file = await program.fopen("f", "r");
    const pieces = lines.flatMap((line) => line.match(new RegExp(`.{1,${size - 1}}`, "gs")));
    const steps = async (port) => {
      await port.send(words(size, file));
      return (await port.receiveStrings()).map(text);
    };
    for (let done = 0; done < lines.length; done += 16) {
      const expected = pieces.slice(done, done + 16).map((piece) => `${piece}\0`);
      expect(await program.call("READ_FGETS", steps, [...expected.keys()])).toEqual(expected);
    }
  }
});

test.each([100, 312, 900])(
  "a lane's short line is left alone while another gets %i bytes",
  async (length) => {
    const long = `${"\0".repeat(length)}\n`;
    const program = new Program({ files: new MemoryFileSystem({ f: `first\nshort\n${long}last\n` }) });
    const file = await program.fopen("f", "r");
    await program.fgets(file, 1024);
    const steps = async (port) => {
      await port.send(words(1024, file));
      return (await port.receiveStrings()).map(text);
    };
    expect(await program.call("READ_FGETS", steps, [0, 1])).toEqual(["short\n\0", `${long}\0`]);
    // The first lane still has its idle mark, so its `ftell` is not taken for an `fseek`.
    expect(await program.ftell(file)).toBe(12 + long.length);
  },
);

test("a line is searched only once, however many pieces it comes in", () => {
  const ahead = new ReadAhead();
  const piece = new Uint8Array(1024).fill(97);
  // Searching from the start each time would look at 500 GB.
  for (let i = 0; i < 2 ** 15; i++) {
    ahead.append(piece);
    expect(ahead.lineLength(2 ** 30)).toBe(0);
  }
  ahead.append(Uint8Array.of(10));
  expect([ahead.lineLength(5), ahead.lineLength(2 ** 30)]).toEqual([0, 2 ** 25 + 1]);
  ahead.pushBack(10);
  expect(ahead.lineLength(2 ** 30)).toBe(1);
});

test("a line without end lets the event loop turn", async () => {
  let read = 0;
  const endless = (into) => {
    read += into.length;
    return into.fill(97).length;
  };
  const program = new Program({ stdin: { read: endless } });
  void program.fgets(STDIN, 1e9);
  while (read === 0) await turn();
  expect(read).toBeLessThan(64 * 2 ** 20);
});

/** Runs `body` in a process whose stdin is a file that the commands before and after it share. */
function betweenCommands(body) {
  const cwd = mkdtempSync(join(tmpdir(), "gpu-rpc-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "input"), "1\n2\n3\n4\n5\n");
  const dist = new URL("../dist/node/index.js", import.meta.url);
  const script = `import { execSync } from "node:child_process";
    import { descriptorSource } from "${dist}";
    const stdin = descriptorSource();
    const line = () => {
      const ahead = Buffer.alloc(4096);
      stdin.seek(2 - stdin.read(ahead), "current");
      process.stdout.write("ours " + ahead.subarray(0, 2));
    };
    ${body}
    stdin.share();`;
  writeFileSync(join(cwd, "script.mjs"), script);
  const command = `(read first; "${process.execPath}" script.mjs; cat) < input`;
  return spawnSync("sh", ["-c", command], { cwd, encoding: "utf8" }).stdout;
}

test.each([
  ["after a line", "line();", "ours 2\n3\n4\n5\n"],
  ["after a look at its size", 'stdin.seek(0, "end"); stdin.seek(4, "start"); line();', "ours 3\n4\n5\n"],
  [
    "after a command has read from it too",
    'line(); stdin.share(); execSync("read skipped", { stdio: "inherit" }); line();',
    "ours 2\nours 4\n5\n",
  ],
])("a file on stdin is left where the program stopped, %s", (_name, body, expected) => {
  expect(betweenCommands(body)).toBe(expected);
});

test("stdin is shared, at the program's position, with a command and at the end", async () => {
  const stdin = new MemoryFileSystem({ f: "one\ntwo\nthree\n" }).open(Buffer.from("f"), { read: true });
  const shared = [];
  stdin.share = () => shared.push(stdin.seek(0, "current"));
  const program = new Program({ stdin, system: async () => 0 });
  await program.fgets(STDIN, 99);
  await program.tell("SYSTEM", "true");
  await program.fgets(STDIN, 99);
  program.libc[Symbol.dispose]();
  expect(shared).toEqual([4, 8]);
});
