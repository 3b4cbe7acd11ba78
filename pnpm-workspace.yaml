packages:
  - packages/*
  - tooling/*
  - examples

# esbuild and koffi ship their binaries in platform packages, so their install scripts have nothing to do.
# Our own `prepare` is for an install from git, and would start pnpm again.
ignoreScripts: true
