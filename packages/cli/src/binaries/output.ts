import { OWN_ERROR_STATUS, report } from "../report.ts";
import { wantsColour } from "../status-line.ts";

const PIPE_CLOSED_STATUS = 141;

/** Waits for a slow reader, so that a long listing does not pile up in memory. Ends the process if it cannot write. */
export function print(text: string): Promise<void> {
  return new Promise((resolve) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error) return resolve();
      if (error.code === "EPIPE") process.exit(PIPE_CLOSED_STATUS);
      report(`cannot write to stdout: ${error.message}`);
      process.exit(OWN_ERROR_STATUS);
    });
  });
}

/** JSON on one line, in ASCII: safe on a terminal, and the same whatever encoding a shell assumes. */
export function toJson(value: unknown): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escaped);
}

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;

export type Style = keyof typeof STYLES;

export function styled(style: Style | undefined, text: string): string {
  return style && wantsColour(process.stdout) ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

const BATCH_CHARACTERS = 2 ** 16;

export async function printLines(lines: Iterable<string>): Promise<void> {
  let batch = "";
  for (const line of lines) {
    batch += `${line}\n`;
    if (batch.length < BATCH_CHARACTERS) continue;
    await print(batch);
    batch = "";
  }
  await print(batch);
}
