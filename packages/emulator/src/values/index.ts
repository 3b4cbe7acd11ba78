export { Double, Float, Floating } from "./float.ts";
export { hostFunction, hostFunctions } from "./host.ts";
export { Bool, Int } from "./int.ts";
export { Long } from "./long.ts";
export { Scalar, type ScalarLike } from "./scalar.ts";
