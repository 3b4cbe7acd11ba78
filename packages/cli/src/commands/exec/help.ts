export const HELP = `Usage: gpu exec [flags] COMMAND [arguments]

Runs an unmodified HIP, OpenMP or OpenACC program on the emulator. COMMAND may also be a shell or a test driver:
each process that it starts gets a GPU of its own, whose target suits that process's code.

The GPU
  --arch GPU            such as gfx1100 or gfx90a:xnack+, in place of the target that the program holds
  --gpus N              how many GPUs each process sees (1)
  --slack               round allocations up to whole pages, as hardware does; by default bounds are exact
  --workers N           threads that run blocks (one for each core)
  --seed N              run each kernel repeatably, with an order of waves drawn from N

The command
  --timeout SECONDS     end it after this long, with status 124
  --env NAME=VALUE      set a variable; repeatable

Checks
  --check[=LIST]        report mistakes: bounds, races, uninitialised, barriers, waits (all), strict-races
  --suppressions FILE   silence the findings that its rules match; repeatable
  --json FILE           write the findings as JSON
  --sarif FILE          write them as SARIF

Reports
  --coverage FILE       the kernels' lines that ran, as lcov
  --profile FILE        their instructions by call stack, for speedscope
  --stats               each process's kernels, copies and peak memory
  --leak-check          the GPU memory that each process never freed
  --trace FILE          a Chrome trace, for Perfetto

Exit status: the command's; 66 findings in place of 0; 124 timeout; 125 our own error; 132 trap;
134 failed assert; 139 memory fault.

Example:
  gpu exec ./app
  gpu exec --timeout 600 ctest -j 4
`;
