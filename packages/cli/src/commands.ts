export interface Command {
  readonly summary: string;
  /** Whether it runs a GPU program in this process, and prints only through that. */
  readonly runsProgram?: boolean;
  /** Imported only when chosen, to keep start-up short. `main` returns the exit status. */
  load(): Promise<{ main(args: string[]): Promise<number> }>;
}

export const COMMANDS: ReadonlyMap<string, Command> = new Map(
  Object.entries<Command>({
    load: { summary: "Run a GPU program", runsProgram: true, load: () => import("./commands/load/index.ts") },
    devices: { summary: "List what can run programs", load: () => import("./commands/devices.ts") },
    help: { summary: "Show this list, or a command's help", load: async () => ({ main: help }) },
  }),
);

async function help([name]: string[]): Promise<number> {
  const command = name === "help" ? undefined : COMMANDS.get(name ?? "");
  if (command) return (await command.load()).main(["--help"]);
  const list = [...COMMANDS].map(([word, { summary }]) => `  ${word.padEnd(9)}${summary}`);
  process.stdout.write(`Runs C and C++ programs on a GPU as if they were host programs.

Usage: gpu COMMAND [arguments]
       gpu [flags] IMAGE [arguments]     the same as gpu load

${list.join("\n")}

Example:
  gpu --blocks 2 --threads 32 ./hello
`);
  return 0;
}
