/// <reference types="node" preserve="true" />
import "../disposal.ts";

export { withRealPipes } from "./child-pipes.ts";
export { type DiskOptions, diskFileSystem } from "./disk.ts";
export { descriptorSink, descriptorSource, readableSource, writableSink } from "./stdio.ts";
export { type ShellOptions, shell } from "./system.ts";
