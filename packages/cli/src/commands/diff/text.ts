import { escapeText } from "@gpu/codeobject";
import { fitName, tableLines } from "../../binaries/table.ts";
import { styled } from "../../output/text.ts";
import { cellOf, columnsOf, fails, type Result, summary } from "./result.ts";

export function* textLines(result: Result, wide: boolean): Generator<string> {
  for (const target of new Set(result.changes.map((change) => change.target))) {
    const changes = result.changes.filter((change) => change.target === target);
    const columns = columnsOf(changes);
    const rows = changes.map((change) => ({
      cells: [{ text: change.status }, ...columns.map((column) => cellOf(column, change))],
      kernel: change.name,
    }));
    yield styled("bold", escapeText(target));
    yield* tableLines(
      [{ text: "STATUS", alignLeft: true }, ...columns.map(({ heading }) => heading)],
      rows,
      wide,
    );
    yield "";
  }
  yield* result.notes.map(escapeText);
  yield summary(result);
  for (const { target, name, failures } of result.changes.filter(fails)) {
    yield `${styled("red", "FAIL")} ${fitName(name, Infinity)} on ${escapeText(target)}: ${failures.join("; ")}`;
  }
}
