export type { Ptx } from "../cuda/ptx.ts";
export type { Found } from "./found.ts";
export { loadableImages } from "./loadable.ts";
export type { OpaqueFormat } from "./part.ts";
export { findImages } from "./search.ts";
