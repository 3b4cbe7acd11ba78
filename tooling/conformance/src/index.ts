export { buildPeer, driverStub } from "./peers.ts";
export { buildSuite, exportSuite, type SuiteId, suiteFolder } from "./suite.ts";
