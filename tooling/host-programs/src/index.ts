export {
  type BuildOptions,
  buildProgram,
  CLIENTS,
  type Client,
  DEVICE_LIBRARIES,
  programPath,
} from "./clients.ts";
