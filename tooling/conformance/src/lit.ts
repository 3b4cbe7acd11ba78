/** Reads the comments with which a test of libc++ tells LLVM's test runner, lit, where it applies. */

/** Evaluates one of lit's conditions, such as `!c++03 && (no-threads || target={{.+}}-aix)`. */
export function holds(condition: string, features: ReadonlySet<string>): boolean {
  const tokens = condition.match(/&&|\|\||[!()]|(?:\{\{.*?\}\}|[^\s!()&|])+/g) ?? [];
  const takes = (token: string) => tokens[0] === token && tokens.shift() !== undefined;
  const hasFeature = (name: string) => {
    const parts = name.split(/\{\{(.*?)\}\}/);
    const source = parts.map((part, index) => (index % 2 ? `(?:${part})` : part.replace(/[.+]/g, "\\$&")));
    return name === "*" || [...features].some((feature) => new RegExp(`^${source.join("")}$`).test(feature));
  };
  const operand = (): boolean => {
    if (takes("!")) return !operand();
    if (!takes("(")) return hasFeature(tokens.shift() ?? "");
    const value = disjunction();
    takes(")");
    return value;
  };
  const conjunction = () => {
    const values = [operand()];
    while (takes("&&")) values.push(operand());
    return values.every(Boolean);
  };
  const disjunction = () => {
    const values = [conjunction()];
    while (takes("||")) values.push(conjunction());
    return values.some(Boolean);
  };
  return disjunction();
}

function directives(text: string, keyword: string): string[] {
  return [...text.matchAll(new RegExp(`^// *${keyword}:(.*)$`, "gm"))].map(([, value = ""]) => value.trim());
}

/** Whether a test is meant to pass, as an ordinary program, in a configuration with these features. */
export function applies(text: string, features: ReadonlySet<string>): boolean {
  const conditions = (keyword: string) =>
    directives(text, keyword).flatMap((list) => list.split(/,(?![^{]*\}\})/).filter((each) => each.trim()));
  const isMet = (condition: string) => holds(condition, features);
  return (
    conditions("REQUIRES").every(isMet) &&
    !conditions("(?:UNSUPPORTED|XFAIL)").some(isMet) &&
    directives(text, "RUN").length === 0
  );
}

/** The flags that a test asks to be compiled with. */
export function compileFlags(text: string, features: ReadonlySet<string>): string[] {
  const lines = text.matchAll(/^\/\/ *ADDITIONAL_COMPILE_FLAGS(?:\((.*?)\))?:(.*)$/gm);
  return [...lines].flatMap(([, condition = "*", flags = ""]) =>
    holds(condition, features) ? flags.trim().split(/\s+/) : [],
  );
}
