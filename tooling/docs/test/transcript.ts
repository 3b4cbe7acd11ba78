/** Reads a page of the manual as a session in a terminal: the files to write, and the commands with what they print. */
import { remark } from "remark";

const codeBlocks = (node) => (node.type === "code" ? [node] : (node.children ?? []).flatMap(codeBlocks));

/** In what a command prints, `...` stands for anything. */
function patternOf(lines: string) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(
    `^${lines
      .trim()
      .split(/\n?\.\.\.\n?/)
      .map(literal)
      .join(".*")}$`,
    "s",
  );
}

function commandsOf(transcript: string) {
  return transcript
    .split(/^\$ /m)
    .slice(1)
    .map((entry) => {
      const [, command, output] = /^((?:.*\\\n)*.*)\n?([\s\S]*)$/.exec(entry);
      return { command, output: output.trim(), pattern: patternOf(output) };
    });
}

/** Each step is `{ file, text }` or `{ command, output, pattern }`. A block that no step would test is an error. */
export function stepsOf(markdown: string) {
  return codeBlocks(remark().parse(markdown)).flatMap(({ lang, meta, value, position }) => {
    if (meta?.startsWith("file=")) return [{ file: meta.slice("file=".length), text: `${value}\n` }];
    if (lang === "console") return commandsOf(value);
    if (lang === "text" || meta === "install") return [];
    throw new Error(
      `the block at line ${position.start.line} is not tested: make it a console block, or name its file`,
    );
  });
}
