import { dequal } from 'dequal';
import { invert, transformDirection, transformPoint } from '../../math/matrix.js';
import { roundedAll } from '../../math/scalar.js';
import { nearestOnPolyline } from '../../math/segments.js';
import { distance, type Vec3 } from '../../math/vec3.js';
import { PIPE_SETTINGS, pipeToWorld, type Pipe } from '../../project/pipe.js';
import { GRID_SETTINGS } from '../../project/route-settings.js';
import type { ShapedRoute } from '../../project/shaped-route.js';
import { shapeOf } from '../../project/styles.js';
import { cornersOf } from '../centreline-through.js';
import type { Centreline } from '../centreline.js';
import type { Route } from '../route.js';

/** Metres within which a saved point is still at its via or end. Files and the router both round those. */
export const SAME_STOP = 2e-3;
/** Corners are saved finely enough that a sloped or turned straight stays straight through a via. */
const DIGITS = 7;

/** These limit a search or are checked by inspection, so a saved leg need not be dropped when they change. */
const NOT_SHAPING = ['clearance', 'searchMargin', 'maxSearchSteps', 'maxCells'];
const SHAPING = [
  ...Object.keys(GRID_SETTINGS).filter((key) => !NOT_SHAPING.includes(key)),
  ...['alternative', 'expansionLoopEvery', 'expansionLoopSize'],
] as (keyof typeof PIPE_SETTINGS)[];

export function shapingSettingsOf(pipe: Pipe): ShapedRoute['settings'] {
  const changed = SHAPING.filter((key) => !dequal(pipe[key], PIPE_SETTINGS[key].default));
  const { section } = shapeOf(pipe);
  return { ...Object.fromEntries(changed.map((key) => [key, pipe[key]])), ...(section !== 'round' && { section }) };
}

const rounded = <Values extends number[]>(values: Values): Values => roundedAll(values, DIGITS);

function bundleEndsOf(pipes: Pipe[]): Vec3[] {
  const toLeader = invert(pipeToWorld(pipes[0]));
  return pipes.flatMap((pipe) =>
    [pipe.start, pipe.end].map((end) => rounded(transformPoint(toLeader, transformPoint(pipeToWorld(pipe), end)))),
  );
}

function splitAt(corners: Vec3[], vias: Vec3[]): Vec3[][] {
  const legs = [corners];
  for (const via of vias) {
    const rest = legs.pop()!;
    const { point, segment } = nearestOnPolyline(rest, via);
    const stop = rest.slice(segment, segment + 2).find((corner) => distance(corner, point) < SAME_STOP) ?? point;
    const [before, after] = [rest.slice(0, segment + 1), rest.slice(segment + 1)].map((part) =>
      part.filter((corner) => corner !== stop),
    );
    legs.push([...(before.length > 0 ? before : [stop]), stop], [stop, ...(after.length > 0 ? after : [stop])]);
  }
  return legs;
}

/** The corners that a pipe's vias lie on: its own, or those of its bundle's trunk. */
export const steeredLineOf = ({ points, trunk }: Centreline): Vec3[] => trunk?.points ?? points;

/**
 * What to save so that a pipe keeps some corners. `routed` is the pipe alone or its bundle, first pipe first, as it is
 * routed now. The corners and vias are in that pipe's space.
 */
export function shapedRouteOf(routed: { pipe: Pipe; route: Route }[], corners: Vec3[], vias: Vec3[]): ShapedRoute {
  const [{ pipe }, { trunk }] = [routed[0], routed[0].route.centreline];
  const legs = splitAt(corners, vias).map((leg) => leg.map(rounded));
  if (!trunk) return { legs, settings: shapingSettingsOf(pipe) };
  const bundle = {
    ends: bundleEndsOf(routed.map((member) => member.pipe)),
    up: rounded(transformDirection(invert(pipeToWorld(pipe)), trunk.up)),
    offsets: routed.map(({ route }) => rounded(route.centreline.trunk!.offset)),
    ...(trunk.fans && { fans: trunk.fans }),
  };
  return { legs, settings: shapingSettingsOf(pipe), bundle };
}

/** The legs that a pipe saved, unless it has lost its vias or its routing settings have changed since. */
export const savedLegsOf = (pipe: Pipe): Vec3[][] =>
  pipe.shaped && pipe.via.length > 0 && dequal(pipe.shaped.settings, shapingSettingsOf(pipe)) ? pipe.shaped.legs : [];

/** The trunk that a bundle saved, if every end and via is still where it was then. */
export function savedTrunkOf(pipes: Pipe[]): (NonNullable<ShapedRoute['bundle']> & { points: Vec3[] }) | undefined {
  const [legs, bundle] = [savedLegsOf(pipes[0]), pipes[0].shaped?.bundle];
  const areSame = (a: Vec3[], b: Vec3[]): boolean =>
    a.length === b.length && a.every((point, i) => distance(point, b[i]) < SAME_STOP);
  if (!bundle || legs.length === 0 || bundle.offsets.length !== pipes.length) return undefined;
  const isCurrent =
    areSame(bundle.ends, bundleEndsOf(pipes)) &&
    areSame(
      pipes[0].via,
      legs.slice(1).map(([via]) => via),
    );
  const points = cornersOf(legs.flat());
  return isCurrent && points.length > 1 ? { ...bundle, points } : undefined;
}

/** A saved route in a space that is turned about the pipe's origin. */
export const turnShapedRoute = (
  { legs, settings, bundle }: ShapedRoute,
  turn: (vector: Vec3) => Vec3,
): ShapedRoute => ({
  legs: legs.map((leg) => leg.map(turn)),
  settings,
  bundle: bundle && { ...bundle, ends: bundle.ends.map(turn), up: turn(bundle.up) },
});
