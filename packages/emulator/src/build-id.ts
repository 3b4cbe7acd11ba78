/**
 * A hash of the built package, which `stamp.js` writes here after the compiler has run. Translations that are kept on
 * disk are filed under it. Code that has no stamp keeps none.
 */
export const BUILD_ID: string | undefined = undefined;
