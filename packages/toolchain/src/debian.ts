import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ToolchainError } from "./errors.ts";
import type { TaskOptions } from "./progress.ts";
import { runTool } from "./tools.ts";

const KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

interface Repository {
  readonly mirror: string;
  readonly suite: string;
}

/** This machine's own suite, then unstable on the same mirror, where newer LLVM releases are. */
async function repositories(): Promise<Repository[]> {
  const system = await readFile("/etc/os-release", "utf8").catch(() => "");
  if (!/^ID="?debian"?$/m.test(system)) return [];
  const codename = /^VERSION_CODENAME="?(\w+)/m.exec(system)?.[1];
  const ownSuites = [codename, "oldstable", "stable", "testing", "unstable", "sid"];
  const format = "$(REPO_URI) $(RELEASE)";
  const targets = await runTool("apt-get", ["indextargets", "--no-release-info", "--format", format]);
  const configured = targets.split("\n").map((line) => line.split(" "));
  // Other vendors' repositories use the same suite names, but rarely Debian's folder name.
  const ours = configured.filter(([, suite]) => suite && ownSuites.includes(suite));
  const named = ours.filter(([, suite]) => suite === codename);
  const [mirror, suite] = [...named, ...ours].find(([uri]) => uri?.endsWith("/debian/")) ?? named[0] ?? [];
  if (!mirror || !suite) return [];
  return [...new Set([suite, "unstable"])].map((each) => ({ mirror, suite: each }));
}

/** Uses an apt configuration of its own, so it needs no root and leaves the machine's lists alone. */
async function download(
  name: string,
  from: Repository,
  folder: string,
  signal?: AbortSignal,
): Promise<string> {
  await mkdir(join(folder, "lists", "partial"), { recursive: true });
  await mkdir(join(folder, "parts"));
  await writeFile(
    join(folder, "sources.list"),
    `deb-src [signed-by=${KEYRING}] ${from.mirror} ${from.suite} main\n`,
  );
  const settings = Object.entries({
    "Dir::Etc::SourceList": join(folder, "sources.list"),
    "Dir::Etc::SourceParts": join(folder, "parts"),
    "Dir::State::Lists": join(folder, "lists"),
    "Dir::Cache": folder,
    "Acquire::Retries": "3",
  }).flatMap(([key, value]) => ["-o", `${key}=${value}`]);
  const apt = (...args: string[]) =>
    runTool("apt-get", ["-qq", ...settings, ...args], { cwd: folder, signal });
  await apt("update");
  const fetchSource = (wanted: string) => apt("source", "--download-only", "--tar-only", wanted);
  await fetchSource(name).catch(async (error: unknown) => {
    // Just after an upload, a suite lists the earlier version too, and a mirror may have only that one.
    const listing = await runTool("apt-cache", [...settings, "madison", name], { signal });
    const [earlier, ...later] = [...listing.matchAll(/\| *(\d\S*) *\|/g)].map(([, version]) => version);
    if (later.length === 0) throw error;
    await fetchSource(`${name}=${earlier}`);
  });
  const tarball = (await readdir(folder)).find((file) => file.includes(".orig.tar."));
  if (!tarball) throw new ToolchainError("NO_SOURCE", `${name} holds no upstream tarball.`);
  return join(folder, tarball);
}

/** Downloads the upstream tarball of a source package into `scratch`. If no suite gives it, `advice` opens the error. */
export async function downloadSourcePackage(
  name: string,
  scratch: string,
  advice: string,
  options: TaskOptions,
): Promise<string> {
  const failures: string[] = [];
  for (const repository of await repositories()) {
    options.onProgress?.({ step: `Downloading Debian's ${name} (${repository.suite})` });
    try {
      return await download(name, repository, join(scratch, repository.suite), options.signal);
    } catch (error) {
      if (!(error instanceof ToolchainError)) throw error;
      failures.push(`${repository.suite}: ${error.message}`);
    }
  }
  throw new ToolchainError("NO_SOURCE", [advice, ...failures].join("\n"));
}

/** Downloads LLVM's source into `scratch` and returns the tarball's path. */
export function downloadDebianSource(
  release: number,
  scratch: string,
  options: TaskOptions,
): Promise<string> {
  const advice =
    `The libc is built from the source of LLVM ${release}, which no Debian mirror of this machine gave. ` +
    "Set GPU_LLVM_SOURCE to an llvm-project folder or tarball.";
  return downloadSourcePackage(`llvm-toolchain-${release}`, scratch, advice, options);
}
