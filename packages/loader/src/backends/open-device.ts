/** Lists devices, and chooses one for an image. */

import type { Image } from "@gpu/codeobject";
import { CHECK_RULES, checkOptionsOf, wantsChecker } from "../device/check-options.ts";
import type { BackendEntry, BackendName, DeviceInfo, EmulatorOptions } from "../device/device.ts";
import { hasCode, LoaderError } from "../errors.ts";
import { OpenDevice } from "../observe/open-device.ts";
import {
  aBoolean,
  aFunction,
  aNumber,
  aString,
  checkOptions,
  hasMethods,
  listOf,
  must,
  orNull,
  type Rules,
  warn,
} from "../options.ts";
import { BUILT_IN_BACKENDS } from "./registry.ts";
import { warmUpDuring } from "./warm-up.ts";

/** Chooses among back ends and their devices. */
export interface ListOptions {
  /** `cuda`, `hsa` or `emulator`, with `:N` for one of several. `openDevice` defaults to `GPU_DEVICE`, or else the best. */
  readonly device?: string | undefined;
  /** Back ends of your own. They are preferred to the built-in ones, and replace any of the same name. */
  readonly backends?: readonly BackendEntry[] | undefined;
}

/** A seed or a check chooses the emulator. */
export interface OpenOptions extends ListOptions, EmulatorOptions {
  /** Promises that nothing else in this process uses the driver, which can then start faster. */
  readonly exclusive?: boolean | undefined;
  /** Hears what a user should know but that is no error, such as that the emulator stands in for a GPU. */
  readonly onNotice?: ((message: string) => void) | undefined;
}

/** The options of a function that can open a device, or use one that is open. */
export interface DeviceOptions extends Omit<OpenOptions, "device"> {
  /** A name, as for `openDevice`, or a device that is open already. That spares each run the driver's start-up. */
  readonly device?: string | OpenDevice | undefined;
}

/** The devices of one back end, or why it has none. */
export interface BackendListing {
  readonly backend: BackendName;
  readonly devices: readonly DeviceInfo[];
  /** Whose GPUs the back end drives. An emulator drives none. */
  readonly vendor?: Image["vendor"];
  /** Says which release of the driver or runtime is in use, if there are devices and the back end can tell. */
  describeDriver?(): string;
  /** Why the back end cannot be used. */
  readonly error?: LoaderError;
}

const VENDOR_NAMES = { amd: "AMD", nvidia: "NVIDIA" };
const EMULATOR_HINT =
  "To run with no GPU, build for the emulator: gpu cc --arch gfx1030 program.c -o program";

const LIST_RULES: Rules<ListOptions> = {
  device: aString,
  backends: listOf(
    must("a BackendEntry", (entry) => hasMethods(entry, "load") && Object(entry).vendor in VENDOR_NAMES),
  ),
};

const OPEN_RULES: Rules<OpenOptions> = {
  ...LIST_RULES,
  ...CHECK_RULES,
  workers: aNumber("a whole number", Number.isInteger),
  seed: aNumber("a whole number", Number.isInteger),
  exclusive: aBoolean,
  onNotice: orNull(aFunction),
};

export const DEVICE_RULES: Rules<DeviceOptions> = {
  ...OPEN_RULES,
  device: must(
    "a device's name, or the result of openDevice",
    (value) => typeof value === "string" || hasMethods(value, "assertOpen"),
  ),
};

/** Says what each back end has, or why it has nothing. With `device`, it looks only at what that names. */
export async function listDevices(given: ListOptions = {}): Promise<BackendListing[]> {
  const options = checkOptions("listDevices", given, LIST_RULES);
  const all = backendsOf(options);
  const chosen = options.device ? parseDeviceName(options.device, all) : undefined;
  const listings: BackendListing[] = [];
  for (const entry of chosen ? [chosen.entry] : all) listings.push(await list(entry, chosen?.index));
  return listings;
}

async function list(entry: BackendEntry, onlyIndex: number | undefined): Promise<BackendListing> {
  const heading = { backend: entry.name, ...(!entry.emulated && { vendor: entry.vendor }) };
  try {
    const backend = await entry.load();
    const devices = backend.list().filter(({ index }) => (onlyIndex ?? index) === index);
    const describeDriver = devices.length > 0 && backend.describeDriver?.bind(backend);
    return { ...heading, devices, ...(describeDriver && { describeDriver }) };
  } catch (error) {
    if (!(error instanceof LoaderError)) throw error;
    return { ...heading, devices: [], error };
  }
}

/** Opens a device. With `image`, it is one that can run that. */
export async function openDevice(given: OpenOptions & { readonly image?: Image } = {}): Promise<OpenDevice> {
  const image = orNull(must("the result of readImage", (value) => hasMethods(value, "verify")));
  const options = checkOptions("openDevice", given, { ...OPEN_RULES, image });
  return openDeviceFor(options.image ? [options.image] : [], options);
}

