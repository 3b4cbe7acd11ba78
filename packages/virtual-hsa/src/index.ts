export type * from "./records.ts";
export type { RuntimeSettings } from "./settings.ts";
