import { entry } from "../src/backends/emulator/entry.ts";

/** Overrides some members of `object`, and forwards the rest. */
function withMembers(object, members) {
  return new Proxy(object, {
    get: (_, name) =>
      members[name] ?? (typeof object[name] === "function" ? object[name].bind(object) : object[name]),
  });
}

/**
 * Options for a back end of the test's own. It runs code on the emulator, but the test gives some members of its
 * device, and `launch(kernelName)` returns some members for each launch.
 */
export function scripted({ launch = () => ({}), ...members } = {}) {
  const scriptKernel = (kernel) =>
    withMembers(kernel, {
      launch: (grid, args) => withMembers(kernel.launch(grid, args), launch(kernel.name)),
    });
  const scriptDevice = (device) =>
    withMembers(device, {
      info: { ...device.info, backend: "scripted", emulated: false },
      load(image, options) {
        const module = device.load(image, options);
        return withMembers(module, { kernel: (name) => scriptKernel(module.kernel(name)) });
      },
      ...members,
    });
  const load = async () => {
    const backend = await entry.load();
    return { list: () => [], open: (choice) => scriptDevice(backend.open(choice)) };
  };
  return { backends: [{ name: "scripted", vendor: "amd", load }], device: "scripted" };
}
