/** Executables: the code objects that have been loaded together, and the symbols that they share. */

import {
  type AmdgpuImage,
  type AmdgpuKernel,
  CodeObjectError,
  escapeText,
  matchTarget,
  readImage,
  STB,
} from "@gpu/codeobject";
import { demangle } from "@gpu/codeobject/demangle";
import { EmulatorError, type Machine, type Program } from "@gpu/emulator";
import * as hsa from "../../generated/constants.ts";
import { demand, StatusError } from "../link/calls.ts";
import { Handles } from "../link/handles.ts";
import type { Block, Blocks } from "../memory/blocks.ts";
import { needsFlatStacks } from "../queues/flat-stacks.ts";
import type { Agent, Topology } from "../system/topology.ts";
import { type Definition, definitionsIn, type ExecutableSymbol } from "./symbols.ts";

export interface Executable {
  readonly handle: number;
  readonly profile: number;
  readonly roundingMode: number;
  isFrozen: boolean;
  /** By {@link keyOf}. */
  readonly symbols: Map<string, ExecutableSymbol>;
}

export interface LoadedCodeObject {
  readonly handle: number;
  readonly executable: Executable;
  readonly agent: Agent;
  readonly image: AmdgpuImage;
  readonly program: Program;
  readonly block: Block;
  readonly needsFlatStacks: boolean;
}

/** A kernel that a dispatch packet may name. */
export interface LoadedKernel {
  /** This is the demangled name. */
  readonly name: string;
  readonly metadata: AmdgpuKernel;
  readonly codeObject: LoadedCodeObject;
}

export const keyOf = (name: string, agent: Agent | undefined) => `${agent?.node ?? ""} ${name}`;

function cannotLoad(status: number, problem: string): StatusError {
  return new StatusError(status, `cannot load a code object: ${problem}`);
}

export class Executables {
  readonly executables = new Handles<Executable>(hsa.HSA_STATUS_ERROR_INVALID_EXECUTABLE);
  readonly symbols = new Handles<ExecutableSymbol>(hsa.HSA_STATUS_ERROR_INVALID_EXECUTABLE_SYMBOL);
  readonly codeObjects = new Handles<LoadedCodeObject>(hsa.HSA_STATUS_ERROR_INVALID_CODE_OBJECT);
  readonly #machine: Machine;
  readonly #topology: Topology;
  readonly #blocks: Blocks;
  readonly #beforeUnload: ((codeObject: LoadedCodeObject) => void) | undefined;
  /** The kernels that have been dispatched, by their descriptors' addresses. */
  readonly #kernels = new Map<number, LoadedKernel>();

  constructor(
    machine: Machine,
    topology: Topology,
    blocks: Blocks,
    beforeUnload?: (codeObject: LoadedCodeObject) => void,
  ) {
    this.#beforeUnload = beforeUnload;
    this.#machine = machine;
    this.#topology = topology;
    this.#blocks = blocks;
  }

  create(profile: number, roundingMode: number, isFrozen: boolean): Executable {
    demand(profile <= hsa.HSA_PROFILE_FULL);
    return this.executables.add((handle) => ({
      handle,
      profile,
      roundingMode,
      isFrozen,
      symbols: new Map(),
    }));
  }

  destroy(handle: number): void {
    const executable = this.executables.remove(handle);
    for (const symbol of executable.symbols.values()) this.symbols.remove(symbol.handle);
    for (const codeObject of this.codeObjectsOf(executable)) {
      const { handle, block, program } = codeObject;
      this.#beforeUnload?.(codeObject);
      this.codeObjects.remove(handle);
      this.#blocks.forget(block);
      program[Symbol.dispose]();
    }
    this.#kernels.clear();
  }

  unfrozen(handle: number): Executable {
    const executable = this.executables.get(handle);
    demand(!executable.isFrozen, hsa.HSA_STATUS_ERROR_FROZEN_EXECUTABLE);
    return executable;
  }

