packages:
  - packages/*
  - tooling/*
  - examples

# Both ship their binaries in platform packages, so their install scripts have nothing to do.
ignoredBuiltDependencies:
  - esbuild
  - koffi
