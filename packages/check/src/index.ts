export { Checker } from "./checker.ts";
export * from "./report/index.ts";
