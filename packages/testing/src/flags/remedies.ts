const FLAGS_OF_OPTIONS = new Map(
  Object.entries({
    arch: "--arch",
    blocks: "--blocks",
    check: "--check",
    device: "--device",
    gpus: "--gpus",
    heapSize: "--heap-size",
    kernels: "--kernel",
    sandbox: "--sandbox",
    seed: "--seed",
    sharedBytes: "--shared-bytes",
    slack: "--slack",
    slots: "--slots",
    stackSize: "--stack-size",
    threads: "--threads",
    timeoutMs: "--timeout",
    workers: "--workers",
  }),
);

/** The loader's messages name its options, in backticks. This names the flags that set them instead. */
export function withFlagNames(message: string): string {
  return message.replace(/`(\w+)`/g, (quoted, option: string) => FLAGS_OF_OPTIONS.get(option) ?? quoted);
}
