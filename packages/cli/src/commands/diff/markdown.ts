import { escapeText } from "@gpu/codeobject";
import { fitName } from "../../binaries/table.ts";
import { counted } from "../../output/text.ts";
import { cellOf, columnsOf, fails, type Result, summary } from "./result.ts";

/** A comment on GitHub holds 65,536 characters. */
const MAX_TABLE_CHARACTERS = 50_000;
const MAX_NOTES = 20;
const MAX_SPAN = 200;

/** Nothing is markup inside a code span, but a backtick would end it and a bar would end its cell. */
function code(text: string): string {
  const safe = escapeText(text).slice(0, MAX_SPAN).replaceAll("`", "\\x60").replaceAll("|", "\\x7c");
  return `\`${safe || " "}\``;
}

const row = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;

function* tableLines(result: Result): Generator<string> {
  const changes = result.changes.toSorted((a, b) => Number(fails(b)) - Number(fails(a)));
  const columns = columnsOf(changes);
  yield row(["KERNEL", "TARGET", "STATUS", ...columns.map(({ heading }) => heading.text)]);
  yield row(["---", "---", "---", ...columns.map(() => "---:")]);

  let room = MAX_TABLE_CHARACTERS;
  for (const [index, change] of changes.entries()) {
    const status = fails(change) ? `**fails:** ${change.failures.join("; ")}` : change.status;
    const figures = columns
      .map((column) => cellOf(column, change))
      .map(({ text, style }) => (style ? `**${text}**` : text));
    const words = [status, ...figures].map((text) => text.replaceAll("->", "→"));
    const line = row([code(fitName(change.name, MAX_SPAN)), code(change.target), ...words]);
    room -= line.length;
    if (room < 0) return yield `\n${counted(changes.length - index, "more kernel")} did not fit.`;
    yield line;
  }
}

export function* markdownLines(result: Result): Generator<string> {
  const failed = result.changes.filter(fails).length;
  yield "### GPU kernels\n";
  yield summary(result) + (failed > 0 ? ` **${failed} failed the check.**` : "");
  if (result.changes.length > 0) yield* ["", ...tableLines(result)];
  if (result.notes.length > 0) yield "";
  for (const note of result.notes.slice(0, MAX_NOTES)) yield `- ${code(note)}`;
  if (result.notes.length > MAX_NOTES) yield `- and ${result.notes.length - MAX_NOTES} more`;
}
