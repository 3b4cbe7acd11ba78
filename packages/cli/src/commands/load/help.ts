import manifest from "../../../package.json" with { type: "json" };

export const VERSION = `gpu ${manifest.version}\n`;

export const HELP = `Usage: gpu [load] [flags] IMAGE [arguments]

Runs a program built with LLVM's GPU libc. All that follows IMAGE goes to the program; "-" reads it from stdin.
A HIP or OpenMP program in place of IMAGE runs on an AMD GPU if there is one for it, and otherwise as in gpu exec.

Where and how wide
  --device NAME[:N]        cuda, hsa or emulator; the default is $GPU_DEVICE, or else what suits the image
  --threads[-x|-y|-z] N    threads in each block (1)
  --blocks[-x|-y|-z] N     blocks (1)
  --shared-bytes BYTES     dynamic shared memory (LDS) for each block (0)

Limits
  --timeout SECONDS        end the program after this long, with status 124
  --stack-size BYTES       stack for each thread, such as 64K
  --heap-size BYTES        the most that malloc may hand out, such as 1G
  --env NAME[=VALUE]       set a variable, or pass ours into the sandbox; repeatable
  --sandbox DIR            no files outside DIR, no system(), no inherited environment
  --slots N                how many gpu processes may use a real GPU at once (4; 0 for no limit)
  --no-parallelism         the same as --slots 1

On the emulator
  --workers N              threads that run blocks (one for each core)
  --seed N                 run repeatably, with an order of waves drawn from N; implies --device emulator

Checks, which imply --device emulator
  --check[=LIST]           report mistakes: bounds, races, uninitialised, barriers, waits (all), strict-races
  --suppressions FILE      silence the findings that its rules match; repeatable
  --json FILE              write the findings as JSON
  --sarif FILE             write them as SARIF
  --coverage FILE          write how many threads ran each line, for genhtml; needs an image built with -g
  --profile FILE           write instruction counts for speedscope, and print the hottest lines

Kernels in place of main
  --kernel NAME            launch this kernel, by its symbol or as gpu inspect names it; repeatable
  --arg VALUE              its next argument: i32:5, f32:0.5 (also i8 to u64, f16, bf16, f64), null,
                           in:FILE, inout:FILE, out:FILE:BYTES, struct:FILE, local:BYTES

Reports
  --print-resource-usage   each kernel's registers, shared memory and stack
  --stats                  host calls, bytes copied and peak memory
  --leak-check             what the program never freed
  --trace FILE             a Chrome trace, for Perfetto

Exit status: the program's; 66 findings in place of 0; 124 timeout or deadlock; 125 our own error; 132 trap;
134 abort; 139 memory fault; 130 interrupted; 141 output pipe closed; 143 terminated.

Example:
  gpu load --blocks 2 --threads 32 --timeout 10 ./hello world
`;
