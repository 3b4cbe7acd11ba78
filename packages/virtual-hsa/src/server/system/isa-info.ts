/** Questions about instruction sets. */

import { matchTarget, parseTargetId } from "@gpu/codeobject";
import { LIMITS } from "@gpu/emulator";
import * as hsa from "../../generated/constants.ts";
import { demand, type Handlers } from "../link/calls.ts";
import { Handles } from "../link/handles.ts";
import { type Attributes, bool, handlesOf, lookUp, text, u16, u32, u64 } from "../link/values.ts";
import { MAX_GRID } from "./agent-info.ts";
import type { Topology } from "./topology.ts";

const TRIPLE = "amdgcn-amd-amdhsa--";

interface Isa {
  readonly handle: number;
  readonly target: string;
}

const waveSizeOf = ({ target }: Isa) => (target.startsWith("gfx9") ? 64 : 32);

function attributesOf(isa: Isa): Attributes {
  const name = TRIPLE + isa.target;
  const threads = LIMITS.threadsPerBlock;
  // These are arrays of `bool`, indexed by a machine model, a profile and a rounding mode.
  const [largeModel, baseProfile, nearest] = [
    Uint8Array.of(0, 1),
    Uint8Array.of(1, 0),
    Uint8Array.of(0, 0, 1),
  ];
  return {
    [hsa.HSA_ISA_INFO_NAME_LENGTH]: u32(name.length + 1),
    [hsa.HSA_ISA_INFO_NAME]: text(name, name.length + 1),
    // Call conventions are HSAIL's. ROCr describes the same one for every instruction set.
    [hsa.HSA_ISA_INFO_CALL_CONVENTION_COUNT]: u32(1),
    [hsa.HSA_ISA_INFO_CALL_CONVENTION_INFO_WAVEFRONT_SIZE]: u32(64),
    [hsa.HSA_ISA_INFO_CALL_CONVENTION_INFO_WAVEFRONTS_PER_COMPUTE_UNIT]: u32(40),
    [hsa.HSA_ISA_INFO_MACHINE_MODELS]: largeModel,
    [hsa.HSA_ISA_INFO_PROFILES]: baseProfile,
    [hsa.HSA_ISA_INFO_DEFAULT_FLOAT_ROUNDING_MODES]: nearest,
    [hsa.HSA_ISA_INFO_BASE_PROFILE_DEFAULT_FLOAT_ROUNDING_MODES]: nearest,
    [hsa.HSA_ISA_INFO_FAST_F16_OPERATION]: bool(true),
    [hsa.HSA_ISA_INFO_WORKGROUP_MAX_DIM]: u16(threads, threads, threads),
    [hsa.HSA_ISA_INFO_WORKGROUP_MAX_SIZE]: u32(threads),
    [hsa.HSA_ISA_INFO_GRID_MAX_DIM]: u32(MAX_GRID, MAX_GRID, MAX_GRID),
    [hsa.HSA_ISA_INFO_GRID_MAX_SIZE]: u64(2n ** 64n - 1n),
    [hsa.HSA_ISA_INFO_FBARRIER_MAX_SIZE]: u32(32),
  };
}

/** The instruction sets that have been named. A GPU has exactly one, since HIP refuses one that has more. */
export class Isas {
  readonly own: Isa;
  readonly #topology: Topology;
  readonly #isas = new Handles<Isa>(hsa.HSA_STATUS_ERROR_INVALID_ISA);

  constructor(topology: Topology) {
    this.#topology = topology;
    this.own = this.#named(topology.target);
  }

  readonly handlers: Handlers = {
    hsa_agent_iterate_isas: ({ args: [agent] }) =>
      handlesOf(this.#topology.agents.get(agent).isGpu ? [this.own] : []),

    hsa_isa_from_name: ({ input }) => {
      const name = input.toString();
      const target = name.slice(TRIPLE.length);
      demand(name.startsWith(TRIPLE) && parseTargetId(target), hsa.HSA_STATUS_ERROR_INVALID_ISA_NAME);
      return u64(this.#named(target).handle);
    },

    hsa_isa_get_info_alt: ({ args: [isa, attribute] }) =>
      lookUp(attributesOf(this.#isas.get(isa)), attribute),

    hsa_isa_compatible: ({ args: [code, agent] }) =>
      bool(matchTarget(this.#isas.get(code).target, this.#isas.get(agent).target).runs),

    hsa_isa_get_exception_policies: ({ args: [isa, profile] }) => {
      this.#isas.get(isa);
      demand(profile <= hsa.HSA_PROFILE_FULL);
      return u16(0);
    },

    hsa_isa_get_round_method: ({ args: [isa] }) => {
      this.#isas.get(isa);
      return u32(hsa.HSA_ROUND_METHOD_SINGLE);
    },

    // An instruction set has one kind of wavefront, which shares its handle.
    hsa_isa_iterate_wavefronts: ({ args: [isa] }) => handlesOf([this.#isas.get(isa)]),
    hsa_wavefront_get_info: ({ args: [wavefront, attribute] }) => {
      const isa = this.#isas.get(wavefront, hsa.HSA_STATUS_ERROR_INVALID_WAVEFRONT);
      return lookUp({ [hsa.HSA_WAVEFRONT_INFO_SIZE]: u32(waveSizeOf(isa)) }, attribute);
    },
  };

  #named(target: string): Isa {
    return (
      this.#isas.all.find((isa) => isa.target === target) ?? this.#isas.add((handle) => ({ handle, target }))
    );
  }
}
