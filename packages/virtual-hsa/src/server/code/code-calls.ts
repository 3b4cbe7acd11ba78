/** The calls that read code objects, and that build and question executables. */

import * as hsa from "../../generated/constants.ts";
import { demand, type Handlers } from "../link/calls.ts";
import { Handles } from "../link/handles.ts";
import { type Attributes, handlesOf, lookUp, u32, u64 } from "../link/values.ts";
import type { Agent, Topology } from "../system/topology.ts";
import { type Executable, type Executables, keyOf, type LoadedCodeObject } from "./executables.ts";
import { symbolAttributes } from "./symbols.ts";

const ELF_MAGIC = "\x7fELF";

/** A code object's bytes, which are parsed only when it is loaded. */
interface Stored {
  readonly handle: number;
  readonly bytes: Uint8Array;
}

function executableAttributes({ profile, roundingMode, isFrozen }: Executable): Attributes {
  return {
    [hsa.HSA_EXECUTABLE_INFO_PROFILE]: u32(profile),
    [hsa.HSA_EXECUTABLE_INFO_STATE]: u32(
      isFrozen ? hsa.HSA_EXECUTABLE_STATE_FROZEN : hsa.HSA_EXECUTABLE_STATE_UNFROZEN,
    ),
    [hsa.HSA_EXECUTABLE_INFO_DEFAULT_FLOAT_ROUNDING_MODE]: u32(roundingMode),
  };
}

function loadedAttributes({ executable, agent, block }: LoadedCodeObject): Attributes {
  return {
    [hsa.HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_EXECUTABLE]: u64(executable.handle),
    [hsa.HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_KIND]: u32(
      hsa.HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_KIND_AGENT,
    ),
    [hsa.HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_AGENT]: u64(agent.handle),
    [hsa.HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_LOAD_DELTA]: u64(block.address),
    [hsa.HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_LOAD_BASE]: u64(block.address),
    [hsa.HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_LOAD_SIZE]: u64(block.size),
  };
}

