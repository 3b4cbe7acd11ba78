// Runs the server of `gpu exec`, and saves its bytecode. The library that starts a server gives Node no flags.
require("./record-bytecode.cjs");
require("./dist/hsa-server-worker.js");
