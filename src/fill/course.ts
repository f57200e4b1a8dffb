// Writes a planned line down as a pipe whose route is saved, so that it is inspected and never searched for.
import { invert, transformDirection, transformPoint } from '../math/matrix.js';
import { angleBetween, distance, heading, lerp, tidy, type Vec3 } from '../math/vec3.js';
import { pipeToWorld, type PipeSpec } from '../project/pipe.js';
import { AXIS_DIRECTIONS, directionVector, type Direction } from '../project/setting.js';
import type { Offset } from '../route/bundle/lanes.js';
import { reachesOf, type TrunkLine } from '../route/bundle/nest.js';
import { cornersOf } from '../route/centreline-through.js';
import { yawOf } from '../route/follow/wall-directions.js';
import { HEADROOM } from './points.js';

export type Space = Pick<PipeSpec, 'position' | 'rotation'>;

/** One pipe of a bundle: its place in the trunk's section, and its two ends in the world. */
export interface Strand {
  spec: PipeSpec;
  offset: Offset;
  ends: [Vec3, Vec3];
}

/** What keeps a pipe overhead and by the walls once the user has it routed anew. */
const STEERING = { hugWeight: 0.5, headroom: HEADROOM };
/** Metres. A shorter straight gets no via of its own. */
const SHORTEST_STEERED = 1;
const ON_AXIS = 0.002;

/** Saved legs need more digits than ends do, to stay straight through a via. */
const fine = <Values extends number[]>(values: Values): Values =>
  values.map((value) => Math.round(value * 1e7) / 1e7 + 0) as Values;

export const directionOf = (way: Vec3): Direction =>
  AXIS_DIRECTIONS.find((name) => angleBetween(directionVector(name), way) < ON_AXIS) ?? tidy(way);

/** The space that has a level direction on one of its axes. */
export function spaceAlong(direction: Vec3): Space {
  const yaw = Math.round(yawOf(direction) * 1000) / 1000;
  return yaw === 0 ? {} : { rotation: [0, yaw, 0] };
}

export function inSpace(space: Space, points: Vec3[]): Vec3[] {
  const toLocal = invert(pipeToWorld(space));
  return points.map((point) => transformPoint(toLocal, point));
}

/** A via on each long straight but the two at the ends, which their directions settle; or else on the longest. */
function steer(corners: Vec3[]): Pick<PipeSpec, 'via' | 'shaped'> {
  const lengths = corners.slice(1).map((to, i) => distance(corners[i], to));
  const inner = [...lengths.keys()].slice(1, -1).filter((i) => lengths[i] > SHORTEST_STEERED);
  const steered = inner.length > 0 ? inner : [lengths.indexOf(Math.max(...lengths))];
  const legs = [[corners[0]]];
  for (const i of lengths.keys()) {
    if (steered.includes(i)) {
      const middle = fine(lerp(corners[i], corners[i + 1], 0.5));
      legs.at(-1)!.push(middle);
      legs.push([middle]);
    }
    legs.at(-1)!.push(corners[i + 1]);
  }
  return { via: legs.slice(1).map(([via]) => tidy(via)), shaped: { legs, settings: {} } };
}

/** A pipe through some corners in its own space. */
export function pipeThrough(spec: PipeSpec, path: Vec3[]): PipeSpec {
  const corners = cornersOf(cornersOf(path).map(tidy));
  const [start, end] = [corners[0], corners.at(-1)!];
  const pipe: PipeSpec = { start, end, ...STEERING, ...steer(corners), ...spec };
  if (spec.startOn === undefined) pipe.startDir = directionOf(heading(start, corners[1]));
  if (spec.endOn === undefined) pipe.endDir = directionOf(heading(end, corners.at(-2)!));
  return pipe;
}

/** The pipes of a bundle along a trunk in the world. */
export function bundleAlong(bundle: string, trunk: TrunkLine, strands: Strand[]): PipeSpec[] {
  const space = spaceAlong(reachesOf(trunk).find(({ forward }) => Math.abs(forward[1]) < 0.9)!.forward);
  const points = inSpace(space, trunk.points).map(fine);
  const startDir = directionOf(heading(points[0], points[1]));
  const endDir = directionOf(heading(points.at(-1)!, points.at(-2)!));
  const pipes = strands.map(({ spec, ends }): PipeSpec => {
    const [start, end] = inSpace(space, ends).map(tidy);
    return { start, end, startDir, endDir, bundle, ...space, ...STEERING, ...spec };
  });
  const steering = steer(points);
  steering.shaped!.bundle = {
    ends: pipes.flatMap(({ start, end }) => [start!, end!]),
    up: fine(transformDirection(invert(pipeToWorld(space)), trunk.up)),
    offsets: strands.map(({ offset }) => fine(offset)),
  };
  Object.assign(pipes[0], steering);
  return pipes;
}
