/** What the check needs to know of a kernel's conventions. */

import { CodeProperties, DescriptorLayout, extract } from "@gpu/codeobject/launch";
import type { DispatchState, LoadedImage } from "@gpu/emulator";

/** Where a kernel reaches its stack through a buffer, the stack pointer counts the bytes of all lanes. */
export function stackPointerScale({ view, descriptor, waveSize }: DispatchState): number {
  const properties = view(descriptor + DescriptorLayout.KERNEL_CODE_PROPERTIES, 1)?.[0] ?? 0;
  return extract(properties, CodeProperties.ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER) ? waveSize : 1;
}

/** The address of the buffer through which a HIP kernel calls the host, as its `printf` does. */
export function hostcallBufferOf(dispatch: DispatchState, images: Iterable<LoadedImage>): number | undefined {
  for (const { image, base } of images) {
    const kernel = image.kernels.find(
      ({ descriptor }) => base + Number(descriptor.address) === dispatch.descriptor,
    );
    const argument = kernel?.arguments.find(({ kind }) => kind === "hidden_hostcall_buffer");
    const pointer = argument && dispatch.view(dispatch.argumentsAt + argument.offset, 8);
    if (pointer) return Number(new DataView(pointer.buffer, pointer.byteOffset).getBigUint64(0, true));
  }
  return undefined;
}
