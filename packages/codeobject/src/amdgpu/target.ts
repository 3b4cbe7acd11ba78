import { hex } from "../error.ts";
import { HAS_SRAMECC, HAS_XNACK, PROCESSORS } from "./processors.ts";

/** `any` is what a target id means by leaving a feature out, and covers processors that lack the feature. */
export type FeatureSetting = "any" | "on" | "off";

/** An AMD processor with the settings of its features, as in `gfx90a:sramecc+:xnack-`. */
export interface TargetId {
  /** Such as `gfx90a` or `gfx11-generic`. */
  readonly processor: string;
  readonly sramecc: FeatureSetting;
  readonly xnack: FeatureSetting;
}

export const FEATURES = ["sramecc", "xnack"] as const;

/** Parses `gfx90a:sramecc+:xnack-`, with or without a triple such as `amdgcn-amd-amdhsa--` before it. */
export function parseTargetId(text: string): TargetId | undefined {
  const [name = "", ...features] = text.split(":");
  const processor = /(?:^|-)(gfx[0-9a-z-]{1,32})$/.exec(name)?.[1];
  if (processor === undefined) return undefined;
  const setting = (feature: string): FeatureSetting => {
    if (features.includes(`${feature}+`)) return "on";
    return features.includes(`${feature}-`) ? "off" : "any";
  };
  return { processor, sramecc: setting("sramecc"), xnack: setting("xnack") };
}

/** Spells a target ID as compilers do, without the features that are `any`. */
export function formatTargetId(id: TargetId): string {
  const features = FEATURES.filter((feature) => id[feature] !== "any");
  return [id.processor, ...features.map((feature) => feature + (id[feature] === "on" ? "+" : "-"))].join(":");
}

/** A GPU has each of its processor's features on or off. This takes those that `id` leaves open from `defaults`. */
export function withFeatures(id: TargetId, defaults: Omit<TargetId, "processor">): TargetId {
  const { processor } = id;
  const settle = (feature: (typeof FEATURES)[number], supported: RegExp): FeatureSetting => {
    if (!supported.test(processor)) return "any";
    return id[feature] === "any" ? defaults[feature] : id[feature];
  };
  return { processor, sramecc: settle("sramecc", HAS_SRAMECC), xnack: settle("xnack", HAS_XNACK) };
}

/** Every version of the format, and every runtime, names the processor in the low byte of `e_flags`. */
export const processorOf = (flags: number): string | undefined => PROCESSORS.get(flags & 0xff);

/** `recorded` gives the metadata's target, which names processors that are newer than our table. */
export function targetIdOf(flags: number, version: number, recorded: () => string | undefined): TargetId {
  const processor =
    processorOf(flags) ?? parseTargetId(recorded() ?? "")?.processor ?? `gfx-unknown-${hex(flags & 0xff)}`;

  if (version === 3) {
    const setting = (bit: number, supported: RegExp): FeatureSetting => {
      if (flags & bit) return "on";
      return supported.test(processor) ? "off" : "any";
    };
    return { processor, sramecc: setting(0x200, HAS_SRAMECC), xnack: setting(0x100, HAS_XNACK) };
  }
  const setting = (shift: number) => (["any", "any", "off", "on"] as const)[(flags >> shift) & 3] ?? "any";
  return { processor, sramecc: setting(10), xnack: setting(8) };
}
