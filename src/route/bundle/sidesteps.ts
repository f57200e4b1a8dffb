// The bends by which pipes change their places across one straight.
import { nearestOnSegment } from '../../math/segments.js';
import { length, type Vec3 } from '../../math/vec3.js';
import type { Section } from '../../project/section.js';
import { along, minus, plus, sizeOf, STILL, type Arrangement, type Offset } from './lanes.js';

/** The corners of each pipe's sidestep: metres along the straight, and how far the pipe has moved aside by then. */
export type Sidestep = { station: number; moved: Offset }[][];

const EIGHTH_TURN = Math.PI / 4;
/** Metres of sidestep beyond which square elbows look better than a long diagonal. */
const LONGEST_DIAGONAL = 0.8;

/** A fitter's offsets, each begun a little before its neighbour's so that they nest. */
function nestedOffsets(lanes: Arrangement, shifts: Arrangement, radii: number[], isSquare: boolean): Sidestep {
  return shifts.map((shift, i) => {
    const size = sizeOf(shift);
    if (size === 0) return [];
    const tightest = Math.acos(Math.max(1 - size / (2 * radii[i]), 0));
    const angle = isSquare && size >= 2 * radii[i] ? Math.PI / 2 : Math.min(tightest, EIGHTH_TURN);
    const station = (-along(lanes[i], shift) / size) * Math.tan(angle / 2);
    return [
      { station, moved: STILL },
      { station: station + size / Math.tan(angle), moved: shift },
    ];
  });
}

/** All pipes move at once, through some stages, with none steeper than 45°. */
function inStages(stages: Arrangement[], radius: number): Sidestep {
  const stations = [0];
  for (const [k, stage] of stages.entries()) {
    const farthest = Math.max(...stage.map((moved, i) => sizeOf(minus(moved, stages[k - 1]?.[i] ?? STILL))));
    stations.push(stations[k] + Math.max(farthest, 2 * radius));
  }
  return stages[0].map((_, i) =>
    stages.every((stage) => sizeOf(stage[i]) === 0)
      ? []
      : stations.map((station, k) => ({ station, moved: stages[k - 1]?.[i] ?? STILL })),
  );
}

/** Pipes that must pass each other first part along `axis`, each into a layer of its own. */
function* crossovers(lanes: Arrangement, shifts: Arrangement, axis: number, pitch: number): Generator<Arrangement[]> {
  const tierOf = (at: Offset): number => Math.round((2 * (at[axis] - lanes[0][axis])) / pitch);
  const order = [...lanes.keys()].sort(
    (a, b) =>
      tierOf(lanes[a]) - tierOf(lanes[b]) ||
      tierOf(plus(lanes[a], shifts[a])) - tierOf(plus(lanes[b], shifts[b])) ||
      lanes[a][1 - axis] - lanes[b][1 - axis],
  );
  const last = lanes.length - 1;
  // The layers lie round the middle pipe, or all to one side in case a wall is on the other.
  for (const still of [last >> 1, 0, last]) {
    const layered = (share: number, spacing: number): Arrangement =>
      shifts.map((shift, i) => {
        const layer = lanes[order[still]][axis] + (order.indexOf(i) - still) * spacing;
        return plus(STILL, shift, share).with(axis, layer - lanes[i][axis]) as Offset;
      });
    yield [layered(0.5, Math.SQRT2 * pitch), shifts];
    yield [layered(0, pitch), layered(1, pitch), shifts];
  }
}

/** Whether pipes that all move at once through some stages stay apart, seen end on. */
function staysApart(lanes: Arrangement, stages: Arrangement[], sections: Section[]): boolean {
  const halves = sections.map(({ width, height }) => Math.min(width, height) / 2);
  const apart = (k: number, i: number, j: number): Vec3 => [
    ...minus(plus(lanes[i], stages[k]?.[i] ?? STILL), plus(lanes[j], stages[k]?.[j] ?? STILL)),
    0,
  ];
  const passes = (k: number, i: number, j: number): boolean =>
    length(nearestOnSegment(apart(k - 1, i, j), apart(k, i, j), [0, 0, 0])) > halves[i] + halves[j];
  return stages.every((_, k) => lanes.every((_, i) => lanes.every((_, j) => j >= i || passes(k, i, j))));
}

/** The ways for pipes in some lanes to move by `shifts`, the plainest first. `pitch` lets any two of them pass. */
export function sidestepsOf(lanes: Arrangement, shifts: Arrangement, sections: Section[], pitch: number): Sidestep[] {
  const radii = sections.map(({ bendRadius }) => bendRadius);
  const isWide = shifts.some((shift) => sizeOf(shift) > LONGEST_DIAGONAL);
  const offsets = [isWide, !isWide].map((isSquare) => nestedOffsets(lanes, shifts, radii, isSquare));
  const [across, above] = [0, 1].map((axis) => shifts.map((shift) => STILL.with(axis, shift[axis]) as Offset));
  const isRolling = [across, above].every((part) => part.some((shift) => sizeOf(shift) > pitch / 4));
  const isPossible = (stages: Arrangement[]): boolean => staysApart(lanes, stages, sections);
  const plain = [[shifts], ...(isRolling ? [across, above].map((first) => [first, shifts]) : [])].filter(isPossible);
  const crossing = plain.length > 0 ? [] : [1, 0].flatMap((axis) => [...crossovers(lanes, shifts, axis, pitch)]);
  return [
    ...offsets,
    ...[...plain, ...crossing.filter(isPossible)].map((stages) => inStages(stages, Math.max(...radii))),
  ];
}