export function codeHandlers(topology: Topology, loader: Executables): Handlers {
  const { agents } = topology;
  const { executables, symbols, codeObjects } = loader;
  const readers = new Handles<Stored>(hsa.HSA_STATUS_ERROR_INVALID_CODE_OBJECT_READER);
  const deserialized = new Handles<Stored>(hsa.HSA_STATUS_ERROR_INVALID_CODE_OBJECT);

  function defineVariable(
    executable: number,
    agent: Agent | undefined,
    name: Buffer,
    address: bigint,
    isReadOnly = false,
  ) {
    const variable = { name: name.toString(), agent, address, size: 0, alignment: 0, isReadOnly };
    demand(
      loader.define(loader.unfrozen(executable), variable),
      hsa.HSA_STATUS_ERROR_VARIABLE_ALREADY_DEFINED,
    );
  }

  /** Returns the first of the agents' symbols of that name. */
  function findSymbol(executable: number, name: Buffer, owners: readonly (Agent | undefined)[]): Uint8Array {
    const known = executables.get(executable).symbols;
    const symbol = owners.map((agent) => known.get(keyOf(name.toString(), agent))).find(Boolean);
    demand(symbol, hsa.HSA_STATUS_ERROR_INVALID_SYMBOL_NAME);
    return u64(symbol.handle);
  }

  const symbolsOf = (executable: number) => [...executables.get(executable).symbols.values()];
  const agentOrNone = (handle: number) => (handle ? agents.get(handle) : undefined);

  return {
    hsa_code_object_reader_create_from_memory: ({ input }) =>
      u64(readers.add((handle) => ({ handle, bytes: input })).handle),
    hsa_code_object_reader_destroy: ({ args: [reader] }) => void readers.remove(reader),

    hsa_code_object_deserialize({ input }) {
      demand(
        input.toString("latin1", 0, ELF_MAGIC.length) === ELF_MAGIC,
        hsa.HSA_STATUS_ERROR_INVALID_CODE_OBJECT,
      );
      return u64(deserialized.add((handle) => ({ handle, bytes: input })).handle);
    },
    hsa_code_object_destroy: ({ args: [codeObject] }) => void deserialized.remove(codeObject),

    hsa_executable_create({ args: [profile, state] }) {
      demand(state <= hsa.HSA_EXECUTABLE_STATE_FROZEN);
      const isFrozen = state === hsa.HSA_EXECUTABLE_STATE_FROZEN;
      return u64(loader.create(profile, hsa.HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, isFrozen).handle);
    },
    hsa_executable_create_alt({ args: [profile, roundingMode] }) {
      demand(roundingMode <= hsa.HSA_DEFAULT_FLOAT_ROUNDING_MODE_NEAR);
      return u64(loader.create(profile, roundingMode, false).handle);
    },
    hsa_executable_destroy: ({ args: [executable] }) => loader.destroy(executable),

    hsa_executable_load_agent_code_object: ({ args: [executable, agent, reader] }) =>
      u64(loader.load(loader.unfrozen(executable), topology.gpu(agent), readers.get(reader).bytes).handle),
    hsa_executable_load_code_object: ({ args: [executable, agent, codeObject] }) =>
      void loader.load(loader.unfrozen(executable), topology.gpu(agent), deserialized.get(codeObject).bytes),

    hsa_executable_freeze({ args: [executable] }) {
      loader.unfrozen(executable).isFrozen = true;
    },
    // A code object that is not valid has been refused already.
    hsa_executable_validate({ args: [executable] }) {
      executables.get(executable);
      return u32(0);
    },
    hsa_executable_get_info: ({ args: [executable, attribute] }) =>
      lookUp(executableAttributes(executables.get(executable)), attribute),

    hsa_executable_global_variable_define: ({ args: [executable], exact: [, address], input }) =>
      defineVariable(executable, undefined, input, address),
    hsa_executable_agent_global_variable_define: ({
      args: [executable, agent],
      exact: [, , address],
      input,
    }) => defineVariable(executable, agents.get(agent), input, address),
    hsa_executable_readonly_variable_define: ({ args: [executable, agent], exact: [, , address], input }) =>
      defineVariable(executable, agents.get(agent), input, address, true),

    hsa_executable_get_symbol_by_name: ({ args: [executable, agent], input }) =>
      findSymbol(executable, input, [agentOrNone(agent)]),
    hsa_executable_get_symbol: ({ args: [executable, agent], input }) =>
      findSymbol(executable, input, [undefined, agentOrNone(agent)]),
    hsa_executable_symbol_get_info: ({ args: [symbol, attribute] }) =>
      lookUp(symbolAttributes(symbols.get(symbol)), attribute),

    hsa_executable_iterate_symbols: ({ args: [executable] }) => handlesOf(symbolsOf(executable)),
    hsa_executable_iterate_program_symbols: ({ args: [executable] }) =>
      handlesOf(symbolsOf(executable).filter(({ agent }) => !agent)),
    hsa_executable_iterate_agent_symbols({ args: [executable, handle] }) {
      const wanted = agents.get(handle);
      return handlesOf(symbolsOf(executable).filter(({ agent }) => agent === wanted));
    },

    // These are in the table of AMD's loader extension.
    iterate_executables: () => handlesOf(executables.all),
    iterate_loaded_code_objects: ({ args: [executable] }) =>
      handlesOf(loader.codeObjectsOf(executables.get(executable))),
    loaded_code_object_get_info: ({ args: [loaded, attribute] }) =>
      lookUp(loadedAttributes(codeObjects.get(loaded)), attribute),
    query_executable({ args: [address] }) {
      const codeObject = loader.codeObjectAt(address);
      demand(codeObject);
      return u64(codeObject.executable.handle);
    },
  };
}
