// Prints the error that creating a queue gives when the driver refuses it.
import { Runtime } from "@gpu/hsa-ffi";
import { failNext } from "../../dist/index.js";

const runtime = new Runtime();
const gpu = runtime.agents.find(({ type }) => type === "gpu");
// The runtime makes a queue of its own along with the first.
runtime.createQueue(gpu, 64)[Symbol.dispose]();
failNext("CREATE_QUEUE");
try {
  runtime.createQueue(gpu, 64);
} catch (error) {
  console.log(error.message);
}
