import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { inspect } from "../src/report/index.ts";
import { fixture } from "./support.ts";
import { workshop } from "./tools.ts";
import { bundle, compressedBundle } from "./writers.ts";

const { folder, run, write } = workshop();

test("bundled for a browser, the package reads in Chromium what it reads in Node", async () => {
  const zlib = compressedBundle(bundle({ a: fixture("gfx90a.hsaco") }), { level: 9 });
  const files = [fixture("gfx1100.hsaco"), fixture("zstd-v3.hipfb"), fixture("lz4.fatbin"), zlib];
  const contents = `import { inspect } from "@gpu/codeobject/report";
    const files = ${JSON.stringify(files.map((bytes) => [...bytes]))};
    Promise.all(files.map((bytes) => inspect(Uint8Array.from(bytes))))
      .then(JSON.stringify, String)
      .then((text) => { document.body.textContent = btoa(text); });`;
  const resolveDir = fileURLToPath(new URL("..", import.meta.url));
  await build({
    stdin: { contents, resolveDir },
    bundle: true,
    platform: "browser",
    outfile: `${folder}/page.js`,
  });
  write("page.html", '<!doctype html><meta charset="utf-8"><body><script src="page.js"></script>');

  const { stdout } = run("chromium", [
    ...["--headless", "--disable-gpu", "--no-first-run", `--user-data-dir=${folder}/profile`],
    ...["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ...["--virtual-time-budget=60000", "--dump-dom", `file://${folder}/page.html`],
  ]);
  expect(atob(/<body>([^<]*)/.exec(stdout)[1])).toBe(JSON.stringify(await Promise.all(files.map(inspect))));
});
