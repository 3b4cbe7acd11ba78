/** Draws a Chrome trace as SVG, with a row for each track. Perfetto shows the same, but cannot run offline. */

interface TraceEvent {
  readonly ph: string;
  readonly name: string;
  readonly tid?: number;
  /** Times are in microseconds. */
  readonly ts: number;
  readonly dur: number;
  readonly args?: { readonly name?: string };
}

const [WIDTH, LABELS, ROW, CHARACTER] = [1100, 110, 26, 7.3];
const COLORS = ["#9fd8c5", "#f6c9a0", "#b9c8f5", "#f3b6d0", "#dcd99a"];

const escaped = (text: string) => text.replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);
const label = (x: number, y: number, text: string) => `<text x="${x}" y="${y + 17}">${escaped(text)}</text>`;

export function drawTimeline(events: readonly TraceEvent[]): string {
  const spans = events.filter(({ ph }) => ph === "X");
  const tracks = events.filter(
    ({ name, tid }) => name === "thread_name" && spans.some((span) => span.tid === tid),
  );
  const start = Math.min(...spans.map(({ ts }) => ts));
  const length = Math.max(...spans.map(({ ts, dur }) => ts + dur)) - start;
  const scale = (time: number) => Math.round((time / length) * (WIDTH - LABELS - 10));
  const names = [...new Set(spans.map(({ name }) => name))];

  const rows = tracks.flatMap(({ tid, args }, row) => [
    label(8, row * ROW, args?.name ?? ""),
    ...spans
      .filter((span) => span.tid === tid)
      .map(({ name, ts, dur }) => {
        const [x, width] = [LABELS + scale(ts - start), Math.max(scale(dur) - 1, 1)];
        const color = COLORS[names.indexOf(name) % COLORS.length];
        const box = `<rect x="${x}" y="${row * ROW + 2}" width="${width}" height="${ROW - 4}" fill="${color}"/>`;
        return width > CHARACTER * (name.length + 1) ? box + label(x + 4, row * ROW, name) : box;
      }),
  ]);
  const ticks = [0, 0.25, 0.5, 0.75].map((part) =>
    label(LABELS + scale(part * length), tracks.length * ROW, `${Math.round((part * length) / 1000)} ms`),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${(tracks.length + 1) * ROW}" font-family="monospace" font-size="12">`,
    '<title>A timeline of one run</title><rect width="100%" height="100%" fill="white"/>',
    ...rows,
    ...ticks,
    "</svg>\n",
  ].join("\n");
}
