type Predicate = (name: string, index: number) => boolean;

function predicate(selector: string): Predicate {
  if (selector === "all") return () => true;
  const step = /^every:([1-9]\d*)$/.exec(selector)?.[1];
  if (step) return (_, index) => index % Number(step) === 0;
  return (name) => `.${name}.`.includes(`.${selector}.`);
}

/**
 * The tests that any selector picks. One is `all`, `every:N`, or whole parts of a name, such as
 * `integration`, `stdio` or `math.smoke.log_test`. `every:N` counts the tests other than the integration tests.
 */
export function select<T extends { readonly name: string }>(
  tests: readonly T[],
  selectors: readonly string[],
): T[] {
  const others = tests.filter((test) => !test.name.startsWith("integration."));
  const picked = new Set<T>();
  for (const selector of selectors) {
    const picks = predicate(selector);
    const matches = (selector.startsWith("every:") ? others : tests).filter((test, index) =>
      picks(test.name, index),
    );
    if (matches.length === 0) throw new Error(`No test matches ${JSON.stringify(selector)}.`);
    for (const test of matches) picked.add(test);
  }
  return tests.filter((test) => picked.has(test));
}
