import { escapeText } from "@gpu/codeobject";
import { demangle } from "@gpu/codeobject/demangle";
import { UsageError } from "../report.ts";

export const TARGET_OPTION = { target: { type: "string", multiple: true } } as const;
export const KERNEL_OPTION = { kernel: { type: "string", multiple: true } } as const;

export const TARGET_HELP =
  "--target NAME      only this target, such as gfx90a, gfx90a:xnack+, sm_90 or 'gfx11*'; repeatable";
export const KERNEL_HELP =
  "--kernel TEXT      only kernels whose name has this text; * is a wildcard; repeatable";

/** Whether `text` is `pattern`, in which `*` stands for anything. */
function fits(text: string, pattern: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.slice(at).endsWith(last);
}

/** What `--target` and `--kernel` let through. It remembers enough to explain why nothing got through. */
export class Selection {
  readonly #targets: readonly string[];
  readonly #kernels: readonly string[];
  readonly #seenTargets = new Set<string>();
  #matchedTarget = false;
  #matchedKernel = false;

  constructor({
    target = [],
    kernel = [],
  }: { target?: string[] | undefined; kernel?: string[] | undefined }) {
    this.#targets = target.flatMap((list) => list.split(","));
    this.#kernels = kernel;
  }

  /** Code for an unknown target may be for the one that was asked for, so it is never hidden. */
  hasTarget(target: string | null | undefined): boolean {
    if (target) this.#seenTargets.add(target);
    const spellings = target ? [target, target.replace(/:.*|(?<=^sm_\d+)[af]$/s, "")] : [];
    const wanted =
      !target ||
      this.#targets.length === 0 ||
      this.#targets.some((pattern) => spellings.some((spelling) => fits(spelling, pattern)));
    this.#matchedTarget ||= wanted;
    return wanted;
  }

  /** The image with only the wanted kernels, or nothing if it is known to have none of them. */
  narrow<Image extends { readonly kernels: readonly { readonly name: string }[] | null }>(
    image: Image,
  ): Image | undefined {
    if (this.#kernels.length === 0) return image;
    const kernels = image.kernels?.filter(({ name }) => this.#hasKernel(name)) ?? null;
    if (kernels?.length === 0) return undefined;
    this.#matchedKernel = true;
    return { ...image, kernels };
  }

  /** A mistyped filter must not look like a clean result. */
  assertMatched(): void {
    if (this.#seenTargets.size === 0) return;
    if (!this.#matchedTarget) {
      const choices = [...this.#seenTargets].join(", ");
      throw new UsageError(escapeText(`no image is for ${this.#targets.join(" or ")}; there are ${choices}`));
    }
    if (this.#kernels.length > 0 && !this.#matchedKernel) {
      throw new UsageError(escapeText(`no kernel's name has ${this.#kernels.join(" or ")}`));
    }
  }

  #hasKernel(name: string): boolean {
    const spellings = [name, demangle(name)];
    return this.#kernels.some((text) => spellings.some((spelling) => fits(spelling, `*${text}*`)));
  }
}
