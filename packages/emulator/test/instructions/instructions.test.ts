import "./all.ts";
import { runChecks } from "./checks.ts";
import { machineRunner } from "./runner.ts";

runChecks(machineRunner());
