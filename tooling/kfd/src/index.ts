export { emulate } from "./emulation.ts";
export { currentRelease, emulatedEnvironment, environment, prepare } from "./environment.ts";
export { Ledger } from "./ledger.ts";
export { failNext, installGpus, type MachineOptions } from "./machine.ts";
export { gpuMemory, type Mapping, mappingAt, mappingsOf } from "./memory.ts";
export { RUNTIMES } from "./releases.ts";
export { Dispatch } from "./shader.ts";