  /** Returns false, and leaves the first, if the name has been defined before. */
  define({ symbols }: Executable, definition: Definition): boolean {
    const key = keyOf(definition.name, definition.agent);
    if (symbols.has(key)) return false;
    symbols.set(
      key,
      this.symbols.add((handle) => ({ ...definition, handle })),
    );
    return true;
  }

  /** What the code object leaves undefined comes from the executable's earlier ones, and from the program's variables. */
  load(executable: Executable, agent: Agent, bytes: Uint8Array): LoadedCodeObject {
    const { symbols } = executable;
    const resolve = (name: string) =>
      (symbols.get(keyOf(name, undefined)) ?? symbols.get(keyOf(name, agent)))?.address;
    const image = this.#read(bytes);
    const missing = image.elf.relocations.find(
      ({ symbol }) =>
        symbol?.name && !symbol.defined && symbol.binding !== STB.WEAK && resolve(symbol.name) === undefined,
    )?.symbol;
    if (missing) {
      const problem = `it needs the symbol ${escapeText(missing.name)}, which nothing defines`;
      throw cannotLoad(hsa.HSA_STATUS_ERROR_VARIABLE_UNDEFINED, problem);
    }

    const program = this.#place(image, resolve);
    const { base, size } = program.loaded;
    const block = this.#blocks.addImage(this.#topology.coarsePoolOf(agent), base, size);
    for (const definition of definitionsIn(image, BigInt(base), agent)) this.define(executable, definition);
    return this.codeObjects.add((handle) => ({
      handle,
      executable,
      agent,
      image,
      program,
      block,
      needsFlatStacks: needsFlatStacks(image),
    }));
  }

  codeObjectsOf(executable: Executable): LoadedCodeObject[] {
    return this.codeObjects.all.filter((each) => each.executable === executable);
  }

  codeObjectAt(address: number): LoadedCodeObject | undefined {
    const block = this.#blocks.containing(address);
    return this.codeObjects.all.find((each) => each.block === block);
  }

  kernelAt(descriptor: number): LoadedKernel | undefined {
    const known = this.#kernels.get(descriptor);
    if (known) return known;
    const codeObject = this.codeObjectAt(descriptor);
    const offset = descriptor - (codeObject?.block.address ?? 0);
    const metadata = codeObject?.image.kernels.find((each) => Number(each.descriptor.address) === offset);
    if (!codeObject || !metadata) return undefined;
    const kernel = { name: demangle(metadata.name, { signature: false }), metadata, codeObject };
    this.#kernels.set(descriptor, kernel);
    return kernel;
  }

  #read(bytes: Uint8Array): AmdgpuImage {
    try {
      const image = readImage(bytes);
      if (image.vendor !== "amd")
        throw cannotLoad(hsa.HSA_STATUS_ERROR_INVALID_CODE_OBJECT, "it is for an NVIDIA GPU");
      image.verify();
      const match = matchTarget(image.target, this.#topology.target);
      if (match.runs) return image;
      const problem = `it is for ${image.target}, but the emulated GPU is ${this.#topology.target}; --arch chooses another`;
      throw cannotLoad(hsa.HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS, problem);
    } catch (error) {
      throw error instanceof CodeObjectError
        ? cannotLoad(hsa.HSA_STATUS_ERROR_INVALID_CODE_OBJECT, error.message)
        : error;
    }
  }

  #place(image: AmdgpuImage, resolve: (name: string) => bigint | undefined): Program {
    try {
      return this.#machine.load(image, { resolve });
    } catch (error) {
      if (!(error instanceof EmulatorError || error instanceof CodeObjectError)) throw error;
      const isFull = error.code === "OUT_OF_MEMORY";
      throw cannotLoad(
        isFull ? hsa.HSA_STATUS_ERROR_OUT_OF_RESOURCES : hsa.HSA_STATUS_ERROR_INVALID_CODE_OBJECT,
        error.message,
      );
    }
  }
}
