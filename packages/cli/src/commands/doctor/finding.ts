import { describeError } from "../../report.ts";

export interface Finding {
  /** A `note` is for what is absent and may not be wanted. A `problem` is for what is there and does not work. */
  readonly level: "ok" | "note" | "problem";
  readonly subject: string;
  readonly text: string;
  readonly remedy?: string;
}

export const ok = (subject: string, text: string): Finding => ({ level: "ok", subject, text });

export const note = (subject: string, text: string, remedy?: string): Finding => ({
  level: "note",
  subject,
  text,
  ...(remedy && { remedy }),
});

export const problem = (subject: string, text: string, remedy?: string): Finding => ({
  ...note(subject, text, remedy),
  level: "problem",
});

/** Runs a check that describes what it found, or throws. Our errors carry their own remedies. */
export async function attempt(
  subject: string,
  check: () => Promise<string> | string,
  failed = problem,
): Promise<Finding> {
  try {
    return ok(subject, await check());
  } catch (error) {
    return failed(subject, describeError(error));
  }
}
