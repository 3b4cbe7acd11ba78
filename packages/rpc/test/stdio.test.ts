import { PassThrough, Writable } from "node:stream";
import { expect, test, vi } from "vitest";
import { readableSource, shell, writableSink } from "../src/node/index.ts";
import { bytes, Program, STDERR, STDIN, STDOUT, text, turn } from "./program.ts";

test("stdout and stderr keep their order, and runs of one are written together", async () => {
  const program = new Program();
  for (const [stream, data] of [
    [STDOUT, "a"],
    [STDOUT, "\xff\0"],
    [STDERR, "c"],
    [STDOUT, "d"],
  ])
    await program.fwrite(stream, data);
  await program.fflush(0n);
  expect(program.chunks).toEqual([
    { stream: "stdout", text: "a\xff\0" },
    { stream: "stderr", text: "c" },
    { stream: "stdout", text: "d" },
  ]);
});

test("output appears without a flush", async () => {
  const program = new Program();
  expect(await program.tell("WRITE_TO_STDOUT_NEWLINE", "hi")).toBe(4);
  await vi.waitFor(() => expect(program.chunks).toEqual([{ stream: "stdout", text: "hi\0\n" }]));
});

test("a stream that throws partway through a long text fails the write, and not the process", async () => {
  let writes = 0;
  const stream = new Writable({
    write(_chunk, _encoding, done) {
      if (++writes === 2) throw new Error("no more");
      setImmediate(done);
    },
  });
  await expect(writableSink(stream).write(new Uint8Array(50_000))).rejects.toThrow("no more");
});

test("a prompt has been written before the read that follows it", async () => {
  const events = [];
  const write = async (data) => {
    await turn();
    events.push(text(data));
  };
  const program = new Program({ stdout: { write }, stdin: { read: () => events.push("read") && 0 } });
  await program.fwrite(STDOUT, "name? ");
  await program.fgets(STDIN, 9);
  expect(events).toEqual(["name? ", "read"]);
});

test("waves that wait for stdin each get whole lines, and others go on", async () => {
  const stdin = new PassThrough();
  const program = new Program({ stdin: readableSource(stdin) });
  const lines = Promise.all([program.fgets(STDIN, 99), program.fgets(STDIN, 99), program.fgets(STDIN, 99)]);
  for (const piece of ["on", "e\nt", "wo\n"]) {
    expect(await program.fwrite(STDOUT, ".")).toBe(1);
    stdin.write(piece);
    await turn();
  }
  stdin.end();
  expect(new Set(await lines)).toEqual(new Set(["one\n", "two\n", null]));
  expect([await program.feof(STDIN), await program.ftell(STDIN)]).toEqual([true, -1]);
});

test("a stuck reader stops the writers after a bounded backlog, and loses nothing", async () => {
  let unstick;
  const stuck = new Promise((resolve) => {
    unstick = resolve;
  });
  let received = 0;
  const write = async (data) => {
    await stuck;
    received += data.length;
  };
  const program = new Program({ stdout: { write } });
  let accepted = 0;
  const writing = (async () => {
    while (accepted < 4_000_000) accepted += await program.fwrite(STDOUT, "x".repeat(40_000));
  })();

  await vi.waitFor(() => expect(program.server.waitingForHost).toBe(1), { timeout: 30_000 });
  expect(accepted).toBeLessThan(2_000_000);
  expect(await program.feof(STDIN)).toBe(false);
  unstick();
  await writing;
  await program.libc.flush();
  expect(received).toBe(4_000_000);
});

test("when stdout fails, the run ends and stderr is still written", async () => {
  const error = new Error("full");
  const program = new Program({ stdout: { write: () => Promise.reject(error) } });
  await program.fwrite(STDOUT, "lost");
  await program.fwrite(STDERR, "kept");
  expect(await program.printed()).toBe("kept");
  expect(program.libc.ending).toEqual({ kind: "output-failed", stream: "stdout", error });
});

test("fclose(stdout) writes the text out and does not end the run", async () => {
  const program = new Program();
  await program.fwrite(STDOUT, "last");
  expect(await program.fclose(STDOUT & ~3n)).toBe(-1);
  expect([program.chunks, program.libc.ending]).toEqual([[{ stream: "stdout", text: "last" }], undefined]);
});

test("system keeps the order of output, passes bytes, and gives a wait status", async () => {
  const program = new Program({ system: shell({ env: { ...process.env, WORD: "two" } }) });
  await program.fwrite(STDOUT, "one ");
  expect(await program.tell("SYSTEM", "printf '%s \xe9 ' $WORD; exit 3")).toBe(3 << 8);
  await program.fwrite(STDOUT, "three");
  expect(bytes(await program.printed())).toEqual(bytes("one two \xe9 three"));
  expect(await program.tell("SYSTEM", "kill -TERM $$")).toBe(15);
  expect(await new Program().tell("SYSTEM", "true")).toBe(-1);
});
