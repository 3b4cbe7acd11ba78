import { GENERIC_TARGETS } from "./amdgpu/processors.ts";
import { FEATURES, parseTargetId, type TargetId } from "./amdgpu/target.ts";
import { parseSmTarget, type SmTarget } from "./cuda/target.ts";
import { escapeText } from "./text.ts";

/** Of two images that run on a device, the one of higher `rank` suits it better. */
export type TargetMatch =
  { readonly runs: true; readonly rank: number } | { readonly runs: false; readonly reason: string };

/** A rank, or what to add to the reason why there is none. */
type Verdict = number | string;

function matchAmd(image: TargetId, device: TargetId): Verdict {
  const exact = image.processor === device.processor;
  if (!exact && !GENERIC_TARGETS.get(image.processor)?.test(device.processor)) return "";
  const demanded = FEATURES.filter((feature) => image[feature] !== "any");
  const clash = demanded.find((feature) => device[feature] !== "any" && device[feature] !== image[feature]);
  if (clash) return `: it needs ${clash} ${image[clash]}`;
  return (exact ? FEATURES.length + 1 : 0) + demanded.length;
}

function matchNvidia(image: SmTarget, device: SmTarget): Verdict {
  if (image.suffix === "a" && image.sm !== device.sm) return `: it needs exactly sm_${image.sm}`;
  if (Math.floor(image.sm / 10) !== Math.floor(device.sm / 10) || image.sm > device.sm) return "";
  return image.sm * 3 + ["", "f", "a"].indexOf(image.suffix);
}

function judge(image: string, device: string): Verdict {
  const [imageId, deviceId] = [image, device].map(parseTargetId);
  if (imageId && deviceId) return matchAmd(imageId, deviceId);
  const [imageSm, deviceSm] = [image, device].map(parseSmTarget);
  return imageSm && deviceSm ? matchNvidia(imageSm, deviceSm) : "";
}

/**
 * Whether code built for the target `image` runs on a device whose target is `device`.
 * A device that leaves out `xnack` or `sramecc` is taken to accept either setting.
 */
export function matchTarget(image: string, device: string): TargetMatch {
  const verdict = judge(image, device);
  if (typeof verdict === "number") return { runs: true, rank: verdict };
  return { runs: false, reason: escapeText(`code for ${image} does not run on ${device}${verdict}`) };
}

/** The candidate that best suits a device: exact before generic or older, and the first among equals. */
export function bestMatch<Candidate extends { readonly target: string }>(
  candidates: Iterable<Candidate>,
  device: string,
): Candidate | undefined {
  let best: { candidate: Candidate; rank: number } | undefined;
  for (const candidate of candidates) {
    const match = matchTarget(candidate.target, device);
    if (match.runs && (!best || match.rank > best.rank)) best = { candidate, rank: match.rank };
  }
  return best?.candidate;
}
