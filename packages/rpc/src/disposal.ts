/**
 * Node 20 adds these two symbols to its main context alone, and test runners such as vitest's `vmThreads` load code
 * into another. This gives them Node's values there. It must run before any class that has such a method is defined.
 */
const symbols: { dispose?: symbol; asyncDispose?: symbol } = Symbol;
symbols.dispose ??= Symbol.for("nodejs.dispose");
symbols.asyncDispose ??= Symbol.for("nodejs.asyncDispose");
