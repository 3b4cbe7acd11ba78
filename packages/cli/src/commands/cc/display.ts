import type { Progress } from "@gpu/toolchain";
import { StatusLine } from "../../output/status-line.ts";
import { stderr } from "../../output/streams.ts";
import { report } from "../../report.ts";

/** A terminal shows the time of a step that cannot be counted once it has taken this long. */
const QUIET_SECONDS = 2;
/** A log gets a line this often while such a step lasts. */
const SECONDS_BETWEEN_LINES = 30;

/** Shows how far a build is: in one line that changes on a terminal, and in a line now and then elsewhere. */
export class BuildDisplay implements Disposable {
  readonly #status = new StatusLine();
  #timer: NodeJS.Timeout | undefined;
  #lastLine = "";
  #isCounting = false;

  /** The toolchain's options that feed this display. */
  readonly listeners = {
    onProgress: (progress: Progress) => this.#showProgress(progress),
    onMessages: (text: string) => this.#interrupt(() => stderr.write(text)),
    onNotice: (message: string) => this.#interrupt(() => report(message)),
  };

  /** Shows the time that `activity` has taken, whenever no counted step is under way. */
  showTime(activity: string): void {
    let seconds = 0;
    this.#timer = setInterval(() => {
      seconds++;
      if (this.#isCounting) return;
      if (this.#status.isLive && seconds >= QUIET_SECONDS) this.#status.show(`${activity}: ${seconds} s`);
      else if (seconds % SECONDS_BETWEEN_LINES === 0) report(`${activity}: ${seconds} s so far`);
    }, 1000).unref();
  }

  #showProgress({ step, count }: Progress): void {
    this.#isCounting = count !== undefined && count.done < count.total;
    if (this.#status.isLive) {
      this.#status.show(count ? `${step}: ${count.done} of ${count.total}` : step);
      return;
    }
    const tenths = count ? Math.floor((10 * count.done) / count.total) : 0;
    const line = tenths > 0 ? `${step}: ${10 * tenths}%` : step;
    if (line !== this.#lastLine) report(line);
    this.#lastLine = line;
  }

  #interrupt(write: () => void): void {
    this.#status.clear();
    write();
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
    this.#status.clear();
  }
}
