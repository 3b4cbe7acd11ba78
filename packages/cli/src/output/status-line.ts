import { escapeText } from "@gpu/codeobject";
import { stderr } from "./streams.ts";

/** A line of progress at the foot of a terminal, on stderr. Anywhere else it shows nothing. */
export class StatusLine implements Disposable {
  readonly isLive = process.stderr.isTTY === true && process.env.TERM !== "dumb";

  show(text: string): void {
    // A line that wrapped could not be overwritten.
    const width = (process.stderr.columns || 80) - 1;
    if (this.isLive) stderr.write(`\r${escapeText(text).slice(0, width)}\x1b[K`);
  }

  clear(): void {
    this.show("");
  }

  [Symbol.dispose](): void {
    this.clear();
  }
}
