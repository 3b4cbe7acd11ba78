import { readImage } from "@gpu/codeobject";
import { onTestFinished } from "vitest";
import type { Device } from "../../src/index.ts";
import { OpenDevice } from "../../src/observe/open-device.ts";

/** What a contract is run against. */
export interface Target {
  open(): Device | Promise<Device>;
  /** One of device-client's images, built for the device. */
  image(name: string): Uint8Array | Promise<Uint8Array>;
}

/** The device as users get it. It closes when the test ends. */
export async function openFor(target: Target) {
  const device = new OpenDevice(await target.open());
  onTestFinished(() => device[Symbol.dispose]());
  return device;
}

export async function imageOf(target: Target, name: string) {
  return readImage(await target.image(name));
}

export const bytesOf = (view: ArrayBufferView) =>
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
export const wordsOf = (bytes: Uint8Array) => [...new Uint32Array(new Uint8Array(bytes).buffer)];
export const sortedLines = (output: Buffer) => output.toString().trimEnd().split("\n").sort();
