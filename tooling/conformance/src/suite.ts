import { existsSync } from "node:fs";
import { copyFile, cp, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { MANIFEST_NAME, readManifest, type Test } from "@gpu/testing";
import { findClang, type SourceOptions, tripleOf } from "@gpu/toolchain";
import { buildTargets, cacheFolder, configureLibc, LIBC_REVISION, withLock } from "@gpu/toolchain/build";
import { type CatalogEntry, loaderMarker, readCatalog } from "./catalog.ts";
import { type Crashes, crashesIn } from "./crashes.ts";
import { select } from "./selection.ts";

const leanHarness = fileURLToPath(new URL("../cmake/lean-harness.cmake", import.meta.url));

/** Which build of LLVM's tests. */
export interface SuiteId {
  readonly release: number;
  readonly arch: string;
  /** For RDNA, whose default is 32. */
  readonly wave64?: boolean | undefined;
  /** Where it is kept, if not in the cache. */
  readonly root?: string | undefined;
}

/** The CMake tree that all of one vendor's GPUs share: only the tests themselves differ between them. */
export function treeOf({ release, arch, root = cacheFolder("conformance") }: SuiteId): string {
  return join(root, "build", `${findClang(release).version}-${tripleOf(arch)}`);
}

/** Configures the tree for one GPU, with `loader` to run its tests. The caller holds the tree's lock. */
export async function configureTests(id: SuiteId, loader: string, options: SourceOptions): Promise<void> {
  const clang = findClang(id.release);
  const tree = treeOf(id);
  const settings = {
    LIBC_GPU_LOADER_EXECUTABLE: loader,
    // The value follows -mcpu= unquoted, so further items of a list become flags of the tests alone.
    LIBC_GPU_TEST_ARCHITECTURE: id.wave64 ? `${id.arch};-mwavefrontsize64` : id.arch,
    CMAKE_EXE_LINKER_FLAGS: id.wave64 ? "-Wl,-mllvm,-mattr=+wavefrontsize64" : "",
    CMAKE_PROJECT_Runtimes_INCLUDE: leanHarness,
  };
  await configureLibc(clang, tripleOf(id.arch), tree, { ...options, settings });
  // The tests do not declare every header that they include.
  await buildTargets(tree, ["install-libc-headers"], "Generating headers", options);
}

async function writeJson(path: string, value: unknown): Promise<void> {
  await writeFile(`${path}.partial`, `${JSON.stringify(value, undefined, 1)}\n`);
  await rename(`${path}.partial`, path);
}

const imageOf = (test: { name: string }) => join("images", test.name);
/** Tests that write files get a folder each, since several use the same file names. */
const workOf = (test: { name: string }) => join("work", test.name);

async function adopt(entry: CatalogEntry, tree: string, folder: string): Promise<void> {
  const testdata = join(tree, entry.cwd, "testdata");
  if (existsSync(testdata)) {
    const copy = join(folder, workOf(entry), "testdata");
    await cp(testdata, copy, { recursive: true, filter: (path) => !/^cmake/i.test(basename(path)) });
    // Not every way of moving a suite keeps empty folders.
    await writeFile(join(copy, "keep"), "");
  }
  const image = join(folder, imageOf(entry));
  await copyFile(join(tree, entry.executable), `${image}.partial`);
  await rename(`${image}.partial`, image);
}

function describe(entry: CatalogEntry, folder: string): Test {
  const { name, flags, args, env } = entry;
  return {
    name,
    image: imageOf(entry),
    ...(flags.length > 0 && { flags }),
    ...(args.length > 0 && { args }),
    ...(Object.keys(env).length > 0 && { env }),
    ...(existsSync(join(folder, workOf(entry))) && { cwd: workOf(entry) }),
  };
}

/** The folder of a suite. Its manifest lists the tests that have been built so far, with today's settings. */
export function suiteFolder({ release, arch, wave64, root = cacheFolder("conformance") }: SuiteId): string {
  return join(root, `${findClang(release).version}-r${LIBC_REVISION}-${arch}${wave64 ? "-wave64" : ""}`);
}

/** What a suite's folder knows besides its manifest. */
interface Ledger {
  readonly catalog: readonly CatalogEntry[];
  readonly crashes: Crashes;
}

const ledgerName = "ledger.json";

async function readLedger(folder: string): Promise<Ledger | undefined> {
  const path = join(folder, ledgerName);
  return existsSync(path) ? JSON.parse(await readFile(path, "utf8")) : undefined;
}

const isBuilt = (entry: CatalogEntry, folder: string) => existsSync(join(folder, imageOf(entry)));

async function buildEntries(
  entries: readonly CatalogEntry[],
  tree: string,
  options: SourceOptions,
): Promise<Crashes> {
  if (entries.length === 0) return {};
  const log: string[] = [];
  const targets = entries.map((entry) => entry.executable);
  try {
    await buildTargets(tree, targets, `Building ${targets.length} tests`, {
      ...options,
      keepGoing: true,
      onLine: (line) => log.push(line),
    });
    return {};
  } catch (error) {
    const crashes = crashesIn(log.join("\n"));
    // An interrupted build may have met a crash too, and would leave another GPU's executables in the tree.
    if (!crashes || !log.at(-1)?.includes("cannot make progress")) throw error;
    return crashes;
  }
}

async function extend(id: SuiteId, selectors: readonly string[], options: SourceOptions): Promise<Ledger> {
  const [folder, tree] = [suiteFolder(id), treeOf(id)];
  await configureTests(id, loaderMarker, options);
  const catalog = await readCatalog(tree);
  const known = (await readLedger(folder))?.crashes ?? {};
  const missing = select(catalog, selectors).filter((entry) => !isBuilt(entry, folder) && !known[entry.name]);
  const crashes = { ...known, ...(await buildEntries(missing, tree, options)) };
  await mkdir(join(folder, "images"), { recursive: true });
  for (const entry of missing) if (!crashes[entry.name]) await adopt(entry, tree, folder);
  const tests = catalog.filter((entry) => isBuilt(entry, folder)).map((entry) => describe(entry, folder));
  await writeJson(join(folder, MANIFEST_NAME), { tests });
  await writeJson(join(folder, ledgerName), { catalog, crashes });
  return { catalog, crashes };
}

export interface SuiteOptions extends SourceOptions {
  /** Hears of each test that is left out because LLVM crashes on it. Without this, such a test is an error. */
  readonly onCrash?: ((name: string, reason: string) => void) | undefined;
}

/** LLVM's libc tests that `selectors` pick (see `select`), after building those that are not in the cache. */
export async function buildSuite(
  id: SuiteId,
  selectors: readonly string[],
  options: SuiteOptions = {},
): Promise<Test[]> {
  const folder = suiteFolder(id);
  const listed = async () =>
    new Map((await readManifest(join(folder, MANIFEST_NAME))).map((test) => [test.name, test]));
  const ifComplete = async () => {
    const ledger = await readLedger(folder);
    if (!ledger) return undefined;
    const tests = await listed();
    return select(ledger.catalog, selectors).every(({ name }) => tests.has(name) || ledger.crashes[name])
      ? ledger
      : undefined;
  };
  const { catalog, crashes } =
    (await ifComplete()) ??
    (await withLock(treeOf(id), options, async () => (await ifComplete()) ?? extend(id, selectors, options)));

  const tests = await listed();
  return select(catalog, selectors).flatMap(({ name }) => {
    const test = tests.get(name);
    if (test) return [test];
    if (!options.onCrash) throw new Error(`LLVM crashes on ${name} for ${id.arch}: ${crashes[name]}`);
    options.onCrash(name, crashes[name] ?? "");
    return [];
  });
}

/** Copies tests of the suite in `from` to a folder that can be moved anywhere and run with no build tools. */
export async function exportSuite(tests: readonly Test[], from: string, to: string): Promise<void> {
  const copies: Test[] = [];
  for (const test of tests) {
    const image = relative(from, test.image);
    const cwd = relative(from, test.cwd ?? from) || undefined;
    await cp(test.image, join(to, image));
    if (cwd) await cp(join(from, cwd), join(to, cwd), { recursive: true });
    copies.push({ ...test, image, cwd });
  }
  await writeJson(join(to, MANIFEST_NAME), { tests: copies });
}
