/** Owns one thing of the runtime's, and releases it on the first dispose. */
export class Owner implements Disposable {
  #release: (() => void) | undefined;

  constructor(release: () => void) {
    this.#release = release;
  }

  get disposed(): boolean {
    return this.#release === undefined;
  }

  [Symbol.dispose](): void {
    const release = this.#release;
    this.#release = undefined;
    release?.();
  }
}
