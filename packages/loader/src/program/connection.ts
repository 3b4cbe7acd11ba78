import { bufferSize, type CallObserver, encodeClient, type Handlers, Server } from "@gpu/rpc";
import type { Device, Grid, Kernel, Module } from "../device.ts";
import type { Dialect } from "../dialect.ts";
import { LoaderError } from "../errors.ts";
import { volume } from "../grid.ts";
import type { Resources } from "../resources.ts";
import { readPointer } from "./words.ts";

/** Ports come in groups that keep each array on cache lines of its own. One group also serves a divergent wave. */
const PORT_GROUP = 32;

export interface ConnectionOptions {
  readonly client: NonNullable<Dialect["client"]>;
  readonly launches: readonly { readonly kernel: Kernel; readonly grid: Grid }[];
  readonly handlers: Handlers;
  readonly observer: CallObserver | undefined;
}

/** Makes an RPC buffer that suits all of `launches`, and points the module's client at it. */
export function connect(
  device: Device,
  resources: Resources,
  module: Module,
  options: ConnectionOptions,
): Server {
  const { client, launches, handlers, observer } = options;
  const { protocol } = client;
  const waves = launches.map(
    ({ kernel, grid }) => volume(grid.blocks) * Math.ceil(volume(grid.threads) / kernel.waveSize),
  );
  const resident = Math.min(Math.max(...waves), device.info.residentWaves);
  const shape = {
    protocol,
    ports: Math.min(Math.ceil(resident / PORT_GROUP) * PORT_GROUP, protocol.maxPorts),
    lanes: Math.max(...launches.map(({ kernel }) => kernel.waveSize)),
  };
  const buffer = resources.use(device.allocate(bufferSize(shape), "host"));
  const server = new Server(device.view(buffer), { ...shape, handlers, observer });

  const symbol = module.symbol(client.symbol);
  if (!symbol)
    throw new LoaderError("BAD_IMAGE", `the image does not export its RPC client, ${client.symbol}`);
  const address = client.indirect ? readPointer(device, symbol.address) : symbol.address;
  device.write(address, encodeClient(shape, buffer.address));
  return server;
}