/** Opens a device that can run one of `images`, or any device if there are none. */
export async function openDeviceFor(images: readonly Image[], options: OpenOptions): Promise<OpenDevice> {
  const all = backendsOf(options);
  const isSeeded = options.seed !== undefined;
  const needsEmulator = isSeeded || wantsChecker(options);
  const name = options.device ?? (needsEmulator ? undefined : process.env.GPU_DEVICE);
  const chosen = name ? parseDeviceName(name, all) : undefined;
  const entry = chosen?.entry ?? (needsEmulator ? all.find(({ emulated }) => emulated) : undefined);
  if (needsEmulator && !entry?.emulated) {
    const task = isSeeded ? "run from a seed" : "check or measure a program";
    throw new LoaderError("BAD_ARGUMENT", `only the emulator can ${task}, not ${entry?.name}`);
  }

  const device = entry
    ? await open(entry, chosen?.index, images, options)
    : await openBest(all, images, options);
  if (options.workers !== undefined && !device.info.emulated)
    reportIgnored(`\`workers\` has no effect on ${device.info.name}: only the emulator has workers`, options);
  return device;
}

/** A device gets its seed and its workers when it is opened, so a run on an open one cannot change them. */
export function checkAgainstOpenDevice(device: OpenDevice, options: Omit<OpenOptions, "device">): void {
  // A run that passed because its checks were ignored would mislead, so this is more than a notice.
  for (const [name, value] of Object.entries(checkOptionsOf(options))) {
    if (JSON.stringify(value) !== JSON.stringify(Object(device.origin)[name]))
      throw new LoaderError(
        "BAD_ARGUMENT",
        `\`${name}\` cannot change on a device that is open already; give it to openDevice`,
      );
  }
  for (const name of ["seed", "workers"] as const) {
    if (options[name] !== undefined && options[name] !== device.origin?.[name])
      reportIgnored(
        `\`${name}\` has no effect on a device that is open already; give it to openDevice`,
        options,
      );
  }
}

async function openBest(all: readonly BackendEntry[], images: readonly Image[], options: OpenOptions) {
  let refusal: LoaderError | undefined;
  for (const entry of all) {
    const suits = images.length === 0 || images.some(({ vendor }) => vendor === entry.vendor);
    if (!suits || entry.mayBePresent?.() === false) continue;
    try {
      const device = await open(entry, undefined, images, options);
      if (entry.emulated) options.onNotice?.(fallbackNotice(entry, refusal));
      return device;
    } catch (error) {
      if (!hasCode(error, "NO_DRIVER", "NO_DEVICE", "WRONG_TARGET")) throw error;
      refusal = error;
    }
  }
  if (!refusal) throw new LoaderError("NO_DEVICE", "no back end has a device for the image");
  if (refusal.code === "WRONG_TARGET") throw refusal;
  throw new LoaderError(refusal.code, `${refusal.message}. ${EMULATOR_HINT}`, { cause: refusal });
}

async function open(
  entry: BackendEntry,
  index: number | undefined,
  images: readonly Image[],
  options: OpenOptions,
) {
  const { name, vendor } = entry;
  const { workers, seed, exclusive } = options;
  const emulator = { workers, seed, ...checkOptionsOf(options) };
  // The emulator becomes whichever GPU the first image asks for, so generic images go last.
  const isGeneric = (image: Image) => Number(image.target.includes("-generic"));
  const candidates = images
    .filter((image) => image.vendor === vendor)
    .sort((a, b) => isGeneric(a) - isGeneric(b));
  if (images[0] && candidates.length === 0) {
    const mismatch = `the image is for ${images[0].target}, but \`device\` ${name} runs ${VENDOR_NAMES[vendor]} code`;
    throw new LoaderError("WRONG_TARGET", vendor === "amd" ? `${mismatch}. ${EMULATOR_HINT}` : mismatch);
  }

  const backend = await entry.load();
  await warmUpDuring(backend.start?.({ exclusive, emulator }));
  let refusal: unknown;
  for (const image of candidates.length > 0 ? candidates : [undefined]) {
    try {
      const device = backend.open({ index, image, emulator, exclusive });
      return new OpenDevice(device, { vendor, ...emulator });
    } catch (error) {
      if (!hasCode(error, "WRONG_TARGET")) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

function backendsOf({ backends = [] }: ListOptions): BackendEntry[] {
  return [...backends, ...BUILT_IN_BACKENDS.filter(({ name }) => !backends.some((own) => own.name === name))];
}

function parseDeviceName(text: string, all: readonly BackendEntry[]) {
  const [, word, index] = /^([^:]+)(?::(\d+))?$/.exec(text) ?? [];
  const entry = all.find(({ name }) => name === word);
  if (entry) return { entry, index: index === undefined ? undefined : Number(index) };
  const choices = `${all.map(({ name }) => name).join(", ")}, with :N for one of several`;
  throw new LoaderError("BAD_ARGUMENT", `there is no device ${JSON.stringify(text)}; choose from ${choices}`);
}

function fallbackNotice({ name, vendor }: BackendEntry, refusal: LoaderError | undefined): string {
  const gpu = `${VENDOR_NAMES[vendor]} GPU`;
  const reason = refusal ? `no usable ${gpu} (${refusal.message.split("\n")[0]})` : `no ${gpu}`;
  return `${reason}, so running on the emulator; \`device\` ${name} hides this notice`;
}

function reportIgnored(message: string, { onNotice }: Pick<OpenOptions, "onNotice">): void {
  if (onNotice) onNotice(message);
  else warn("GPU_IGNORED_OPTION", message);
}
