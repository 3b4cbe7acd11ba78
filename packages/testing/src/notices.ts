/** Who hears of what is no error. */
export interface NoticeOptions {
  /** Hears of what is passed over, such as a dangling link or an unknown key. The default is a process warning. */
  readonly onNotice?: ((message: string) => void) | undefined;
}

export function noticesTo({ onNotice }: NoticeOptions): (message: string) => void {
  return onNotice ?? ((message) => process.emitWarning(message));
}
