/** C0 and C1 controls, line separators, and the marks that hide or reorder the text around them. */
const UNPRINTABLE = /[^ -~\u00a0-\u061b\u061d-\u200a\u2010-\u2027\u202f-\u205f\u2070-\ufefe\uff00-\uffff]/g;

/** Makes text from a file safe to print on one line of a terminal: ESC becomes `\x1b`, and so on. */
export function escapeText(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0);
    const digits = code.toString(16);
    return code < 0x100 ? `\\x${digits.padStart(2, "0")}` : `\\u${digits.padStart(4, "0")}`;
  });
}
