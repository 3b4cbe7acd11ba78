import { describe } from "vitest";
import { realGpus } from "../../loader/test/hardware.ts";
import { isolationContract } from "./isolation.ts";

describe.each(await realGpus())("$device", ({ device, imagePath }) => {
  isolationContract(device, imagePath);
});
