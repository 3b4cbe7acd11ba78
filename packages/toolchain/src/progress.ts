/** What a long task is doing now. */
export interface Progress {
  /** What is being done, such as `Compiling the libc`. */
  readonly step: string;
  /** Present when the step's work can be counted. */
  readonly count?: { readonly done: number; readonly total: number };
}

/** The options of everything that may take minutes. */
export interface TaskOptions {
  /** Hears each step of a long task. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  readonly signal?: AbortSignal | undefined;
}
