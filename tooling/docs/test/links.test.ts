import { execFileSync } from "node:child_process";
import { Writable } from "node:stream";
import { remark } from "remark";
import remarkGfm from "remark-gfm";
import remarkValidateLinks from "remark-validate-links";
import { engine } from "unified-engine";
import { expect, test } from "vitest";
import { ROOT } from "../../release/src/packages.ts";

test("every link in the Markdown leads to a file, and to a heading that it has", async () => {
  const listed = execFileSync("git", ["ls-files", "-z", "*.md", ":!docs/api"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  const { files } = await new Promise((resolve, reject) => {
    const options = {
      processor: remark(),
      plugins: [remarkGfm, [remarkValidateLinks, { repository: false }]],
      cwd: ROOT,
      files: listed.split("\0").filter(Boolean),
      out: false,
      streamError: new Writable({ write: (_chunk, _encoding, done) => done() }),
    };
    engine(options, (error, _status, context) => (error ? reject(error) : resolve(context)));
  });
  expect(files.length).toBeGreaterThan(20);
  expect(
    files.flatMap(({ path, messages }) => messages.map(({ line, reason }) => `${path}:${line}: ${reason}`)),
  ).toEqual([]);
});
