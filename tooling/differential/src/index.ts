export { type Case, caseOf, describeCase } from "./cases.ts";
export { check, type Verdict } from "./check.ts";
export { Random } from "./random.ts";
