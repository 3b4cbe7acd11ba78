import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Rig } from "../rig.ts";

const NAMES = {
  spaces: " two  words ",
  accents: "crème brûlée 日本語 e\u0301",
  "a dash": "-x",
  "a flag": "--threads=2",
  "shell and URL syntax": `$(no) 'a' "b" \\ * %41 #?`,
};

/** Awkward names, as every kind of path and argument. */
export function names(rig: Rig): Promise<string> {
  const cases = Object.entries(NAMES).flatMap(([kind, name]) =>
    Object.entries({ asImage, asFile, asTest }).map(([role, check]) => [
      `${kind} ${role}`,
      (own: Rig) => check(own, name),
    ]),
  );
  return rig.each(Object.fromEntries(cases));
}

/** The image, and its arguments. */
async function asImage(rig: Rig, name: string): Promise<void> {
  copyFileSync(rig.target.images.abuse, rig.path(name));
  const argv = [name, "echo", name, "", "--", "--help"];
  const stdout = argv.map((word) => `[${word}]\n`).join("");
  await rig.load(["--", ...argv]).expect({ status: 0, stdout, stderr: "" });
}

/** The sandbox, a file in it that the program opens, and the trace. */
async function asFile(rig: Rig, name: string): Promise<void> {
  mkdirSync(rig.path(name));
  writeFileSync(rig.path(`${name}/${name}`), name);
  const flags = ["--sandbox", name, "--trace", `${name}.json`];
  await rig
    .load([...flags, rig.target.images.abuse, "cat", name])
    .expect({ status: 0, stdout: name, stderr: "" });
  if (!readFileSync(rig.path(`${name}.json`), "utf8").includes("OPEN_FILE"))
    throw new Error("the trace is empty");
}

/** A folder of tests, a test in it, its variable, and the report. */
async function asTest(rig: Rig, name: string): Promise<void> {
  mkdirSync(rig.path(name));
  copyFileSync(rig.target.images.abuse, rig.path(`${name}/${name}`));
  const tests = [{ image: name, args: ["getenv", "NAME"], env: { NAME: name } }];
  writeFileSync(rig.path(`${name}/gpu-tests.json`), JSON.stringify({ tests }));
  const child = rig.gpu("test", [`--json=${name}.json`, "--", name]);
  await child.expect({ status: 0 });
  const [result] = JSON.parse(readFileSync(rig.path(`${name}.json`), "utf8")).results;
  if (!result.name.endsWith(name) || result.output !== `${name}\n`)
    throw new Error(`the report has ${JSON.stringify(result)}`);
}
