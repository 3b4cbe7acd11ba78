// Finds what a new set of APIs removes from a released one, or narrows in it.
import { join } from "node:path";
import ts from "@typescript/typescript6";
import { Comparison } from "./comparison.ts";
import { type Snapshots, snapshotName, valuesIn } from "./snapshots.ts";

/** Interfaces that users may implement, although no released function takes one. */
const IMPLEMENTED = new Set(["loader Device"]);

/** Constants whose value is prose for a message, which may be reworded. */
const PROSE = new Set(["emulator EMULATED_TARGETS"]);

/** The snapshots exist only in memory. They are placed here so that Node's types are found. */
const pathOf = (side: string, name: string) => join(import.meta.dirname, side, name);

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  exactOptionalPropertyTypes: true,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ["lib.es2023.d.ts", "lib.esnext.disposable.d.ts"],
  types: ["node"],
  typeRoots: [join(import.meta.dirname, "../../../node_modules/@types")],
};

/** TypeScript's and Node's own declarations are parsed once, however many comparisons are made. */
const libraries = new Map<string, ts.SourceFile | undefined>();

function programOf(sides: Record<string, Snapshots>): ts.Program {
  const files = new Map<string, string>();
  for (const [side, snapshots] of Object.entries(sides)) {
    const sibling = (specifier: string) => `"./${snapshotName(specifier).replace(/\.d\.ts$/, "")}"`;
    for (const [name, text] of snapshots) {
      files.set(
        pathOf(side, name),
        text.replace(/"(@gpu\/[^"]+)"/g, (_, specifier) => sibling(specifier)),
      );
    }
  }
  const disk = ts.createCompilerHost(OPTIONS);
  return ts.createProgram([...files.keys()], OPTIONS, {
    ...disk,
    directoryExists: () => true,
    fileExists: (path) => files.has(path) || disk.fileExists(path),
    getSourceFile(path, version) {
      const text = files.get(path);
      if (text !== undefined) return ts.createSourceFile(path, text, version);
      if (!libraries.has(path)) libraries.set(path, disk.getSourceFile(path, version));
      return libraries.get(path);
    },
  });
}

/** One line for each export that a program written against `released` could no longer use as it did. */
export function findBreaks(released: Snapshots, current: Snapshots): string[] {
  const program = programOf({ released, current });
  const checker = program.getTypeChecker();
  const comparison = new Comparison(checker, (file) => program.getRootFileNames().includes(file.fileName));

  function exportsOf(side: string, name: string): Map<string, ts.Symbol> {
    const module = checker.getSymbolAtLocation(program.getSourceFile(pathOf(side, name)) as ts.SourceFile);
    const resolve = (symbol: ts.Symbol) =>
      symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return new Map(checker.getExportsOfModule(module as ts.Symbol).map((each) => [each.name, resolve(each)]));
  }

  function compareTypes(id: string, old: ts.Symbol, now: ts.Symbol): string | undefined {
    if (!(old.flags & ts.SymbolFlags.Type)) return undefined;
    if (!(now.flags & ts.SymbolFlags.Type)) return " is no longer a type";
    const [before, after] = [checker.getDeclaredTypeOfSymbol(old), checker.getDeclaredTypeOfSymbol(now)];
    const asOutput = comparison.problem(before, after, "out");
    const asInput = comparison.problem(before, after, "in");
    // Which way a type flows shows only in the functions that use it, and those are compared too.
    return IMPLEMENTED.has(id) ? (asOutput ?? asInput) : asInput && asOutput;
  }

  function compareValues(id: string, old: ts.Symbol, now: ts.Symbol): string | undefined {
    const typeOf = (symbol: ts.Symbol) =>
      PROSE.has(id)
        ? checker.getBaseTypeOfLiteralType(checker.getTypeOfSymbol(symbol))
        : checker.getTypeOfSymbol(symbol);
    return comparison.problem(typeOf(old), typeOf(now), "out");
  }

  return [...released].flatMap(([file, oldText]) => {
    const entryPoint = file.replace(/\.d\.ts$/, "");
    const newText = current.get(file);
    if (newText === undefined) return [`${entryPoint} was removed`];
    const [oldValues, newValues] = [valuesIn(oldText), valuesIn(newText)];
    const newExports = exportsOf("current", file);

    return [...exportsOf("released", file)].flatMap(([name, old]) => {
      const id = `${entryPoint} ${name}`;
      const now = newExports.get(name);
      const isValue = oldValues.includes(name);
      if (!now || (isValue && !newValues.includes(name))) return [`${id} was removed`];
      const problem = compareTypes(id, old, now) ?? (isValue ? compareValues(id, old, now) : undefined);
      return problem ? [id + problem] : [];
    });
  });
}
