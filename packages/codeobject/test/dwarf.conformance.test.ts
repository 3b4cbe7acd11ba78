import { cpSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readDebugInfo } from "../src/dwarf/index.ts";
import { readImage, SHF } from "../src/index.ts";
import { fixturePath } from "./support.ts";
import { workshop } from "./tools.ts";

const { folder, run, read, write } = workshop();
cpSync(fixturePath("inlining"), folder, { recursive: true });

const INSTRUCTION_ALIGNMENT = 4;

function build(release, flags, sources = ["kernel.cpp", "shapes.cpp"]) {
  const target = ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-nogpulib", "-fvisibility=hidden"];
  run(`clang-${release}`, [...target, "-Iinclude", ...flags.split(" "), ...sources, "-o", "image"]);
  return readImage(read("image")).elf;
}

/** The address of every possible instruction in every function. */
function addressesOf(elf) {
  return elf.symbols
    .filter(({ section, size }) => section?.name === ".text" && size > 0)
    .flatMap(({ value, size }) =>
      Array.from(
        { length: size / INSTRUCTION_ALIGNMENT },
        (_, i) => value + BigInt(i * INSTRUCTION_ALIGNMENT),
      ),
    );
}

/** What `llvm-symbolizer` says of the last image that was built. */
function theirFrames(release, addresses) {
  const args = ["--obj=image", "--output-style=JSON", "--no-demangle", "--no-debuginfod"];
  const input = addresses.map((address) => `0x${address.toString(16)}\n`).join("");
  const answers = run(`llvm-symbolizer-${release}`, args, input).stdout.trim().split("\n");
  return answers.map((answer) =>
    JSON.parse(answer).Symbol.map(({ FunctionName, FileName, Line, Column }, index, all) => ({
      name: FunctionName,
      file: FileName,
      line: Line,
      column: Column,
      inlined: index < all.length - 1,
    })),
  );
}

/** `llvm-symbolizer` names the outermost frame from the symbol table where the DWARF has no mangled name. */
async function ourFrames(elf, addresses, { withSymbols = false } = {}) {
  const info = await readDebugInfo(elf);
  const symbolAt = (address) =>
    elf.symbols.find(({ value, size }) => value <= address && address < value + BigInt(size)).name;
  return addresses.map((address) =>
    info
      .framesAt(address)
      .map((frame) => (withSymbols && !frame.inlined ? { ...frame, name: symbolAt(address) } : frame)),
  );
}

describe.each([19, 22])("as llvm-symbolizer reads what clang %i builds", (release) => {
  test.each([
    "-O0 -gdwarf-5",
    "-O2 -gdwarf-5",
    "-O2 -gdwarf-5 -ffunction-sections",
    "-O2 -gdwarf-5 -gdwarf64",
    "-O2 -gdwarf-5 -flto",
    "-O2 -gdwarf-5 -fdebug-types-section -fdebug-compilation-dir=. -gembed-source",
    "-O0 -gdwarf-4",
    "-O2 -gdwarf-4",
    "-O2 -gdwarf-4 -ffunction-sections -fdebug-ranges-base-address",
    "-O2 -gdwarf-4 -flto",
    "-O2 -gdwarf-3",
    "-O2 -gdwarf-2 -flto",
    "-O2 -gline-tables-only",
  ])("with %s", async (flags) => {
    const elf = build(release, flags);
    const addresses = addressesOf(elf);
    const frames = await ourFrames(elf, addresses, { withSymbols: flags.includes("line-tables-only") });
    expect(frames).toEqual(theirFrames(release, addresses));
    expect(Math.max(...frames.map(({ length }) => length))).toBeGreaterThanOrEqual(3);
  });

  test.each(["zlib", "zstd"])("with sections of several megabytes, compressed by %s", async (method) => {
    // Long names make .debug_str large enough for lld to compress it in several pieces.
    const names = Array.from({ length: 300 }, (_, i) => `f${i}_${i.toString(36).repeat(5000)}`);
    write("long.c", names.map((name, i) => `int ${name}(int x) { return x + ${i}; }\n`).join(""));
    const elf = build(release, `-O2 -g -Wl,--compress-debug-sections=${method}`, ["long.c"]);
    expect(elf.section(".debug_str").flags & SHF.COMPRESSED).toBeTruthy();
    const addresses = addressesOf(elf);
    expect(await ourFrames(elf, addresses)).toEqual(theirFrames(release, addresses));
  });

  // llvm-symbolizer is no reference for such an image: the discarded function's range hides real code from it.
  test.each(["-gdwarf-4", "-gdwarf-5"])(
    "with %s, as if a discarded function had been kept",
    async (version) => {
      const flags = `-O2 ${version} -ffunction-sections`;
      const whole = build(release, flags);
      const unused = whole.symbol("_Z6unused6Square");
      const isLive = (address) => address < unused.value || address >= unused.value + BigInt(unused.size);
      const expected = theirFrames(release, addressesOf(whole).filter(isLive));

      const trimmed = build(release, `${flags} -Wl,--gc-sections`);
      expect(trimmed.symbol(unused.name)).toBeUndefined();
      expect(await ourFrames(trimmed, addressesOf(trimmed))).toEqual(expected);
    },
  );
});
