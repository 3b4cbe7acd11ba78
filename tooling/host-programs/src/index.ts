export {
  type BuildOptions,
  buildProgram,
  CLIENTS,
  type Client,
  DEVICE_LIBRARIES,
  programPath,
} from "./clients.ts";
export { runLibgompTests } from "./libgomp.ts";
export { runOffloadTests } from "./offload.ts";
export { RECENT_CLIENTS } from "./recent-clients.ts";
export { serverOf } from "./server.ts";
export { GPU } from "./suite.ts";
