import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PassThrough, Readable } from "node:stream";
import {
  bufferSize,
  Client,
  clientMailboxes,
  encodeClient,
  type Handlers,
  libcOpcode,
  opcodeName,
  type Port,
  protocols,
  RpcError,
  Server,
} from "@gpu/rpc";
import { cHeader, declaredClient, handlersOf, hostCall } from "@gpu/rpc/calls";
import { bytesSource, type Host, Libc, MemoryFileSystem, Rehearsal, type Sink } from "@gpu/rpc/libc";
import {
  descriptorSink,
  descriptorSource,
  diskFileSystem,
  readableSource,
  shell,
  writableSink,
} from "@gpu/rpc/node";

const shape = { protocol: protocols[22], ports: 4, lanes: 32 };
const bytesOf = (text: string) => new TextEncoder().encode(text);

function connect(handlers: Handlers) {
  const buffer = new Uint8Array(bufferSize(shape));
  const server = new Server(buffer, { ...shape, handlers });
  return { buffer, server, client: new Client(buffer, { ...shape, idle: () => void server.poll() }) };
}

function* echo(port: Port) {
  const strings = yield* port.receiveStrings();
  yield* port.sendStrings(port.lanes.map((lane) => strings.of(lane).toReversed()));
}
const add = hostCall("add", { args: { a: "i32", b: "i32" }, result: "i32" }, ({ a, b }) => a + b);
const custom = connect(new Map([[1, echo], ...handlersOf([add])]));

const echoed = await custom.client.open(1, [0, 7]);
await echoed.sendStrings([bytesOf("abc"), bytesOf("de")]);
assert.deepEqual(
  (await echoed.receiveStrings()).map((bytes) => Buffer.from(bytes).toString()),
  ["cba", "ed"],
);
echoed.close();

const sum = await custom.client.open(add.opcode);
await sum.send((slot) => {
  slot.setInt32(8, 40, true);
  slot.setInt32(16, 2, true);
});
assert.equal((await sum.receive((slot) => slot.getInt32(0, true)))[0], 42);
sum.close();
assert(cHeader([add]).includes(declaredClient.symbol));

await (await custom.client.open(2)).send();
assert.throws(
  () => custom.server.poll(),
  (error) => error instanceof RpcError && error.code === "UNKNOWN_OPCODE",
);
assert(clientMailboxes(shape).size > 0 && encodeClient(shape, 0x1000n).length > 0);

const written: number[] = [];
const sink: Sink = { write: (bytes) => void written.push(...bytes) };
const host: Host = { stdin: bytesSource(""), stdout: sink, stderr: sink, files: new MemoryFileSystem() };
using libc = new Libc(host, { nullPointer: "(nil)" });
const served = connect(libc.handlers);
const opcode = libcOpcode(shape.protocol, "WRITE_TO_STDOUT_NEWLINE");
const puts = await served.client.open(opcode, [0]);
await puts.sendStrings([bytesOf("hello")]);
await puts.receive(() => undefined);
puts.close();
await libc.flush();
assert.deepEqual(
  [Buffer.from(written).toString(), opcodeName(opcode), libc.ending],
  ["hello\n", "WRITE_TO_STDOUT_NEWLINE", undefined],
);

using quiet = new Libc({ ...host, stdout: { write() {} }, heap: { allocate: () => 16n, free: () => true } });
const idle = connect(quiet.handlers);
new Rehearsal(idle.buffer, shape, idle.server).play();
assert.deepEqual(idle.server.pending(), []);

const mode = { read: false, write: true, create: true, truncate: true, append: false, exclusive: false };
const file = await diskFileSystem({ root: "." }).open(bytesOf("written.txt"), mode);
await file.write(bytesOf("saved"));
file.close();
assert.equal(readFileSync("written.txt", "utf8"), "saved");

using source = readableSource(Readable.from([Buffer.from("abc")]));
assert.equal(await source.read(new Uint8Array(8)), 3);
using stdin = descriptorSource();
assert.equal(await stdin.read(new Uint8Array(8)), 0);
await descriptorSink("stdout").write(new Uint8Array(0));

const stream = new PassThrough();
await shell({ env: { WORD: "shell" } })(bytesOf("echo $WORD"), {
  stdout: writableSink(stream),
  stderr: sink,
});
assert.equal(String(stream.read()), "shell\n");
