import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll } from "vitest";

/** As `.ci/setup.d/node.sh` installs them. */
export const NODES = [20, 22, 24];

export const scratch = mkdtempSync(join(tmpdir(), "gpu-release-"));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A user's empty project, outside the checkout. */
export class Project {
  readonly folder: string;

  /** npm looks for `@gpu/*` at `registry` alone, since whoever holds that scope elsewhere is not us. */
  constructor(name: string, registry: string) {
    this.folder = join(scratch, name);
    mkdirSync(this.folder);
    this.write("package.json", '{ "type": "module" }');
    this.write(
      ".npmrc",
      `@gpu:registry=${registry}\nprefer-offline=true\naudit=false\nfund=false\nupdate-notifier=false\n`,
    );
  }

  write(name: string, contents: string): void {
    writeFileSync(join(this.folder, name), contents);
  }

  /** Every path below `node_modules`. */
  installed(): string[] {
    return readdirSync(join(this.folder, "node_modules"), { recursive: true });
  }

  /** Runs a shell script with that release's `node`, `npm` and `npx`. It throws unless the script succeeds. */
  run(script: string, { node = NODES[0], env = {} } = {}): Promise<{ stdout: string; stderr: string }> {
    const bin = `/opt/node-${node}/bin`;
    if (!existsSync(bin)) throw new Error(`Node ${node} is not in ${bin}; run .ci/setup.d/node.sh`);
    const PATH = [bin, join(this.folder, "node_modules/.bin"), process.env.PATH].join(delimiter);
    // With the user's own cache, npx would find an earlier build of the same version.
    const npm = { npm_config_cache: join(scratch, "npm-cache"), npm_config_loglevel: "error" };
    const options = { cwd: this.folder, env: { ...process.env, PATH, ...npm, ...env } };
    return new Promise((resolve, reject) =>
      execFile("sh", ["-ec", script], options, (error, stdout, stderr) =>
        error ? reject(new Error(error.message + stdout)) : resolve({ stdout, stderr }),
      ),
    );
  }
}
