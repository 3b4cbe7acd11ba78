export { Checker } from "./checker.ts";
export * from "./formats/index.ts";
export type { CheckedHeap, HeapSource } from "./heap/checked-heap.ts";
export * from "./report/index.ts";
