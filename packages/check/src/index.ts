export { Checker } from "./checker.ts";
export * from "./formats/index.ts";
export * from "./report/index.ts";
