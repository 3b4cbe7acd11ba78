/** Which bits are undefined in global memory. Only pages that have some take up any room. */

import type { Spans } from "@gpu/emulator";
import type { Budget } from "../budget.ts";
import type { Origin } from "./origin.ts";
import { Shadow } from "./shadow.ts";
import type { Piece, ShadowSpace } from "./spaces.ts";

const PAGE = 4096;
/** A page that is partly defined has its bits, and may have a pointer to an origin for each dword. */
const PAGE_COST = 3 * PAGE;
/** Blocks are looked up by coarser steps than pages, so that a large one has few entries. */
const ZONE = 65_536;

/** This stands for every page that nothing has touched. It is copied before it would change. */
const UNTOUCHED = Shadow.unwritten(PAGE);

const pageOf = (address: number) => Math.floor(address / PAGE);
const offsetOf = (address: number) => address & (PAGE - 1);

interface Block {
  readonly start: number;
  readonly end: number;
}

function* zonesOf({ start, end }: Block): Iterable<number> {
  for (let zone = Math.floor(start / ZONE); zone * ZONE < end; zone++) yield zone;
}

/** Blocks that do not overlap. */
export class BlockSet {
  readonly #byZone = new Map<number, Map<number, Block>>();
  #recent: Block | undefined;

  add(block: Block): void {
    for (const zone of zonesOf(block))
      this.#byZone.set(zone, (this.#byZone.get(zone) ?? new Map()).set(block.start, block));
  }

  delete(block: Block): void {
    this.#recent = undefined;
    for (const zone of zonesOf(block)) {
      const blocks = this.#byZone.get(zone);
      if (blocks?.delete(block.start) && blocks.size === 0) this.#byZone.delete(zone);
    }
  }

  find(address: number): Block | undefined {
    const holds = (block: Block) => address >= block.start && address < block.end;
    if (this.#recent && holds(this.#recent)) return this.#recent;
    this.#recent = [...(this.#byZone.get(Math.floor(address / ZONE))?.values() ?? [])].find(holds);
    return this.#recent;
  }
}

export class GlobalShadow implements ShadowSpace {
  /** The host may write to any other memory unseen, so an undefined value that is copied there counts as defined. */
  readonly privateBlocks = new BlockSet();
  readonly #pages = new Map<number, Shadow>();
  readonly #budget: Budget;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  isDefined({ count, addresses, lengths }: Spans): boolean {
    if (this.#pages.size === 0) return true;
    for (let span = 0; span < count; span++) {
      const start = addresses[span] as number;
      const end = start + (lengths[span] as number);
      for (let page = pageOf(start); page * PAGE < end && Number.isSafeInteger(end); page++) {
        const base = page * PAGE;
        if (this.#pages.get(page)?.isDefined(Math.max(start - base, 0), end - base) === false) return false;
      }
    }
    return true;
  }

  define({ count, addresses, lengths }: Spans): void {
    if (this.#pages.size === 0) return;
    for (let span = 0; span < count; span++)
      this.defineRange(addresses[span] as number, lengths[span] as number);
  }

  defineRange(start: number, size: number): void {
    const end = start + size;
    if (this.#pages.size === 0 || !Number.isSafeInteger(end)) return;
    for (let page = pageOf(start); page * PAGE < end; page++) {
      if (!this.#pages.has(page)) continue;
      const base = page * PAGE;
      const shadow = start <= base && end >= base + PAGE ? undefined : this.#writable(page);
      shadow?.define(Math.max(start - base, 0), end - base);
      if (!shadow || shadow.isAllDefined) this.#drop(page);
    }
  }

  /** Makes bytes as if they had never been written. */
  forgetRange(start: number, size: number): void {
    const end = start + size;
    for (let page = pageOf(start); page * PAGE < end; page++) {
      const base = page * PAGE;
      if (start <= base && end >= base + PAGE) {
        this.#drop(page);
        this.#pages.set(page, UNTOUCHED);
      } else {
        this.#writable(page).forget(Math.max(start - base, 0), end - base);
      }
    }
  }

  read({ address, size }: Piece): number {
    return this.#pages.get(pageOf(address))?.read(offsetOf(address), size) ?? 0;
  }

  write({ address, size }: Piece, bits: number, origin: Origin | undefined): void {
    if (bits === 0 || !this.privateBlocks.find(address)) this.defineRange(address, size);
    else this.#writable(pageOf(address)).write(offsetOf(address), size, bits, origin);
  }

  originAt({ address }: Piece): Origin | undefined {
    return this.#pages.get(pageOf(address))?.originAt(offsetOf(address));
  }

  #drop(page: number): void {
    if ((this.#pages.get(page) ?? UNTOUCHED) !== UNTOUCHED) this.#budget.refund(PAGE_COST);
    this.#pages.delete(page);
  }

  #writable(page: number): Shadow {
    const known = this.#pages.get(page);
    if (known && known !== UNTOUCHED) return known;
    this.#budget.spend(PAGE_COST);
    const shadow = known ? Shadow.unwritten(PAGE) : new Shadow(PAGE);
    this.#pages.set(page, shadow);
    return shadow;
  }
}
