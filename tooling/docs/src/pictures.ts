// Makes the README's pictures from real runs. It needs clang, the GPU libc, and `chromium` on the PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "@gpu-tooling/release/packages";
import { chromium } from "playwright-core";
import { drawTimeline } from "./timeline.ts";

const SPEEDSCOPE = createRequire(import.meta.url).resolve("speedscope/dist/release/index.html");
/** speedscope does not say when it has drawn. */
const DRAWING_MS = 5000;

const VIEWPORT = { width: 1100, height: 360 };
const BELOW_TOOLBAR = { x: 0, y: 21, ...VIEWPORT };

const scratch = mkdtempSync(join(tmpdir(), "gpu-pictures-"));

/** Runs `gpu run` with a flag that names a report, and returns the report's path. */
function report(flag: string, ...args: string[]): string {
  const file = join(scratch, `${flag.slice(2)}.json`);
  const command = [join(ROOT, "packages/cli/dist/gpu.js"), "run", "--device=emulator", flag, file, ...args];
  execFileSync(process.execPath, command, { cwd: ROOT, stdio: ["ignore", "ignore", "inherit"] });
  return file;
}

async function photographFlameGraph(profile: string, path: string): Promise<void> {
  await using browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.goto(pathToFileURL(SPEEDSCOPE).href);
  await page.setInputFiles("input[type=file]", profile);
  await page.getByText("Left Heavy").click();
  await page.waitForTimeout(DRAWING_MS);
  await page.screenshot({ path, clip: BELOW_TOOLBAR });
}

try {
  const trace = report("--trace", "--blocks=2", "--threads=64", "examples/01-hello.c");
  writeFileSync(
    join(ROOT, "docs/pictures/trace.svg"),
    drawTimeline(JSON.parse(readFileSync(trace, "utf8")).traceEvents),
  );
  const profile = report("--profile", "--threads=64", "examples/03-mandelbrot.c");
  await photographFlameGraph(profile, join(ROOT, "docs/pictures/flame-graph.png"));
} finally {
  rmSync(scratch, { recursive: true });
}
