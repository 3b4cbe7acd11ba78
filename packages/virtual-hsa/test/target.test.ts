import { expect, test } from "vitest";
import { parseArch, pickTarget } from "../src/launch/target.ts";

const file = (path, targets) => ({ path, targets: targets.split(" ") });
const app = (targets, ...libraries) => ({
  program: targets ? file("/bin/app", targets) : undefined,
  libraries: libraries.map((held, index) => file(`/lib/lib${index}.so`, held)),
});

test.each([
  ["no code at all", app(""), "gfx1030"],
  ["the program's one target", app("gfx1201"), "gfx1201"],
  ["a target that is emulated", app("gfx803 gfx1100"), "gfx1100"],
  ["every feature of the processor", app("gfx942"), "gfx942:sramecc+:xnack-"],
  ["the features that the code demands", app("gfx90a:sramecc-:xnack+"), "gfx90a:sramecc-:xnack+"],
  ["xnack off, where both would do", app("gfx90a:xnack+ gfx90a:xnack-"), "gfx90a:sramecc+:xnack-"],
  [
    "xnack on, where it is asked for",
    { ...app("gfx1030 gfx90a"), wantsXnack: true },
    "gfx90a:sramecc+:xnack+",
  ],
  ["a member of a generic target", app("gfx11-generic"), "gfx1100"],
  ["a library's target", app("", "gfx803 gfx90a:xnack-"), "gfx90a:sramecc+:xnack-"],
  ["what the program and its library share", app("gfx1030 gfx1102", "gfx11-generic"), "gfx1102"],
])("the choice for %s", (_, code, target) => {
  expect(pickTarget(code)).toEqual({ target, warnings: [] });
});

test("the program outweighs its libraries, which are named", () => {
  expect(pickTarget(app("gfx1100", "gfx1030", "gfx1030 gfx1100"))).toEqual({
    target: "gfx1100",
    warnings: ["lib0.so holds code for gfx1030, so its kernels cannot run on this process's gfx1100"],
  });
});

test("arch overrides the choice, and takes the features that it leaves open from the code", () => {
  expect(pickTarget(app("gfx1030 gfx90a:xnack+"), "gfx90a").target).toBe("gfx90a:sramecc+:xnack+");
  expect(pickTarget(app(""), "gfx1201").target).toBe("gfx1201");
});

test.each([
  [app("gfx1030 gfx1031"), "gfx1100", "app holds code for gfx1030, gfx1031, which does not run on gfx1100"],
  [app("gfx90a:xnack-"), "gfx90a:xnack+", "which does not run on gfx90a:xnack+"],
  [app("gfx803", "gfx1030"), undefined, "app holds code for gfx803, but the emulator runs"],
  [
    app("", "gfx803", "gfx700"),
    undefined,
    "lib0.so holds code for gfx803; lib1.so holds code for gfx700, but",
  ],
])("a mismatch says what the program holds (%#)", (code, arch, message) => {
  expect(() => pickTarget(code, arch)).toThrow(
    expect.objectContaining({ code: "WRONG_TARGET", message: expect.stringContaining(message) }),
  );
});

test.each([
  ["sm_80", "name a processor"],
  ["gfx11-generic", "name a processor"],
  ["gfx90a:xnack", "name a processor"],
  ["gfx803", "the emulator runs"],
  ["gfx1030:xnack+", "gfx1030 has no xnack"],
])("the arch %s is refused", (arch, message) => {
  expect(() => parseArch(arch)).toThrow(message);
});
