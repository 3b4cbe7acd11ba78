import { imagePath } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import { gpu } from "./binaries.ts";

const hello = (...flags) => gpu([...flags, "--blocks", "3", "--threads", "70", imagePath("hello")]);

test("--seed chooses the emulator, and decides the order of the output", () => {
  const [first, again, other] = ["1", "1", "2"].map((seed) => hello("--seed", seed));
  expect(first).toMatchObject({ status: 0, stderr: "" });
  expect(again.stdout).toBe(first.stdout);
  expect(other.stdout).not.toBe(first.stdout);
  expect(other.stdout.split("\n").sort()).toEqual(first.stdout.split("\n").sort());
});

test("--workers changes nothing that a program computes", () => {
  const picture = (workers) =>
    gpu(["demo", "--workers", workers, "--blocks", "8"]).stdout.split("\n").slice(0, 24);
  expect(picture("3")).toEqual(picture("1"));
  expect(picture("1").join("")).toContain("@");
});

test.for([
  [["--seed", "1", "--device", "hsa"], "only the emulator can run from a seed"],
  [["--seed", "1", "--workers", "2"], "a run with a seed has one worker"],
  [["--device", "emulator", "--workers", "1000"], "must be from 1 to 128"],
  [["--device", "emulator", "--stack-size", "2M"], "the most is 1048576"],
])("%j is refused", ([flags, message]) => {
  expect(hello(...flags)).toMatchObject({
    status: 125,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
