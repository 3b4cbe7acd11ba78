import { type Awaitable, type Exchange, wait } from "../exchange.ts";
import { beforeNul, type CallTable, type Context } from "./context.ts";
import type { FileSystem, OpenMode } from "./host.ts";
import { EOF } from "./stream.ts";

/** Opening, closing, removing and renaming files. */
export const fileCalls = {
  *OPEN_FILE(port, context): Exchange {
    const paths = yield* port.receiveStrings();
    yield;
    for (const lane of port.lanes) {
      const mode = parseMode(String.fromCharCode(...beforeNul(port.readSlot(lane))));
      const path = beforeNul(paths.of(lane));
      const opened = mode && (yield* attempt(context, (fs) => fs.open(path, mode)));
      if (opened) context.streams.issue(opened.value, path, mode, port, lane);
      else port.setInteger(lane, 0, 0);
    }
  },

  *CLOSE_FILE(port, { output, streams }): Exchange {
    // A standard stream comes as a bare address, which could be any of the three. Its text must not be lost.
    if (port.lanes.some((lane) => !streams.file(port, lane, 0))) yield* wait(output.flush());
    for (const lane of port.lanes) port.setInteger(lane, 0, streams.close(port, lane) ? 0 : EOF);
  },

  *REMOVE(port, context): Exchange {
    const paths = yield* port.receiveStrings();
    for (const lane of port.lanes) {
      const removed = yield* attempt(context, (fs) => fs.remove(beforeNul(paths.of(lane))));
      port.setInteger(lane, 0, removed ? 0 : -1);
    }
  },

  *RENAME(port, context): Exchange {
    const from = yield* port.receiveStrings();
    yield;
    const to = yield* port.receiveStrings();
    for (const lane of port.lanes) {
      const renamed = yield* attempt(context, (fs) =>
        fs.rename(beforeNul(from.of(lane)), beforeNul(to.of(lane))),
      );
      port.setInteger(lane, 0, renamed ? 0 : -1);
    }
  },
} satisfies CallTable;

/** The protocol carries no errno, so a failure is just the lack of a result. */
function* attempt<T>(
  { files, writeBehind }: Context,
  action: (files: FileSystem) => Awaitable<T>,
): Exchange<{ value: T } | undefined> {
  // A path can lead to any of the open files.
  writeBehind.flush();
  try {
    return files && { value: yield* wait(action(files)) };
  } catch {
    return undefined;
  }
}

/** Like glibc, this ignores letters that it does not know, and all that follows a comma. */
function parseMode(text: string): OpenMode | undefined {
  const [, letter, flags = ""] = /^([rwa])([^,]*)/.exec(text) ?? [];
  if (!letter) return undefined;
  const update = flags.includes("+");
  return {
    read: letter === "r" || update,
    write: letter !== "r" || update,
    create: letter !== "r",
    truncate: letter === "w",
    append: letter === "a",
    exclusive: letter !== "r" && flags.includes("x"),
  };
}
