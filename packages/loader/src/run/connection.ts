import {
  bufferSize,
  type CallObserver,
  clientMailboxes,
  encodeClient,
  type Handlers,
  Server,
} from "@gpu/rpc";
import { addressAt } from "../device/device.ts";
import { LoaderError } from "../errors.ts";
import type { Dialect } from "./dialect.ts";
import type { Service } from "./drive.ts";
import type { Loaded } from "./plan.ts";
import { readPointer } from "./words.ts";

/** Ports come in groups that keep each array on cache lines of its own. One group also serves a divergent wave. */
const PORT_GROUP = 32;

export type ClientSymbol = NonNullable<Dialect["client"]>;

/** The most that any launch has. */
export interface Width {
  readonly waves: number;
  readonly lanes: number;
}

export interface ConnectionOptions extends Width {
  readonly handlers: Handlers;
  readonly observer: CallObserver | undefined;
}

/** Gives each client in the module a buffer, and returns what serves them all. */
export function connect(
  loaded: Loaded,
  clients: readonly ClientSymbol[],
  options: ConnectionOptions,
): Service | undefined {
  const servers = clients.map((client) => connectOne(loaded, client, options));
  return servers.length > 1 ? together(servers) : servers[0];
}

function connectOne(
  { device, resources, module }: Loaded,
  client: ClientSymbol,
  options: ConnectionOptions,
): Server {
  const { waves, lanes, handlers, observer } = options;
  const { protocol } = client;
  const resident = Math.min(waves, device.info.residentWaves);
  const shape = {
    protocol,
    ports: Math.min(Math.ceil(resident / PORT_GROUP) * PORT_GROUP, protocol.maxPorts),
    lanes,
  };
  const buffer = resources.use(device.allocate(bufferSize(shape), "host"));
  const server = new Server(device.view(buffer), { ...shape, handlers, observer });
  const { offset, size } = clientMailboxes(shape);
  device.markMailboxes?.({ address: addressAt(buffer.address, offset), size });

  const symbol = module.symbol(client.symbol);
  if (!symbol)
    throw new LoaderError("BAD_IMAGE", `the image does not export its RPC client, ${client.symbol}`);
  const address = client.indirect ? readPointer(device, symbol.address) : symbol.address;
  device.write(address, encodeClient(shape, buffer.address));
  return server;
}

function together(servers: readonly Server[]): Service {
  return {
    pollUntilBusy: () => servers.reduce((turns, server) => turns + server.poll(), 0),
    pending: () => servers.flatMap((server) => server.pending()),
    setLanes(lanes) {
      for (const server of servers) server.setLanes(lanes);
    },
    get waitingForHost() {
      return servers.reduce((calls, server) => calls + server.waitingForHost, 0);
    },
  };
}
