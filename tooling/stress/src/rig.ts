import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Random } from "@gpu-tooling/differential";
import { Child, type ChildOptions } from "./child.ts";
import type { Options } from "./options.ts";
import type { Target } from "./target.ts";

const GPU = fileURLToPath(import.meta.resolve("@gpu/cli/dist/gpu.js"));

/** Cases by name. Each gets a rig of its own, and throws if it fails. */
export type Cases = Readonly<Record<string, (rig: Rig) => Promise<void>>>;

/** A folder and some processes, for one scenario or one case. Disposing ends those that are left. */
export class Rig implements Disposable {
  readonly target: Target;
  readonly options: Options;
  readonly folder: string;
  readonly failures: string[] = [];
  /** What a case's name leaves unsaid. It is shown if the case fails. */
  note = "";

  readonly #deadline: number;
  readonly #cleanUps: (() => void)[] = [];
  readonly #timer: NodeJS.Timeout;
  readonly #onSignal = () => {
    this[Symbol.dispose]();
    setImmediate(() => process.exit(130));
  };

  constructor(
    target: Target,
    options: Options,
    folder: string,
    deadline = Date.now() + options.limit * 1000,
  ) {
    this.target = target;
    this.options = options;
    this.folder = folder;
    this.#deadline = deadline;
    mkdirSync(folder, { recursive: true });
    this.#timer = setTimeout(() => {
      this.failures.push(`stopped at the limit of ${options.limit} s`);
      this[Symbol.dispose]();
    }, this.timeLeftMs);
    process.setMaxListeners(0).on("SIGINT", this.#onSignal).on("SIGTERM", this.#onSignal);
  }

  get timeLeftMs(): number {
    return this.#deadline - Date.now();
  }

  /** How long a process may outlive its signal or its timeout, on a machine that is busy with the other cases. */
  get promptlyMs(): number {
    return (this.options.patience * 1000) / 3;
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  defer(cleanUp: () => void): void {
    this.#cleanUps.push(cleanUp);
  }

  start(command: readonly string[], options: ChildOptions = {}): Child {
    // A process that is killed leaves its temporary files behind.
    const env = { ...process.env, TMPDIR: this.folder, ...this.target.env, ...options.env };
    const all = { cwd: this.folder, ...options, env };
    const child = new Child(command, all, this.options.patience * 1000);
    this.defer(() => child.kill());
    return child;
  }

  node(args: readonly string[], options?: ChildOptions): Child {
    return this.start([process.execPath, ...args], options);
  }

  /** Starts one of the scripts in `subjects/`, which takes the target and `input` as JSON. */
  subject(name: string, input: object, nodeFlags: readonly string[] = []): Child {
    const script = fileURLToPath(new URL(`subjects/${name}.js`, import.meta.url));
    return this.node([...nodeFlags, script, JSON.stringify({ target: this.target, ...input })]);
  }

  gpu(command: string, args: readonly string[], options?: ChildOptions): Child {
    const device = command === "load" || command === "test" ? ["--device", this.target.device] : [];
    return this.node([GPU, command, ...device, ...args], options);
  }

  /** It skips the queue for the GPU, so that cases do not wait for each other. A later `--slots` overrides that. */
  load(args: readonly string[], options?: ChildOptions): Child {
    return this.gpu("load", ["--slots", "0", ...args], options);
  }

  /** Makes a case of each pair of a row and a column, and draws as many of them as `--variants` asks for. */
  variants<Row, Column>(
    rows: Readonly<Record<string, Row>>,
    columns: Readonly<Record<string, Column>>,
    check: (rig: Rig, row: Row, column: Column) => Promise<void>,
  ): Cases {
    const all = Object.entries(rows).flatMap(([rowName, row]) =>
      Object.entries(columns).map(([name, column]) => [
        `${rowName} ${name}`,
        (rig: Rig) => check(rig, row, column),
      ]),
    );
    const random = new Random(this.options.seed);
    while (all.length > this.options.variants) all.splice(random.below(all.length), 1);
    return Object.fromEntries(all);
  }

  /** Runs the cases, some at a time, and carries on after a failure. Returns how many passed, in words. */
  async each(cases: Cases, jobs = this.options.jobs): Promise<string> {
    const all = Object.entries(cases);
    const queue = all.entries();
    let passed = 0;
    const work = async () => {
      for (const [index, [name, body]] of queue) {
        if (this.timeLeftMs <= 0) return;
        const folder = this.path(`${index}-${name.replace(/\W+/g, "-")}`);
        using rig = new Rig(this.target, this.options, folder, this.#deadline);
        await body(rig).then(
          () => passed++,
          (error: Error) => this.failures.push(`${name}${rig.note && ` (${rig.note})`}: ${error.message}`),
        );
      }
    };
    await Promise.all(Array.from({ length: jobs }, work));
    return `${passed} of ${all.length} cases`;
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    process.off("SIGINT", this.#onSignal).off("SIGTERM", this.#onSignal);
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
  }
}
