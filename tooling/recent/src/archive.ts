/** Downloads from Debian's moving suites with an apt configuration of its own. It needs no root, and installs nothing. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bundle } from "./bundles.ts";

const SUITES = ["sid", "experimental"];
const KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

function run(command: string, args: readonly string[], cwd?: string): string {
  return execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
}

/** The archive that this machine's apt already uses, as the middle of a line in `sources.list`. */
export function systemMirror(): string {
  const [uri] = run("apt-get", ["indextargets", "--format", "$(REPO_URI)", "Label: Debian"]).split("\n");
  if (!uri) throw new Error("apt knows no Debian archive. This needs Debian, after apt-get update");
  return `[signed-by=${KEYRING}] ${uri}`;
}

export class Archive {
  readonly #folder: string;
  readonly #configuration: string;

  /** Reads the suites' indexes into `folder`. */
  constructor(folder: string, mirror: string) {
    this.#folder = folder;
    this.#configuration = join(folder, "apt.conf");
    for (const part of ["lists/partial", "archives/partial"])
      mkdirSync(join(folder, part), { recursive: true });
    writeFileSync(
      join(folder, "sources.list"),
      SUITES.map((suite) => `deb ${mirror} ${suite} main\n`).join(""),
    );
    // The system's other settings, such as its proxy, still apply. Its hooks would act on the system's own files.
    writeFileSync(
      this.#configuration,
      `Dir::Etc::SourceList "${folder}/sources.list";
      Dir::Etc::SourceParts "/dev/null";
      Dir::State "${folder}";
      Dir::State::Lists "${folder}/lists";
      Dir::State::Status "/dev/null";
      Dir::Cache "${folder}";
      Dir::Cache::PkgCache "pkgcache.bin";
      #clear APT::Update;
      APT::Update::Error-Mode "any";\n`.replace(/^ +/gm, ""),
    );
    this.#apt("apt-get", ["update"]);
  }

  /** Unpacks the bundle's packages into `destination`. */
  unpack({ packages, version }: Bundle, destination: string): void {
    const wanted = packages.map((name) => (version ? `${name}=${this.#find(name, version)}` : `${name}/sid`));
    const downloads = mkdtempSync(join(this.#folder, "downloads-"));
    this.#apt("apt-get", ["download", ...wanted], downloads);
    for (const file of readdirSync(downloads))
      run("dpkg-deb", ["--extract", join(downloads, file), destination]);
  }

  /** Returns Debian's whole version for an upstream one, such as `6.4.3+dfsg-5` for `6.4.3`. */
  #find(name: string, upstream: string): string {
    const rows = this.#apt("apt-cache", ["madison", name]).split("\n");
    const offered = [...new Set(rows.flatMap((row) => row.split("|")[1]?.trim() ?? []))];
    const found = offered.find((version) => /^(?:\d+:)?([\d.]+)/.exec(version)?.[1] === upstream);
    if (found) return found;
    throw new Error(
      `${name} ${upstream} has left Debian's ${SUITES.join(" and ")}, which now have ${offered.join(" and ") || "no such package"}. ` +
        "Name a version that they have in tooling/recent/src/bundles.ts, and in the tests that use it",
    );
  }

  #apt(tool: string, args: readonly string[], cwd?: string): string {
    return run(tool, ["--config-file", this.#configuration, ...args], cwd);
  }
}
