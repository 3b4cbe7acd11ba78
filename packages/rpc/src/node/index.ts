/// <reference types="node" preserve="true" />
export { type DiskOptions, diskFileSystem } from "./disk.ts";
export { descriptorSink, descriptorSource, readableSource, writableSink } from "./stdio.ts";
export { type ShellOptions, shell } from "./system.ts";
