/** The rule that no file outside a back end's folder acts on its name. Passing a name on, or printing it, is allowed. */

export interface NameUse {
  readonly line: number;
  readonly name: string;
}

/** Finds where `source` compares a string with one of `backends`, or keys a table by one. `file` is a path from `packages/`. */
export function actsOnNames(file: string, source: string, backends: readonly string[]): NameUse[] {
  // The compilers lie below the loader, so they cannot see a back end.
  if (file.startsWith("toolchain/")) return [];
  const foreign = backends.filter((name) => !file.startsWith(`loader/src/backends/${name}/`));
  return source.split("\n").flatMap((text, index) => {
    const name = /^\s*(\/\/|\/?\*)/.test(text)
      ? undefined
      : foreign.find((each) => patternFor(each).test(text));
    return name ? [{ line: index + 1, name }] : [];
  });
}

function patternFor(name: string): RegExp {
  const literal = `["\`]${name}(:[^"\`]*)?["\`]`;
  const forms = [
    // CUDA is the name of a language too.
    `(?<!language )[=!]== ${literal}`,
    `${literal} [=!]==`,
    `\\bcase ${literal}`,
    `\\.(startsWith|includes|has)\\(${literal}`,
    `\\[[^\\]]*${literal}[^\\]]*\\]\\.includes\\(`,
    `/\\^\\(?${name}\\b`,
    // A table's row opens with a brace, a bracket or a string, unlike the option `emulator: { workers }` within a line.
    // The row of a flag with that name gives its type.
    `^\\s*${name}: (?!\\{ type: ")[{["]`,
  ];
  return new RegExp(forms.join("|"));
}
