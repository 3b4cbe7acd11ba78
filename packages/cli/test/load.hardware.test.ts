import { describe } from "vitest";
import { realGpus } from "../../loader/test/hardware.ts";
import { loadContract } from "./load-contract.ts";

describe.each(await realGpus())("$device", ({ device, imagePath }) => loadContract(device, imagePath));
