/** Leaves out of each tarball's manifest what only the workspace needs. */
function beforePacking({ scripts, devDependencies, ...manifest }) {
  if (manifest.name !== "@gpu/cli") return manifest;
  // The command bundles these. It lists them, at exact versions, so that a release of one releases the command too.
  const installed = Object.entries(manifest.dependencies).filter(([name]) => !name.startsWith("@gpu/"));
  return { ...manifest, dependencies: Object.fromEntries(installed) };
}

module.exports = { hooks: { beforePacking } };
