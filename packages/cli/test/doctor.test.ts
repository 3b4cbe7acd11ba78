import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { checkDriver } from "../src/commands/doctor/drivers.ts";
import { Machine, remedyForAccess } from "../src/commands/doctor/machine.ts";
import { BIN, scratchFile } from "./binaries.ts";

function machineWith(files) {
  const root = scratchFile("root");
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return new Machine(root);
}

const card = (vendor, kind) => ({
  "sys/bus/pci/devices/0/vendor": `${vendor}\n`,
  "sys/bus/pci/devices/0/class": `${kind}\n`,
});
const nothingFrom = (backend) => ({
  backend,
  vendor: { hsa: "amd", cuda: "nvidia" }[backend],
  devices: [],
  error: new Error("the library is missing"),
});

test("with no compiler, the emulator still runs a kernel, and the remedy is named", () => {
  const env = { ...process.env, GPU_CLANG: "/no/clang" };
  const { findings } = JSON.parse(spawnSync(process.execPath, [BIN, "doctor", "--json"], { env }).stdout);
  const about = (subject) => findings.filter((finding) => finding.subject === subject);
  expect(about("emulator:0")).toMatchObject([{ level: "ok", text: expect.stringContaining("ran a kernel") }]);
  expect(about("clang")).toMatchObject([{ level: "note", text: expect.stringContaining("GPU_CLANG") }]);
});

test("the drivers' bindings load after something has been printed to a pipe", () => {
  const env = { ...process.env, GPU_CLANG: "/no/clang" };
  expect(spawnSync(process.execPath, [BIN, "doctor"], { env, encoding: "utf8" })).toMatchObject({
    stdout: expect.stringContaining("ran a kernel"),
    stderr: "",
  });
});

test("no GPU is no problem, even with the vendor's sound card", async () => {
  expect(await checkDriver(nothingFrom("hsa"), machineWith(card("0x1002", "0x040300")))).toMatchObject([
    { level: "note" },
  ]);
});

test("a GPU without its kernel driver is a problem", async () => {
  expect(await checkDriver(nothingFrom("cuda"), machineWith(card("0x10de", "0x030200")))).toMatchObject([
    { level: "problem", remedy: expect.stringContaining("--gpus all") },
  ]);
});

test("a kernel driver without its runtime is a problem, after the device files", async () => {
  const machine = machineWith({ "dev/kfd": "", "dev/dri/renderD128": "", "dev/dri/card0": "" });
  expect(await checkDriver(nothingFrom("hsa"), machine)).toMatchObject([
    { level: "ok", subject: expect.stringMatching(/kfd$/) },
    { level: "ok", subject: expect.stringMatching(/renderD128$/) },
    { level: "problem", text: "the library is missing" },
  ]);
});

test.each([
  [{ gid: 109, mode: 0o660 }, /usermod -aG render/],
  [{ gid: 992, mode: 0o660 }, /--group-add 992/],
  [{ gid: 109, mode: 0o600 }, /udev rule/],
  [{ gid: 0, mode: 0o660 }, /udev rule/],
])("a device file of %o that we may not open has its remedy", (stats, remedy) => {
  expect(remedyForAccess("/dev/kfd", stats, "root:x:0:\nrender:x:109:\n")).toMatch(remedy);
});
