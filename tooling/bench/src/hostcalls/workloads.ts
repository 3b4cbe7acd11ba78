/** The table of host-call workloads. Each is run from many threads and from one. */

export type Program = "hostcalls" | "mixed_calls" | "stdio_calls" | "convert";

export interface Launch {
  readonly blocks: number;
  readonly threads: number;
  /** How often each thread makes its call. */
  readonly count: number;
}

export interface Workload {
  readonly program: Program;
  readonly mode: string;
  /** What the row is called. */
  readonly label: string;
  readonly wide: Launch;
  /** The count for one thread. */
  readonly alone: number;
  /** How many times as fast as the peer the wide launch must be, where that is not the usual. */
  readonly speedUp?: number;
  /** A call that moves no data measures the bus. It need only keep up with the peer, and is left out of the mean. */
  readonly movesNoData?: boolean;
  /** From LLVM 20, malloc on NVIDIA makes no host call, so its workload is built with 19. */
  readonly release?: 19;
  /** Threads' texts interleave by characters, and not by lines. */
  readonly writesCharacters?: boolean;
}

type Extras = Pick<Workload, "speedUp" | "movesNoData" | "release" | "writesCharacters">;

const rowsOf =
  (program: Program) =>
  (mode: string, label: string, wide: Launch, alone: number, extras: Extras = {}): Workload => ({
    program,
    mode,
    label,
    wide,
    alone,
    ...extras,
  });
const [hostcalls, mixed, stdio] = [rowsOf("hostcalls"), rowsOf("mixed_calls"), rowsOf("stdio_calls")];

const grid = (blocks: number, threads: number, count: number): Launch => ({ blocks, threads, count });
/** A block for each multiprocessor of an H100 or H200. */
const full = (count: number) => grid(132, 256, count);

export const WORKLOADS: readonly Workload[] = [
  hostcalls("ping", "A bare round trip", full(100), 50000, { movesNoData: true }),
  hostcalls("malloc", "`malloc` and `free`", grid(16, 128, 10), 10000, { speedUp: 4, release: 19 }),

  stdio("putchar", "`putchar`", full(40), 20000, { writesCharacters: true }),
  mixed("puts", "`puts`, 4 or 18 bytes", full(10), 20000),
  stdio("puts-long", "`puts`, 200 to 400 bytes", full(2), 3000),
  stdio("fputs", "`fputs` to stdout", full(20), 20000),
  stdio("fputs-stderr", "`fputs` to stderr", full(4), 20000),
  stdio("fwrite-record", "`fwrite` of 16 bytes to stdout", full(20), 20000),
  hostcalls("write", "`fwrite` of 4 KiB to stdout", grid(32, 128, 4), 500, { speedUp: 6 }),

  mixed("putc", "`fputc` to a file", grid(32, 128, 50), 30000, { writesCharacters: true }),
  stdio("fputs-file", "`fputs` to a file", full(6), 10000),
  stdio("fwrite-record-file", "`fwrite` of 16 bytes to a file", full(6), 10000),
  stdio("fwrite-block-file", "`fwrite` of 2 KiB to a file", grid(32, 128, 2), 500),
  mixed("logfile", "`fprintf` to a file", full(5), 10000),
  stdio("fprintf-own-file", "`fprintf` to each thread's own file", grid(4, 128, 600), 8000),

  stdio("getchar", "`getchar`", full(8), 10000),
  stdio("fgetc", "`fgetc` from a file", full(8), 10000),
  stdio("ungetc", "`ungetc` and `fgetc`", grid(4, 128, 1200), 6000),
  stdio("fscanf", "`fscanf` of `%u`", grid(4, 128, 50), 1000),
  stdio("fread-record", "`fread` of 16 bytes", full(4), 6000),
  mixed("read", "`fread` of 512 bytes from each thread's own file", grid(2, 128, 200), 2000),
  stdio("fgets", "`fgets` of short lines from stdin", full(24), 8000),
  mixed("lines", "`fgets` of short lines from each thread's own file", grid(4, 128, 2000), 20000),
  stdio("fgets-long", "`fgets` of 1,000 bytes", grid(32, 128, 2), 500),

  hostcalls("printf", "`printf` of `%u`, `%d`, `%s` and `%.3f`", full(10), 10000, { speedUp: 6 }),
  hostcalls("sparse", "The same from one lane in 32", full(10), 10000, { speedUp: 15 }),
  mixed("science", "`%8u %.17g %14.6e %#018lx`", full(5), 10000),
  stdio("%ld", "`%ld %lu %lx %lo`, any 64 bits", full(3), 8000),
  stdio("%e", "`%e %.16e`, any double", full(2), 8000),
  stdio("%g", "`%g %.17g`, any double", full(2), 8000),
  stdio("%a", "`%a %.4A`, any double", full(3), 8000),
  stdio("%f", "`%f`, any double", full(2), 8000),
  stdio("%.12f", "`%.12f`, 1e-12 to 1e12", full(3), 8000),
  stdio("1e-200", "`%g %.220f`, near 1e-200", full(2), 8000),
  stdio("flags", "Seven conversions with widths and flags", full(2), 6000),
  stdio("%s", "Three `%s`", full(2), 3000),

  rowsOf("convert")("json", "A program that turns lines into JSON", full(3), 3000),
];
