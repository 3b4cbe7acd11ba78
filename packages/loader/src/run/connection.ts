/** Joins a program's RPC clients to servers, through buffers in host memory. */

import {
  bufferSize,
  type CallObserver,
  clientMailboxes,
  encodeClient,
  type Handlers,
  Server,
} from "@gpu/rpc";
import { type Address, addressAt } from "../device/device.ts";
import { LoaderError } from "../errors.ts";
import type { ClientSymbol } from "./dialect.ts";
import type { Service } from "./drive.ts";
import type { Width } from "./plan.ts";
import type { Program } from "./program.ts";
import { readPointer } from "./words.ts";

/** Ports come in groups that keep each array on cache lines of its own. One group also serves a divergent wave. */
const PORT_GROUP = 32;

export interface ConnectionOptions extends Width {
  readonly handlers: Handlers;
  readonly observer: CallObserver | undefined;
  readonly nameOf: (opcode: number) => string;
}

export interface Connection {
  /** Serves all of the program's clients. */
  readonly server: Service;
  /** The word that a wave writes to hand over `port` of the first client, which is libc's. */
  mailboxOf(port: number): Address;
}

/** Gives each client in the program a buffer. Returns nothing if it has no client. */
export function connect(program: Program, options: ConnectionOptions): Connection | undefined {
  const connections = program.libc.clients.map((client) => connectOne(program, client, options));
  const [first, second] = connections;
  return first && second ? { ...first, server: together(connections.map(({ server }) => server)) } : first;
}

function connectOne(
  { device, resources, module }: Program,
  client: ClientSymbol,
  options: ConnectionOptions,
) {
  const { waves, lanes, handlers, observer, nameOf } = options;
  const { protocol } = client;
  const resident = Math.min(waves, device.info.residentWaves);
  const ports = Math.min(Math.ceil(resident / PORT_GROUP) * PORT_GROUP, protocol.maxPorts);
  const shape = { protocol, ports, lanes };
  const buffer = resources.use(device.allocate(bufferSize(shape), "host"));
  const server = new Server(device.view(buffer), { ...shape, handlers, observer, nameOf });
  const { offset, size } = clientMailboxes(shape);
  const mailboxOf = (port: number) => addressAt(buffer.address, offset + (port * size) / ports);
  device.markMailboxes({ address: mailboxOf(0), size });

  const symbol = module.symbol(client.symbol);
  if (!symbol)
    throw new LoaderError("BAD_IMAGE", `the image does not export its RPC client, ${client.symbol}`);
  const address = client.indirect ? readPointer(device, symbol.address) : symbol.address;
  device.write(address, encodeClient(shape, buffer.address));
  return { server, mailboxOf };
}

/** Serves several buffers as one. */
export function together(servers: readonly Service[]): Service {
  return {
    pollUntilBusy: () => servers.reduce((turns, server) => turns + server.pollUntilBusy(1), 0),
    pending: () => servers.flatMap((server) => server.pending()),
    setLanes(lanes) {
      for (const server of servers) server.setLanes(lanes);
    },
    get waitingForHost() {
      return servers.reduce((calls, server) => calls + server.waitingForHost, 0);
    },
  };
}
