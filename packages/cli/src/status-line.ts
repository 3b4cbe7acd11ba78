import { escapeText } from "@gpu/codeobject";

/** Whether to colour what goes to `stream`. */
export function wantsColour(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** A line of progress at the foot of a terminal, on stderr. Anywhere else it shows nothing. */
export class StatusLine implements Disposable {
  readonly isLive = process.stderr.isTTY === true && process.env.TERM !== "dumb";

  show(text: string): void {
    // A line that wrapped could not be overwritten.
    const width = (process.stderr.columns || 80) - 1;
    if (this.isLive) process.stderr.write(`\r${escapeText(text).slice(0, width)}\x1b[K`);
  }

  clear(): void {
    this.show("");
  }

  [Symbol.dispose](): void {
    this.clear();
  }
}
