// `npm start` runs the demo, and `npm start -- ARGS` runs `gpu ARGS` from the folder that npm was called in.
if (process.argv.length === 2) process.argv.push("demo");
process.chdir(process.env.INIT_CWD ?? ".");
await import("../../packages/cli/dist/gpu.js");
