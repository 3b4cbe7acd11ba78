import { existsSync } from "node:fs";
import { copyFile, cp, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { manifestName, readManifest, type Test } from "@gpu/testing";
import { cacheFolder, findClang, type SourceOptions, tripleOf } from "@gpu/toolchain";
import { buildTargets, configureLibc, withLock } from "@gpu/toolchain/build";
import { type CatalogEntry, loaderMarker, readCatalog } from "./catalog.ts";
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

/** The folder of a suite. Its manifest lists the tests that have been built so far. */
export function suiteFolder({ release, arch, wave64, root = cacheFolder("conformance") }: SuiteId): string {
  return join(root, `${findClang(release).version}-${arch}${wave64 ? "-wave64" : ""}`);
}

/** LLVM's libc tests that `selectors` pick (see `select`), after building those that are not in the cache. */
export async function buildSuite(
  id: SuiteId,
  selectors: readonly string[],
  options: SourceOptions = {},
): Promise<Test[]> {
  const folder = suiteFolder(id);
  const tree = treeOf(id);
  const [catalogFile, manifest] = [join(folder, "catalog.json"), join(folder, manifestName)];
  const isBuilt = (entry: CatalogEntry) => existsSync(join(folder, imageOf(entry)));

  const fromCache = async () => {
    if (!existsSync(manifest)) return undefined;
    const catalog: CatalogEntry[] = JSON.parse(await readFile(catalogFile, "utf8"));
    const listed = new Map((await readManifest(manifest)).map((test) => [test.name, test]));
    const tests = select(catalog, selectors).map((entry) => listed.get(entry.name));
    return tests.every((test) => test !== undefined) ? tests : undefined;
  };
  const build = async () => {
    await configureTests(id, loaderMarker, options);
    const catalog = await readCatalog(tree);
    const missing = select(catalog, selectors).filter((entry) => !isBuilt(entry));
    const targets = missing.map((entry) => entry.executable);
    if (targets.length > 0) await buildTargets(tree, targets, `Building ${targets.length} tests`, options);
    await mkdir(join(folder, "images"), { recursive: true });
    for (const entry of missing) await adopt(entry, tree, folder);
    await writeJson(catalogFile, catalog);
    await writeJson(manifest, { tests: catalog.filter(isBuilt).map((entry) => describe(entry, folder)) });
    const wanted = new Set(select(catalog, selectors).map((entry) => entry.name));
    return (await readManifest(manifest)).filter((test) => wanted.has(test.name));
  };
  return (await fromCache()) ?? withLock(tree, options, async () => (await fromCache()) ?? build());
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
  await writeJson(join(to, manifestName), { tests: copies });
}
