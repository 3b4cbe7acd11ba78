/** Owns things, and disposes of them last first. It stands in for `DisposableStack`, which Node 20 lacks. */
export class Resources implements Disposable {
  readonly #owned: Disposable[] = [];

  use<T extends Disposable>(resource: T): T {
    this.#owned.push(resource);
    return resource;
  }

  defer(action: () => void): void {
    this.use({ [Symbol.dispose]: action });
  }

  owns(resource: Disposable): boolean {
    return this.#owned.includes(resource);
  }

  /** Hands everything to a new owner. A function that fails before it does so releases what it had got. */
  move(): Resources {
    const owner = new Resources();
    owner.#owned.push(...this.#owned.splice(0));
    return owner;
  }

  /** Gives one thing up without disposing of it. */
  disown(resource: Disposable): void {
    if (this.owns(resource)) this.#owned.splice(this.#owned.indexOf(resource), 1);
  }

  /** Gives everything up without disposing of it. */
  leak(): void {
    this.#owned.length = 0;
  }

  /** One failure does not keep the rest from being released. The first is thrown afterwards. */
  [Symbol.dispose](): void {
    const failures: unknown[] = [];
    for (const resource of this.#owned.splice(0).reverse()) {
      try {
        resource[Symbol.dispose]();
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }
}
