import { demand } from "./calls.ts";

/** No handle is ever used twice or for two kinds of thing, so a stale or misplaced one is always noticed. */
let lastHandle = 0x1000;

/** The things of one kind that the program knows by handle. */
export class Handles<Item extends { readonly handle: number }> {
  readonly #items = new Map<number, Item>();
  readonly #invalidStatus: number;

  /** A call that names an unknown handle ends with `invalidStatus`. */
  constructor(invalidStatus: number) {
    this.#invalidStatus = invalidStatus;
  }

  add(create: (handle: number) => Item): Item {
    const item = create(++lastHandle);
    this.#items.set(item.handle, item);
    return item;
  }

  get(handle: number, invalidStatus = this.#invalidStatus): Item {
    const item = this.#items.get(handle);
    demand(item, invalidStatus);
    return item;
  }

  remove(handle: number): Item {
    const item = this.get(handle);
    this.#items.delete(handle);
    return item;
  }

  /** The oldest comes first. */
  get all(): Item[] {
    return [...this.#items.values()];
  }
}
