// The one parser of launch flags, for manifests and for the `gpu` command. It loads nothing else of this package.
export { HOST_FLAGS, type HostFlags, hostFlagIn } from "./host.ts";
export {
  defaultLaunchFlags,
  imageFlagsIn,
  LAUNCH_FLAGS,
  type LaunchFlags,
  parseLaunchFlags,
} from "./launch.ts";
export { withFlagNames } from "./remedies.ts";
export { type Flag, type FlagTable, switchFlag, takeFlag, valueFlag } from "./table.ts";
export { invalidValue, parseBytes, parseCount, parseSeconds } from "./values.ts";
