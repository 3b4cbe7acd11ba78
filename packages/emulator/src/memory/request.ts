/** What translated code asks of the slow path, packed into `Field.request`. */

export const Action = { load: 0, store: 1, compareExchange: 2 } as const;
export type Action = (typeof Action)[keyof typeof Action];

const SPACES = ["global", "flat", "lds", "scratch", "buffer", "scalarBuffer"] as const;
export type Space = (typeof SPACES)[number];

export interface Request {
  readonly action: Action;
  readonly space: Space;
  readonly bytes: number;
  /** For a buffer: the slot of its descriptor, and the vector register with the record's index. */
  readonly descriptor: number;
  readonly index: number | undefined;
}

export const RESOURCE_SHIFT = 12;

export function packRequest(action: Action, space: Space, bytes: number): number {
  return action | (SPACES.indexOf(space) << 2) | (bytes << 5);
}

/** Goes {@link RESOURCE_SHIFT} bits up in the request. */
export function packResource(descriptor: number, index: number | undefined): number {
  return descriptor | (index === undefined ? 0 : (index + 1) << 8);
}

export function unpackRequest(bits: number): Request {
  const index = bits >>> (RESOURCE_SHIFT + 8);
  return {
    action: (bits & 3) as Action,
    space: SPACES[(bits >> 2) & 7] as Space,
    bytes: (bits >> 5) & 0x7f,
    descriptor: (bits >> RESOURCE_SHIFT) & 0xff,
    index: index === 0 ? undefined : index - 1,
  };
}
