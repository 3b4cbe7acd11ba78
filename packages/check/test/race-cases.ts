/** What the checks should say of each kernel in `tooling/device-client/programs/races.c`. */
import { checkKernel } from "./run.ts";

const SILENT = [
  "reverse_with_barrier",
  "rotate_with_barriers",
  "exchange_in_block",
  "read_after_writer_returned",
  "neighbouring_bytes",
  "same_value",
  "lanes_exchange",
  "histogram_with_barrier",
  "compare_and_swap_loop",
  "atomic_byte_beside_plain_one",
  "hand_off",
  "hand_off_in_block",
  "hand_off_by_volatile_flag",
  "hand_off_in_lds",
  "chain_of_blocks",
  "last_block_sums",
  "one_lock",
  "lock_in_lds",
  "lanes_return_early",
];

const NO_BARRIER = /threads of one block .* LDS.* no barrier/;
const BLOCKS = /two blocks .* global memory/;

/** A pattern that one of the kernel's findings matches. */
const FOUND = {
  reverse_without_barrier: NO_BARRIER,
  rotate_overwriting_early: NO_BARRIER,
  histogram_cleared_late: NO_BARRIER,
  exchange_between_blocks: BLOCKS,
  all_read_and_one_writes: BLOCKS,
  byte_within_word: BLOCKS,
  through_calls: BLOCKS,
  increment: BLOCKS,
  volatile_stores: BLOCKS,
  total_read_early: BLOCKS,
  tickets_order_nothing: BLOCKS,
  lock_for_each_block: BLOCKS,
  flag_set_too_soon: BLOCKS,
  hand_off_of_narrow_scope: BLOCKS,
  hand_off_without_release: /no release and acquire/,
  release_for_block_alone: /no release and acquire/,
  flag_set_by_plain_store: BLOCKS,
  hand_off_without_acquire: /has no acquire/,
  counter_of_narrow_scope: /scope is one block/,
  lanes_store_their_own: /in one instruction/,
  lanes_skip_a_barrier: /a thread skips a barrier/,
  waves_skip_a_barrier: /barrier/,
  barrier_in_uneven_loop: /barrier/,
};

/** The targets whose code shows these mistakes. On the others it is the same as correct code. */
const SHOWN_ONLY_ON = {
  counter_of_narrow_scope: /^gfx12/,
  release_for_block_alone: /^gfx(942|950|12)/,
  flag_set_by_plain_store: /^gfx(942|950|12)/,
  hand_off_without_release: /^gfx(942|950|1\d\d\d)/,
};

const KERNELS = [...SILENT, ...Object.keys(FOUND)];

/** Nothing if the kernel should be silent. */
const expectedOf = (kernel, target) =>
  SHOWN_ONLY_ON[kernel]?.test(target) === false ? undefined : FOUND[kernel];

export function checkRaces(image, kernel, options = {}) {
  const launch = { blocks: 4, threads: 128, buffers: [16_384] };
  return checkKernel(image, kernel, { check: "races,barriers", ...launch, ...options });
}

/** Lists the kernels of an image whose findings are not as expected. */
export async function surprisesIn(image, target, options = {}) {
  const surprises = [];
  for (const kernel of KERNELS) {
    const { status, findings } = await checkRaces(image, kernel, options);
    const messages = findings.map(({ message }) => message);
    const expected = expectedOf(kernel, target);
    const isAsExpected = expected
      ? messages.some((message) => expected.test(message))
      : messages.length === 0;
    if (status !== "finished" || !isAsExpected) surprises.push({ kernel, status, messages });
  }
  return surprises;
}
