/** Positions in a grid of workgroups, and in a workgroup of threads. */

export type Dim3 = readonly [x: number, y: number, z: number];
export type Axis = 0 | 1 | 2;

export const dim3 = (each: (axis: Axis) => number): Dim3 => [each(0), each(1), each(2)];

export const volume = ([x, y, z]: Dim3) => x * y * z;

/** The coordinates of item `index` of a box that is filled along x first. */
export function coordinates(index: number, [width, height]: Dim3): Dim3 {
  return [index % width, Math.floor(index / width) % height, Math.floor(index / width / height)];
}

/** Both sizes are in threads. The last workgroup along an axis may be cut short. */
export function sizeOfGroup({ grid, groupSize }: { grid: Dim3; groupSize: Dim3 }, position: Dim3): Dim3 {
  return dim3((axis) => Math.min(groupSize[axis], grid[axis] - position[axis] * groupSize[axis]));
}
