export type { Occupancy, OccupancyLimit } from "../occupancy/occupancy.ts";
export { describeImage, inspect } from "./describe.ts";
export {
  type ComparableImage,
  comparable,
  type Diff,
  diffImages,
  type Figure,
  figureOf,
  type KernelChange,
} from "./diff.ts";
export { looksLikeReport, parseReport } from "./saved.ts";
export {
  type ArgumentReport,
  type ImageReport,
  type KernelFigures,
  type KernelReport,
  type Report,
  SCHEMA_VERSION,
} from "./schema.ts";
