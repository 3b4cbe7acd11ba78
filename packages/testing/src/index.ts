/// <reference types="node" preserve="true" />
export { TestingError, type TestingErrorCode } from "./errors.ts";
export { findTests } from "./find-tests.ts";
export { toJUnit } from "./junit.ts";
export { MANIFEST_NAME, readManifest } from "./manifest.ts";
export type { NoticeOptions } from "./notices.ts";
export { type RunTestsOptions, runTests, shard } from "./run-tests.ts";
export type { Report, Test, TestResult } from "./test.ts";
