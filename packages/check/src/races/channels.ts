/** What atomic writes have released, kept by address for the waves that read them later. */

import { advance, type Clock, join } from "./clock.ts";

/** A point in a wave's run, with all that comes before it. */
export interface Moment {
  /** The keys of the block and of the wave in clocks. */
  readonly block: { readonly key: number };
  readonly key: number;
  readonly time: number;
  /** How many barriers the wave had passed. */
  readonly passed: number;
  /** What hand-offs had told it. */
  readonly known: Clock;
}

export function including(clock: Clock, { block, key, time, passed, known }: Moment): Clock {
  return advance(advance(join(clock, known), block.key, passed), key, time);
}

/** Past this many addresses, further ones share the channel for scattered accesses. */
const MOST_CHANNELS = 1 << 16;
const MOST_PENDING = 1 << 16;

/** Most atomics only count, and nobody reads what they release. So releases are joined only when somebody does. */
class Channel {
  #clock: Clock;
  #pending: Moment[] = [];

  release(moment: Moment): void {
    const pending = this.#pending;
    if (pending.at(-1)?.key === moment.key) pending.pop();
    if (pending.push(moment) > MOST_PENDING) this.read();
  }

  read(): Clock {
    if (this.#pending.length > 0) {
      this.#clock = this.#pending.reduce(including, this.#clock);
      this.#pending = [];
    }
    return this.#clock;
  }
}

/**
 * An access whose lanes have many addresses has `undefined` for its address, and is taken to touch every channel. That
 * can order too much, and so hide a race, but it costs the same however many lanes there are.
 */
export class Channels {
  readonly #byAddress = new Map<number, Channel>();
  readonly #scattered = new Channel();
  readonly #all = new Channel();

  release(address: number | undefined, { block, key, time, passed, known }: Moment): void {
    const moment = { block, key, time, passed, known };
    this.#channelAt(address).release(moment);
    this.#all.release(moment);
  }

  read(address: number | undefined): Clock {
    if (address === undefined) return this.#all.read();
    return join(this.#byAddress.get(dwordOf(address))?.read(), this.#scattered.read());
  }

  #channelAt(address: number | undefined): Channel {
    if (address === undefined) return this.#scattered;
    const key = dwordOf(address);
    let channel = this.#byAddress.get(key);
    if (!channel && this.#byAddress.size < MOST_CHANNELS) {
      channel = new Channel();
      this.#byAddress.set(key, channel);
    }
    return channel ?? this.#scattered;
  }
}

/** A flag of one byte is updated through the dword that holds it. */
const dwordOf = (address: number) => Math.floor(address / 4);
