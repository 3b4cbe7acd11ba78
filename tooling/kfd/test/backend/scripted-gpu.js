// Plays a GPU that runs LLVM 19's three start-up kernels: it notes what each was given, and makes their calls.
import { parentPort, workerData } from "node:worker_threads";
import { readImage } from "@gpu/codeobject";
import { bufferSize, Client, libcOpcode, protocols } from "@gpu/rpc";
import { Dispatch, gpuMemory, mappingAt } from "../../dist/index.js";

const { elf, kernels } = readImage(workerData.image);
const read = (address, size) => gpuMemory(0, address, size);
const pointerAt = (address) => read(address, 8).readBigUInt64LE();
const stringAt = (address) =>
  read(address, 1)[0] ? read(address, 1).toString() + stringAt(address + 1n) : "";
const stringsAt = (list) => (pointerAt(list) ? [stringAt(pointerAt(list)), ...stringsAt(list + 8n)] : []);

/** Found as the device finds it: through the pointer in the loaded image. */
function connect(base, lanes) {
  const client = read(pointerAt(base + elf.symbol("__llvm_libc_rpc_client").value), 552);
  const shape = { protocol: protocols[19], ports: client.readUInt32LE(0), lanes };
  const buffer = client.readBigUInt64LE(8);
  return {
    client: new Client(read(buffer, bufferSize(shape)), shape),
    ports: shape.ports,
    offsets: [16, 24, 32].map((field) => Number(client.readBigUInt64LE(field) - buffer)),
    mapping: mappingAt(0, buffer),
  };
}

/** Two waves at once, so that the second port's place matters, each from its first and last lane. */
async function print(client, text, waveSize) {
  const lanes = [0, waveSize - 1];
  const opcode = libcOpcode(protocols[19], "WRITE_TO_STDOUT");
  const ports = [await client.open(opcode, lanes), await client.open(opcode, lanes)];
  const results = [];
  for (const [wave, port] of ports.entries()) {
    await port.sendStrings(lanes.map((lane) => Buffer.from(`${text} ${wave}.${lane}\n`)));
    results.push(...(await port.receive((slot) => slot.getUint32(0, true))));
    port.close();
  }
  return results;
}

async function exit(client, status) {
  const port = await client.open(libcOpcode(protocols[19], "EXIT"));
  await port.send();
  await port.receive(() => {});
  await port.send((slot) => slot.setInt32(0, status, true));
  port.close();
}

const seen = {};
let base;
for (const name of ["_begin", "_start", "_end"]) {
  const dispatch = Dispatch.take(60_000);
  const { packet } = dispatch;
  const kernel = kernels.find((candidate) => candidate.name === name);
  base ??= packet.kernelObject - kernel.descriptor.address;
  const args = read(packet.kernargAddress, kernel.kernargSize);
  const { client, ...buffer } = connect(base, kernel.waveSize);
  seen[name] = { ...packet, descriptor: packet.kernelObject - base, buffer };

  if (name === "_end") {
    seen.clockFrequency = pointerAt(base + elf.symbol("__llvm_libc_clock_freq").value);
    await exit(client, args.readInt32LE(0));
    break;
  }
  const [argv, envp] = [8, 16].map((offset) => stringsAt(args.readBigUInt64LE(offset)));
  Object.assign(seen[name], {
    argc: args.readInt32LE(0),
    argv,
    envp,
    written: await print(client, name, kernel.waveSize),
  });
  if (name === "_start") {
    if (workerData.ending === "trap") dispatch.raise("trap");
    if (workerData.ending === "page fault") dispatch.fault(0x1234n);
    if (workerData.ending) break;
    read(args.readBigUInt64LE(24), 4)[0] |= 42;
  }
  dispatch.finish();
}
parentPort.postMessage(seen);
