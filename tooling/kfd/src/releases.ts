/** The releases of ROCr that the tests run on, and how they differ. Tests read these facts, and never a release's name. */

export interface Release {
  /** `.ci/setup.d/rocr.sh` installs the `conformance` releases, and `tooling/recent` fetches the others. */
  readonly tier: "conformance" | "recent";
  readonly library: string;
  /** Libraries that have to be loaded before Node's own. */
  readonly preload: readonly string[];
  /** The version in the library's file name. */
  readonly libraryVersion: string;
  /** The processors that it knows, of those that the emulator runs. */
  readonly processors: readonly string[];
  readonly newestCodeObjectVersion: number;
  readonly knowsGenericTargets: boolean;
  readonly tellsClockFrequency: boolean;
  readonly tellsAvailableMemory: boolean;
  readonly hasCopyEngineStatus: boolean;
  /** When an allocation fails, it takes scratch memory back from the queues of a GPU whose firmware allows that. */
  readonly reclaimsScratch: boolean;
  /** Whether a trap makes it write a GPU core file, where the process's limit allows one. */
  readonly dumpsCore: "never" | "always" | "unless disabled";
  /**
   * A bug: when the driver refuses a queue, `GpuAgent::QueueCreate` releases scratch memory that it never acquired,
   * and fails the assertion in `ReleaseQueueMainScratch`. No caller can avoid it.
   */
  readonly abortsOnRefusedQueue: boolean;
  /** A bug: it leaks a signal of its own once any queue has been made, and Debian's build says so at shutdown. */
  readonly shutdownWarning?: RegExp;
}

const DEBIAN_LIBRARY = "usr/lib/x86_64-linux-gnu/libhsa-runtime64.so.1";
const recentLibrary = (bundle: string) =>
  `${process.env.GPU_RECENT ?? "$GPU_RECENT"}/${bundle}/${DEBIAN_LIBRARY}`;

const ROCR_5_2: Release = {
  tier: "conformance",
  library: `/${DEBIAN_LIBRARY}`,
  preload: [],
  libraryVersion: "1.5.0",
  processors: ["gfx1030", "gfx90a"],
  newestCodeObjectVersion: 5,
  knowsGenericTargets: false,
  tellsClockFrequency: false,
  tellsAvailableMemory: false,
  hasCopyEngineStatus: false,
  reclaimsScratch: false,
  dumpsCore: "never",
  abortsOnRefusedQueue: false,
};

const ROCR_6_3: Release = {
  ...ROCR_5_2,
  library: "/opt/rocr-6.3.3/lib/libhsa-runtime64.so.1",
  // The system's libstdc++ is too old for this build.
  preload: ["/opt/rocr-6.3.3/lib/libstdc++.so.6"],
  libraryVersion: "1.14.0",
  processors: [...ROCR_5_2.processors, "gfx942", "gfx1100", "gfx1201"],
  newestCodeObjectVersion: 6,
  tellsClockFrequency: true,
  tellsAvailableMemory: true,
  hasCopyEngineStatus: true,
  dumpsCore: "always",
};

const ROCR_6_4: Release = {
  ...ROCR_6_3,
  tier: "recent",
  library: recentLibrary("rocr-6.4.3"),
  preload: [],
  libraryVersion: "1.15.0",
  knowsGenericTargets: true,
  reclaimsScratch: true,
};

const ROCR_7_2: Release = {
  ...ROCR_6_4,
  library: recentLibrary("rocr-7.2.4"),
  libraryVersion: "1.18.0",
  dumpsCore: "unless disabled",
  abortsOnRefusedQueue: true,
  shutdownWarning: /^Warning: Resource leak detected by SharedSignalPool, \d+ Signals leaked\.$/,
};

export const RUNTIMES = { "5.2.3": ROCR_5_2, "6.3.3": ROCR_6_3, "6.4.3": ROCR_6_4, "7.2.4": ROCR_7_2 };

export type ReleaseName = keyof typeof RUNTIMES;
