import { CodeObjectError, ET } from "@gpu/codeobject";
import type { Found } from "@gpu/codeobject/containers";
import { detectDialect, LoaderError } from "@gpu/loader";

/** Whether `gpu load` can run an image as a program, given a device for its target. */
export type Loadability =
  | { readonly runnable: false; readonly reason: string }
  | {
      readonly runnable: true;
      readonly dialect: {
        /** The LLVM release, as exactly as the image tells. */
        readonly release: string;
        /** Of the RPC buffer. Null if the program makes no host calls. */
        readonly layout: string | null;
      };
    };

const no = (reason: string): Loadability => ({ runnable: false, reason });

export function loadability(found: Found): Loadability {
  if (!("image" in found))
    return no(found.format === "unsupported" ? "it cannot be read" : "it is not machine code");
  if (found.image.elf.type === ET.REL) return no("it is not linked");
  try {
    const dialect = detectDialect(found.image);
    // Verifying every image would slow the listing of a large library, whose images are not programs.
    if (dialect || found.image.elf.sections.length === 0) found.image.verify();
    if (!dialect) return no("it has no main; --kernel launches its kernels");
    return {
      runnable: true,
      dialect: { release: dialect.release, layout: dialect.client?.protocol.layout ?? null },
    };
  } catch (error) {
    if (error instanceof LoaderError || error instanceof CodeObjectError) return no(error.message);
    throw error;
  }
}
