import { nearestOnPolyline } from '../../math/segments.js';
import { advance, distance, heading, length, normalize, reject, subtract, uprightTo } from '../../math/vec3.js';
import { ENDS, type End } from '../../project/end-anchor.js';
import type { Pipe } from '../../project/pipe.js';
import { kindOf } from '../../project/run-kind.js';
import { sectionOf } from '../../project/section.js';
import { isFlexible } from '../../project/styles.js';
import type { RoutedPipe } from '../built-pipe.js';
import { HELD_WITHIN, placeOfEnd, settingsOfEnd, type EndPlace } from './end-place.js';
import { holdOfEnd } from './follow-level.js';
import type { Meshes } from './holders.js';

export type PipeFinder = (name: string) => RoutedPipe | undefined;

const canCarry = (host: RoutedPipe | undefined): host is RoutedPipe =>
  !!host && !host.route.failure && !isFlexible(host.pipe);

function placeAtEnd({ route }: RoutedPipe, end: End): EndPlace {
  const [point, next] = end === 'start' ? route.centreline.points : route.centreline.points.toReversed();
  return { point, normal: heading(next, point) };
}

/** The place on a pipe's straights that is nearest to an end, on the side that the end faces. */
function placeOnSide({ pipe, route }: RoutedPipe, place: EndPlace): EndPlace {
  const { points, radii } = route.centreline;
  const { segment, point: nearest } = nearestOnPolyline(points, place.point);
  const [from, to] = [points[segment], points[segment + 1]];
  const [forward, span] = [heading(from, to), distance(from, to)];
  const [least, most] = [radii[segment], span - radii[segment + 1]];
  const along = least < most ? Math.min(most, Math.max(least, distance(from, nearest))) : span / 2;
  const side = reject(place.normal ?? subtract(place.point, nearest), forward);
  const normal = length(side) > HELD_WITHIN ? normalize(side) : uprightTo(forward);
  return { point: advance(advance(from, forward, along), normal, sectionOf(pipe).width / 2), normal };
}

/** Where a cable's end belongs if it is fixed to a pipe, or to an open end of one. A name in the level goes first. */
export function placeOnPipe(meshes: Meshes, find: PipeFinder, cable: Pipe, end: End): EndPlace | undefined {
  const name = cable[`${end}At`];
  if (!name || cable[`${end}AtPose`] || !isFlexible(cable) || holdOfEnd(meshes, cable, end) !== 'gone')
    return undefined;
  const whole = find(name);
  if (whole) return canCarry(whole) ? placeOnSide(whole, placeOfEnd(cable, end)!) : undefined;
  const own = ENDS.find((one) => name.endsWith(` ${one}`));
  const host = own && find(name.slice(0, -own.length - 1));
  return canCarry(host) ? placeAtEnd(host, own!) : undefined;
}

/** The last answer for each cable, so that it stays the same object while its pipes stay put. */
const lastMoved = new WeakMap<Pipe, { key: string; pipe: Pipe }>();

/** A cable with its ends on the pipes that they are fixed to, as those are routed now. */
export function withEndsOnPipes(meshes: Meshes, find: PipeFinder, cable: Pipe): Pipe {
  if (kindOf(cable) !== 'hanging') return cable;
  const changes = ENDS.flatMap((end) => {
    const place = placeOnPipe(meshes, find, cable, end);
    return place ? Object.entries(settingsOfEnd(cable, end, place)) : [];
  });
  if (changes.length === 0) return cable;
  const key = JSON.stringify(changes);
  if (lastMoved.get(cable)?.key !== key)
    lastMoved.set(cable, { key, pipe: { ...cable, ...Object.fromEntries(changes) } });
  return lastMoved.get(cable)!.pipe;
}

/** The name by which an end would be fixed to the pipe that it lies on. */
export function pipeNameUnder(pipes: Iterable<RoutedPipe>, place: EndPlace): string | undefined {
  const isHere = ({ point }: EndPlace): boolean => distance(point, place.point) < 2 * HELD_WITHIN;
  for (const host of [...pipes].filter(canCarry)) {
    const end = ENDS.find((one) => isHere(placeAtEnd(host, one)));
    if (end || isHere(placeOnSide(host, place))) return end ? `${host.pipe.name} ${end}` : host.pipe.name;
  }
  return undefined;
}
