// The command's own errors and messages.
import { getSystemErrorMap } from "node:util";
import { CodeObjectError, escapeText } from "@gpu/codeobject";
import { withFlagNames } from "@gpu/testing/flags";
import { stderr } from "./output/streams.ts";

/** Keeps our own failures apart from a program's, as `env` and `timeout` do. */
export const OWN_ERROR_STATUS = 125;

/** A mistake on the command line. */
export class UsageError extends Error {
  override readonly name = "UsageError";
  readonly code = "USAGE";
}

/** A problem with one file, which the message names. */
export class FileError extends Error {
  override readonly name = "FileError";
  readonly code = "BAD_FILE";

  constructor(path: string, problem: string) {
    super(escapeText(`${path}: ${problem}`));
  }
}

/** The errors whose message says enough. They go by name, since importing their classes would load every package. */
const OWN_ERRORS = new Set([
  "CheckError",
  "CodeObjectError",
  "CudaError",
  "CudaLibraryError",
  "EmulatorError",
  "FileError",
  "HsaError",
  "LoaderError",
  "RpcError",
  "TestingError",
  "ToolchainError",
  "UsageError",
  "VirtualHsaError",
]);

/** The system's words for a failed call, such as "permission denied". Any other error has none. */
export function systemProblem(error: unknown): string | undefined {
  const { errno = 0, syscall, code } = Object(error) as NodeJS.ErrnoException;
  if (syscall === "uv_cwd" && code === "ENOENT") return "the working folder no longer exists";
  return syscall && (getSystemErrorMap().get(errno)?.[1] ?? code);
}

/** Puts the file's name on an error that was to be expected. Any other is returned as it is. */
export function blame(path: string, error: unknown): unknown {
  const problem = error instanceof CodeObjectError ? error.message : systemProblem(error);
  return problem ? new FileError(path, problem) : error;
}

/** One message of our own, on stderr. */
export function report(message: string): void {
  stderr.write(`gpu: ${message}\n`);
}

export function reportError(error: unknown): void {
  report(describeError(error));
}

/** An error that was not foreseen is a bug, and comes with its stack. */
export function describeError(error: unknown): string {
  const { name, code, message, stack, path, syscall } = Object(error) as NodeJS.ErrnoException;
  if (OWN_ERRORS.has(name)) return withFlagNames(message);
  if (`${code}`.startsWith("ERR_PARSE_ARGS_")) return `${escapeText(describeBadFlag(message))}; see --help`;
  const problem = systemProblem(error);
  if (!problem) return stack ?? String(error);
  return syscall === "uv_cwd" ? problem : escapeText(`${path ?? syscall}: ${problem}`);
}

/** Puts a message of parseArgs in the words of the other commands. Its later sentences are advice that does not fit. */
function describeBadFlag(message: string): string {
  const [first = ""] = message.split(/\.\s/);
  return first
    .replace(/^Unknown option '(.*)'$/s, 'unknown flag "$1"')
    .replace(/^Option '(?:-\w, )?(\S+?)(?: <value>)?' argument (missing|is ambiguous)$/, "$1 needs a value");
}
