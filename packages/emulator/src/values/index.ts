export { Double, Float, Floating } from "./float.ts";
export { hostFunction } from "./host.ts";
export { Bool, Int, type IntLike, type Lanes } from "./int.ts";
export { Long, type LongLike } from "./long.ts";
export { Scalar, type ScalarLike } from "./scalar.ts";
