// Records the public APIs, and fails if they break the released ones. `--released` makes them the released ones too.
import { parseArgs } from "node:util";
import { describeApis } from "./api.ts";
import { findBreaks } from "./breaks.ts";
import { CURRENT, RELEASED, readSnapshots, writeSnapshots } from "./snapshots.ts";

const { values } = parseArgs({ options: { released: { type: "boolean" } } });
const apis = await describeApis();
writeSnapshots(CURRENT, apis);

const breaks = findBreaks(readSnapshots(RELEASED), apis);
if (breaks.length > 0) {
  console.error(
    ["These changes break released programs; see docs/internals/releasing.md:", ...breaks].join("\n  "),
  );
  process.exitCode = 1;
} else if (values.released) {
  writeSnapshots(RELEASED, apis);
}
