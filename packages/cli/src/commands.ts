import { print } from "./output/streams.ts";

export interface Command {
  readonly summary: string;
  /** Whether its last arguments go to a program, which takes any bytes. */
  readonly hasProgramArguments?: boolean;
  /** Whether it came after the first release, in which a GPU program of its name in the working folder ran. */
  readonly yieldsToImage?: boolean;
  /** Imported only when chosen, to keep start-up short. `main` returns the exit status. */
  load(): Promise<{ main(args: string[]): Promise<number> }>;
}

export const COMMANDS: ReadonlyMap<string, Command> = new Map(
  Object.entries<Command>({
    load: {
      summary: "Run a GPU program",
      hasProgramArguments: true,
      load: () => import("./commands/load/index.ts"),
    },
    run: {
      summary: "Compile C, C++, HIP, CUDA, OpenCL or OpenMP, and run it",
      hasProgramArguments: true,
      load: () => import("./commands/run/index.ts"),
    },
    exec: {
      summary: "Run a HIP or OpenMP program on the emulator",
      hasProgramArguments: true,
      yieldsToImage: true,
      load: () => import("./commands/exec/index.ts"),
    },
    cc: { summary: "Compile and link for a GPU", load: () => import("./commands/cc/index.ts") },
    ar: {
      summary: "Make a static library of what gpu cc compiled",
      yieldsToImage: true,
      load: () => import("./commands/ar.ts"),
    },
    test: { summary: "Run many programs as tests", load: () => import("./commands/test/index.ts") },
    inspect: { summary: "List the kernels in a binary", load: () => import("./commands/inspect/index.ts") },
    extract: { summary: "Write out the images in a binary", load: () => import("./commands/extract.ts") },
    diff: { summary: "Compare the kernels of two builds", load: () => import("./commands/diff/index.ts") },
    devices: { summary: "List what can run programs", load: () => import("./commands/devices.ts") },
    doctor: {
      summary: "Check this machine, and say what to mend",
      load: () => import("./commands/doctor/index.ts"),
    },
    demo: {
      summary: "Run an example on the emulator",
      load: () => import("./commands/demo.ts"),
    },
    help: { summary: "Show this list, or a command's help", load: async () => ({ main: help }) },
  }),
);

async function help([name]: string[]): Promise<number> {
  const command = name === "help" ? undefined : COMMANDS.get(name ?? "");
  if (command) return (await command.load()).main(["--help"]);
  const list = [...COMMANDS].map(([word, { summary }]) => `  ${word.padEnd(9)}${summary}`);
  await print(`Runs C and C++ programs on a GPU as if they were host programs.

Usage: gpu COMMAND [arguments]
       gpu [flags] IMAGE [arguments]     the same as gpu load

${list.join("\n")}

Example:
  gpu --blocks 2 --threads 32 ./hello
`);
  return 0;
}
