/** Hears the runtime's queue errors, on a thread that never calls the runtime. */
import koffi from "koffi";
import { serveCallbacks } from "./callback-thread.ts";
import type { QueueErrorMessage } from "./queue-errors.ts";

const CALLBACK = koffi.pointer(koffi.proto("void", ["int32_t", "void *", "void *"]));

serveCallbacks<undefined, bigint, QueueErrorMessage>((_, post) =>
  koffi.register((status: number, _queue: bigint, tag: bigint) => post({ tag, status }), CALLBACK),
);
