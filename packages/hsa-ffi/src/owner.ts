/** Owns one thing of the runtime's, and releases it on the first dispose. */
export class Owner implements Disposable {
  #release: (() => void) | undefined;

  constructor(release: () => void) {
    this.#release = release;
  }

  /** Whether what it owned has been released. */
  get disposed(): boolean {
    return this.#release === undefined;
  }

  /** Releases what it owns. Doing so twice is harmless. */
  [Symbol.dispose](): void {
    const release = this.#release;
    this.#release = undefined;
    release?.();
  }
}
