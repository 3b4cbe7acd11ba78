import { describe, expect, test } from "vitest";
import { findBreaks } from "../src/breaks.ts";
import { CURRENT, RELEASED, readSnapshots } from "../src/snapshots.ts";

const released = readSnapshots(RELEASED);

test("no released declaration has been removed or narrowed", () => {
  expect(released.size).toBeGreaterThan(0);
  expect(findBreaks(released, readSnapshots(CURRENT))).toEqual([]);
});

describe("the comparison", () => {
  const before = `// At run time: Device, LIMIT, open, run
    import { Port } from "@gpu/wire";
    type Code = "LOST" | "BUSY";
    interface Sink { write(bytes: Uint8Array): void; }
    interface Options { readonly seed?: number; readonly args?: readonly string[]; readonly out?: Sink | string; }
    interface Result { readonly status: number; readonly code: Code; readonly note?: string; }
    declare class Device { #private; constructor(name?: string); read(at: bigint | number): Port; }
    declare const LIMIT = 64;
    declare function open(onNotice: (text: string, code: Code) => void): Device;
    declare function run(device: Device, options?: Options): Promise<Result>;
    export { Device, LIMIT, open, run };
    export type { Options };`;
  const wire = "// At run time: \ninterface Port { readonly index: number; }\nexport type { Port };";
  const apis = (main) =>
    new Map([
      ["main.d.ts", main],
      ["wire.d.ts", wire],
    ]);

  function breaksAfter(from, to) {
    expect(before).toContain(from);
    return findBreaks(apis(before), apis(before.replace(from, to)));
  }

  test.each([
    ["open, run };", "run };", "open was removed"],
    ["time: Device, ", "time: ", "Device was removed"],
    ["export type { Options };", "", "Options was removed"],
    ["readonly seed?: number;", "", "run(options).seed was removed"],
    ["seed?:", "seed:", "run(options).seed can no longer be undefined"],
    ["interface Sink {", "interface Sink { flush(): void;", "run(options).out.flush is now required"],
    ["Sink | string", "Sink", "run(options).out can no longer be string"],
    ["readonly string[]", "string[]", "run(options).args can no longer be readonly string[]"],
    ["options?:", "options:", "run(options) is now required"],
    ["name?: string", "name: string", "Device(name) is now required"],
    ["constructor(name?: string)", "private constructor()", "Device can no longer be called"],
    ["bigint | number", "bigint", "Device.read(at) can no longer be number"],
    ["read(at", "fetch(at", "Device.read was removed"],
    ["): Port;", "): Port | undefined;", "Device.read() can now be undefined"],
    ["): Port;", "): {};", "Device.read().index was removed"],
    ["status: number", "status?: number", "run()<>.status is now optional"],
    ["status: number", "status: bigint", "run()<>.status was number, and is now bigint"],
    ['"LOST" | "BUSY"', '"LOST"', 'run()<>.code can no longer be "BUSY"'],
    ["text: string, code: Code", "text: string", "open(onNotice)(code) was removed"],
    ["text: string,", "text: string | null,", "open(onNotice)(text) can now be null"],
    ["= 64", "= 32", "LIMIT was 64, and is now 32"],
  ])("objects when `%s` becomes `%s`", (from, to, problem) => {
    expect(breaksAfter(from, to)).toContain(`main ${problem}`);
  });

  test("objects when an entry point goes", () => {
    expect(findBreaks(apis(before), new Map([["wire.d.ts", wire]]))).toEqual(["main was removed"]);
  });

  test.each([
    ["interface Options {", "interface Options { readonly check?: boolean;"],
    ["interface Result {", "interface Result { readonly frames: string[];"],
    ["interface Sink {", "interface Sink { flush?(): void;"],
    ["#private;", "#private; close(): void;"],
    ['"LOST" | "BUSY"', '"LOST" | "BUSY" | "CLOSED"'],
    ["Sink | string", "Sink | string | number"],
    ["note?:", "note:"],
    ["options?: Options", "options?: Options, more?: number"],
    ["run(device: Device", "run(device: Device | string"],
    ["code: Code) => void", "code: Code, more: number) => void"],
    ["declare function run(", "declare function run(): void;\ndeclare function run("],
  ])("lets `%s` become `%s`", (from, to) => {
    expect(breaksAfter(from, to)).toEqual([]);
  });
});
