import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { LoaderError } from "@gpu/loader";
import { withRealPipes } from "@gpu/rpc/node";
import type { Test } from "../test.ts";
import type { Measurements } from "./measurements.ts";
import type { Reply, Request } from "./messages.ts";
import type { OutputLog } from "./output-log.ts";
import { afterSeconds, closePipes, DETACHED, killGroup, readWaitingOutput } from "./processes.ts";
import { type Attempt, ERROR_STATUS, noProcessError, type Runner, TIMEOUT_STATUS } from "./runner.ts";

/** A worker reports its own timeouts, with more to say. It gets this much longer, for its start-up, before it is killed. */
const GRACE_SECONDS = 15;

const workerUrl = new URL("./test-worker.js", import.meta.url);

/** Runs tests in a child process that keeps a device open, and replaces the child when a test spoils it. */
export class WarmRunner implements Runner {
  readonly name: string;
  readonly kind: string;
  readonly #measurements: Measurements;
  #worker: ChildProcess | undefined;

  /** `device` is spelt as for `--device`. */
  constructor(device: string, kind: string, measurements: Measurements) {
    this.#measurements = measurements;
    this.name = device;
    this.kind = kind;
  }

  async run(test: Test, timeoutSeconds: number, output: OutputLog): Promise<Attempt> {
    this.#worker ??= this.#start();
    const worker = this.#worker;
    // Node gives the reason why a child did not start in an event.
    if (worker.pid === undefined) throw noProcessError((await once(worker, "error"))[0]);
    const reply = await ask(worker, { test, timeoutSeconds, measure: this.#measurements.wanted }, output);
    if (reply.type === "no-device") throw new LoaderError(reply.code, reply.message);
    if (reply.measured) this.#measurements.add(reply.measured);
    if (!reply.reusable) await this.stop();
    return reply.attempt;
  }

  async stop(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    if (!worker) return;
    const isRunning = worker.pid !== undefined && worker.exitCode === null && worker.signalCode === null;
    killGroup(worker);
    // The worker's waves may run on the GPU until the process has exited.
    if (isRunning) await once(worker, "exit");
  }

  #start(): ChildProcess {
    const worker = withRealPipes(["ignore", "pipe", "pipe", "ipc"], (stdio) =>
      fork(workerUrl, [this.name], { execArgv: [], serialization: "advanced", stdio, ...DETACHED }),
    );
    worker.on("exit", () => {
      killGroup(worker);
      void readWaitingOutput().then(() => closePipes(worker));
      if (this.#worker === worker) this.#worker = undefined;
    });
    return worker;
  }
}

type Answer = Exclude<Reply, { type: "output" }>;

async function ask(worker: ChildProcess, request: Request, output: OutputLog): Promise<Answer> {
  let answer: (reply: Answer) => void = () => {};
  const answered = new Promise<Answer>((resolve) => {
    answer = resolve;
  });
  const giveUp = (attempt: Attempt) => answer({ type: "done", attempt, reusable: false });
  const fail = (message: string) => giveUp({ status: ERROR_STATUS, problem: "error", message });

  const listeners = [
    [
      worker,
      "message",
      (reply: Reply) => (reply.type === "output" ? output.append(reply.bytes) : answer(reply)),
    ],
    [worker, "error", (error: Error) => fail(`the test's process failed: ${error.message}`)],
    [
      worker,
      "close",
      () => fail(`the test's process ended with ${worker.signalCode ?? `status ${worker.exitCode}`}`),
    ],
    // Drivers write their complaints to the descriptors, and a test may open /dev/stderr.
    [worker.stdout, "data", output.append],
    [worker.stderr, "data", output.append],
  ] as const;
  using _timer = afterSeconds(request.timeoutSeconds + GRACE_SECONDS, () => {
    const message = `timed out after ${request.timeoutSeconds} s, and its process no longer answered`;
    giveUp({ status: TIMEOUT_STATUS, problem: "timeout", message });
  });
  for (const [emitter, event, listener] of listeners) emitter?.on(event, listener);
  try {
    // If the channel has closed, the `close` event will say why.
    worker.send(request, () => {});
    const reply = await answered;
    await readWaitingOutput();
    return reply;
  } finally {
    for (const [emitter, event, listener] of listeners) emitter?.off(event, listener);
  }
}
