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
