// Finds how the pipes of a bundle lie at one place, as tiers that a frame could carry.
import { advance, cross, distance, dot, heading, reject, subtract, type Vec3 } from '../../math/vec3.js';
import { reachToward, type Place, type Run, type RunSpan } from '../run.js';

/** A straight of one pipe, and the point where it crosses the plane of a frame. */
export interface Crossing {
  run: Run;
  straight: RunSpan;
  point: Vec3;
}

/** A crossing in a frame's axes: metres across the frame and above it, from the first pipe's centreline. */
export interface Lane extends Crossing {
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
}

/** The pipes that one frame carries. Each tier rests on one bar and is in order of x. The lowest tier comes first. */
export interface Rack {
  place: Place;
  up: Vec3;
  tiers: Lane[][];
}

const PARALLEL = 0.9995;
/** Metres by which undersides may differ and still rest on one bar, the higher on a saddle. */
const TALLEST_SADDLE = 0.12;
/** Metres between neighbours beyond which they have fanned out too far to share a frame. */
const WIDEST_GAP = 0.7;
/** Metres between neighbours that two clips need. */
const NARROWEST_GAP = 0.02;
/** Metres between tiers that the thinnest bar needs. */
const THINNEST_BAR = 0.012;
/** A clip's outside diameter, in pipe diameters. */
export const CLIP_SWELL = 1.06;
export const THINNEST_STRAP = 0.0025;

function areNeighbours(a: Crossing, b: Crossing): boolean {
  const apart = distance(a.point, b.point);
  if (apart < NARROWEST_GAP) return false;
  const toward = heading(a.point, b.point);
  return (
    apart - reachToward(a.run.section, a.straight, toward) - reachToward(b.run.section, b.straight, toward) < WIDEST_GAP
  );
}

/** Those of the crossings that a chain of neighbours links to the first, which is also first in the result. */
function linkedToFirst<Item extends Crossing>(items: Item[]): Item[] {
  const linked = [items[0]];
  for (const one of linked)
    for (const other of items) if (!linked.includes(other) && areNeighbours(one, other)) linked.push(other);
  return linked;
}

/** The pipes that run close beside `own` at a place. Its own crossing comes first. */
export function crossingsAt({ span, along }: Place, own: Run, others: Run[]): Crossing[] {
  const origin = advance(span.point, span.forward, along);
  const crossings = [{ run: own, straight: span, point: origin }];
  for (const run of others) {
    for (const straight of run.straights) {
      const at = dot(subtract(origin, straight.point), straight.forward);
      const crosses = at > run.size / 2 && at < straight.length - run.size / 2;
      if (!crosses || Math.abs(dot(straight.forward, span.forward)) < PARALLEL) continue;
      const offset = reject(subtract(advance(straight.point, straight.forward, at), origin), span.forward);
      crossings.push({ run, straight, point: advance(origin, offset, 1) });
    }
  }
  return linkedToFirst(crossings);
}

const undersideOf = ({ y, halfHeight }: Lane): number => y - halfHeight;
const strapOf = ({ run, halfHeight }: Lane): number =>
  run.section.round ? Math.max((CLIP_SWELL - 1) * halfHeight, THINNEST_STRAP) : 0;

/** The height of the top of a tier's bar. Round pipes lie in their clips, a little above it. */
export const barTopOf = (tier: Lane[]): number => Math.min(...tier.map((lane) => undersideOf(lane) - strapOf(lane)));
export const clipTopOf = (tier: Lane[]): number =>
  Math.max(...tier.map((lane) => lane.y + lane.halfHeight + strapOf(lane)));

/** The height that is free for a tier's bar, over the tier below. */
export const roomUnder = (tiers: Lane[][], index: number): number =>
  index === 0 ? Infinity : barTopOf(tiers[index]) - clipTopOf(tiers[index - 1]);

function tiersOf(lanes: Lane[]): Lane[][] {
  const tiers: Lane[][] = [];
  for (const lane of lanes.toSorted((a, b) => undersideOf(a) - undersideOf(b))) {
    const tier = tiers.at(-1);
    const isBeside = (other: Lane): boolean =>
      Math.abs(lane.x - other.x) - lane.halfWidth - other.halfWidth > NARROWEST_GAP;
    if (tier && undersideOf(lane) - undersideOf(tier[0]) < TALLEST_SADDLE && tier.every(isBeside)) tier.push(lane);
    else tiers.push([lane]);
  }
  return tiers.map((tier) => tier.sort((a, b) => a.x - b.x));
}

/** The ways to rack the pipes with their bars square to `up`: all of them, or else only the first pipe's own tier. */
export function racksOf(place: Place, crossings: Crossing[], up: Vec3): { whole?: Rack; ownTier?: Rack } {
  const side = cross(up, place.span.forward);
  const lanes = crossings.map(({ run, straight, point }): Lane => {
    const offset = subtract(point, crossings[0].point);
    const halfWidth = reachToward(run.section, straight, side);
    const halfHeight = reachToward(run.section, straight, up);
    return { x: dot(offset, side), y: dot(offset, up), halfWidth, halfHeight, run, straight, point };
  });
  const tiers = tiersOf(lanes);
  const hasRoomForBars = tiers.every((_, index) => roomUnder(tiers, index) >= THINNEST_BAR);
  const tier = tiers.find((one) => one.includes(lanes[0]))!;
  const row = linkedToFirst([lanes[0], ...tier]).sort((a, b) => a.x - b.x);
  return {
    whole: hasRoomForBars ? { place, up, tiers } : undefined,
    ownTier: row.length > 1 && tiers.length > 1 ? { place, up, tiers: [row] } : undefined,
  };
}
