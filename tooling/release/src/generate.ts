import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeApis, SNAPSHOTS } from "./api.ts";

const apis = await describeApis();
rmSync(SNAPSHOTS, { recursive: true, force: true });
mkdirSync(SNAPSHOTS);
for (const [name, text] of apis) writeFileSync(join(SNAPSHOTS, name), text);
