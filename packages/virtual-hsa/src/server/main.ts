/** A server's life, from the library's `hsa_init` to the end of the program. */

import { closeSync, existsSync, readFileSync, writeSync } from "node:fs";
import type { Checker } from "@gpu/check";
import { CheckError } from "@gpu/check/report";
import { EmulatorError } from "@gpu/emulator";
import { translationsFolder } from "@gpu/toolchain/cache-folder";
import { VirtualHsaError } from "../error.ts";
import * as hsa from "../generated/constants.ts";
import { chooseTarget } from "../launch/target.ts";
import { type RuntimeSettings, Variable } from "../settings.ts";
import { checkerFor, recordOf } from "./checks.ts";
import { Journal, type JournalOutput, now } from "./journal.ts";
import { receiveCall, sendReply } from "./link/call-socket.ts";
import { connectTo, exitNow } from "./link/linux.ts";
import { Orders } from "./link/orders.ts";
import { Descriptor } from "./link/protocol.ts";
import { send } from "./link/stream.ts";
import { serve } from "./loop.ts";
import { backWithMemfd } from "./memory/memfd.ts";
import { ExitStatus } from "./queues/failures.ts";
import { Runtime } from "./runtime.ts";

function say(message: string): void {
  try {
    writeSync(Descriptor.stderr, `gpu: ${message}\n`);
  } catch {
    // The program's stderr may be closed or full. The launcher has the message too.
  }
}

function describe(error: unknown): string {
  const isExpected =
    error instanceof VirtualHsaError || error instanceof EmulatorError || error instanceof CheckError;
  return isExpected ? error.message : `internal error: ${error instanceof Error ? error.stack : error}`;
}

/** Serves the process `pid`, and never returns. */
export async function main(pid: number, programMemoryModule: string): Promise<never> {
  const settings: RuntimeSettings = JSON.parse(process.env[Variable.settings] ?? "{}");
  const launcher = settings.reportSocket === undefined ? undefined : connectTo(settings.reportSocket);
  const output: JournalOutput = {
    say,
    record: (record) => launcher !== undefined && send(launcher, Buffer.from(`${JSON.stringify(record)}\n`)),
  };
  const journal = new Journal(output, settings.trace === true);
  const orders = new Orders();
  let checker: Checker | undefined;

  try {
    const { target, warnings } = await chooseTarget(pid, settings.arch);
    const command = readFileSync(`/proc/${pid}/comm`, "utf8").trimEnd();
    output.record({ type: "start", pid, command, target, time: now() });
    for (const warning of warnings) journal.notice(warning);

    checker = await checkerFor(settings);
    const runtime = new Runtime(settings, {
      target,
      hasUnifiedMemory: target.includes("xnack+") || process.env.HSA_XNACK === "1",
      journal,
      orders,
      createProbes: checker?.createProbes,
      backHeap: backWithMemfd,
      programMemoryModule,
      cacheDirectory: translationsFolder(),
    });
    if ((await serve(runtime, launcher, settings.timeout)) === "launcher") process.kill(pid, "SIGKILL");
    // Whoever reads the program's stderr waits for this copy of it too.
    closeSync(Descriptor.stderr);
    const end = runtime.close();
    if (checker) output.record(await recordOf(checker));
    output.record(end);
    // The launcher need not wait while the system takes this process's memory back.
    if (launcher !== undefined) closeSync(launcher);
    return exitNow(0);
  } catch (error) {
    if (checker) await recordOf(checker).then(output.record, () => {});
    // It is no error that the program has been killed while we read about it.
    if (existsSync(`/proc/${pid}/exe`)) journal.notice(describe(error));
    return giveUp(orders);
  }
}

/** Ends the program with our own status, whether or not its `hsa_init` has returned. */
function giveUp(orders: Orders): never {
  orders.end(ExitStatus.internal);
  for (let call = receiveCall(); call; call = receiveCall())
    if (call.name === "connect") sendReply(hsa.HSA_STATUS_ERROR);
  return exitNow(ExitStatus.internal);
}
