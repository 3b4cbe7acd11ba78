/** The functions that the preloaded library exports. `driver/*.c` says what each does. */
import koffi from "koffi";

type Wide = bigint | number;

const process = koffi.load(null);

function control<Signature>(declaration: string): Signature {
  let bound: ((...args: unknown[]) => unknown) | undefined;
  return ((...args: unknown[]) => {
    bound ??= process.func(declaration);
    return bound(...args);
  }) as Signature;
}

export const install = control<
  (
    topology: string,
    gpus: number,
    vramSize: number,
    clockKilohertz: number,
    openError: number,
    evictsOnFault: boolean,
    reclaimsScratch: number,
    isWsl: boolean,
  ) => void
>("void stand_in_install(const char *, uint32_t, uint64_t, uint32_t, int, bool, uint32_t, bool)");

export const injectFailure = control<(ioctl: number, error: number, count: number) => void>(
  "void stand_in_inject_failure(uint8_t, int, uint32_t)",
);

export const translate = control<(gpu: number, address: bigint, size: Wide, write: boolean) => bigint | null>(
  "void *stand_in_translate(uint32_t, uint64_t, uint64_t, bool)",
);

export const mappings = control<(gpu: number, out: BigUint64Array, room: number) => number>(
  "uint32_t stand_in_mappings(uint32_t, void *, uint32_t)",
);

export const takeDispatch = control<(out: BigUint64Array, timeoutMs: number) => boolean>(
  "bool stand_in_take_dispatch(void *, uint32_t)",
);

export const isRunning = control<(id: bigint) => boolean>("bool stand_in_is_running(uint64_t)");

export const endDispatch = control<(id: bigint, error: number) => void>(
  "void stand_in_end_dispatch(uint64_t, uint32_t)",
);

export const raiseFault = control<(id: bigint, address: bigint) => void>(
  "void stand_in_raise_fault(uint64_t, uint64_t)",
);

export const beginSlice = control<(versions: BigUint64Array) => void>("void stand_in_begin_slice(void *)");

export const endSlice = control<() => void>("void stand_in_end_slice()");
