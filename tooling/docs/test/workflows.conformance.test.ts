import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT } from "../../release/src/packages.ts";

test.for([".github/workflows/ci.yml", "examples/10-hip-cmake/workflow.yml"])(
  "actionlint finds nothing in %s",
  (file) => {
    const { status, stdout } = spawnSync("/opt/actionlint/bin/actionlint", [file], {
      cwd: ROOT,
      encoding: "utf8",
    });
    expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
  },
);
