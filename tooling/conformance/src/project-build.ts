import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Test } from "@gpu/testing";
import type { TaskOptions } from "@gpu/toolchain";
import { cached, cacheFolder, downloadSourcePackage, runTool } from "@gpu/toolchain/build";
import { type BuildOptions, buildTests, type TestSource } from "./build-tests.ts";
import { PROJECTS, type Project } from "./projects.ts";

function sourceOf({ debianPackage, generate }: Project, options: TaskOptions): Promise<string> {
  return cached(cacheFolder("projects", debianPackage), options, async (scratch) => {
    const advice = `No Debian mirror of this machine gave the source package ${debianPackage}.`;
    const tarball = await downloadSourcePackage(debianPackage, scratch, advice, options);
    const folder = join(scratch, "unpacked");
    await mkdir(folder);
    await runTool("tar", ["--no-same-owner", "--strip-components=1", "-xf", tarball, "-C", folder]);
    await generate?.(folder);
    return folder;
  });
}

/** Builds the programs that `selectors` pick: `all`, a project such as `cjson`, or a program such as `cjson.parse_number`. */
export async function buildProjects(selectors: readonly string[], options: BuildOptions): Promise<Test[]> {
  const picks = (name: string) =>
    selectors.some((each) => each === "all" || `${name}.`.startsWith(`${each}.`));
  const sources: TestSource[] = [];
  for (const [projectName, project] of Object.entries(PROJECTS)) {
    const isNamed = selectors.some((each) => each.split(".")[0] === projectName);
    if (!isNamed && !(picks(projectName) && options.clang.release >= project.oldestRelease)) continue;
    const folder = await sourceOf(project, options);
    for (const program of project.programs(folder)) {
      const name = `${projectName}.${program.name}`;
      if (!picks(name)) continue;
      sources.push({
        name,
        folder,
        clangArgs: [...project.flags, ...(program.flags ?? []), ...program.sources],
        run: {
          args: program.args,
          cwd: join(folder, program.cwd ?? "."),
          flags: project.stackSize ? ["--stack-size", project.stackSize] : [],
        },
      });
    }
  }
  if (sources.length === 0)
    throw new Error(`No program matches. The projects are ${Object.keys(PROJECTS).join(", ")}.`);
  return buildTests(sources, options);
}
