import { polylineLength } from '../../math/segments.js';
import { advance, distance, dot, heading, type Vec3 } from '../../math/vec3.js';
import { cornersOf } from '../centreline-through.js';
import { misfitOf } from '../inspect.js';
import { easeOffsets, MIN_OFFSET_45, reachAt, type Run } from './offsets.js';

/** Level straights between two risers, at the height that the search gave them. At an end it may be one point. */
type Flat = Vec3[];

const LEVEL = 1e-3;
/** The share of its fall by which a flat between two risers is lifted: about its middle, its end or its beginning. */
const LIFTS = [0.5, 1, 0];

function flatsOf(points: Vec3[]): Flat[] {
  const flats: Flat[] = [[points[0]]];
  for (let i = 1; i < points.length; i++) {
    if (Math.abs(points[i][1] - points[i - 1][1]) < LEVEL) flats.at(-1)!.push(points[i]);
    else flats.push([points[i]]);
  }
  return flats;
}

const atHeight = (flat: Flat, height: number): Flat => flat.map(([x, , z]) => [x, height, z]);

/** The first flat keeps the run's start, the last its end, and the risers between take up the difference. */
function tilt(flats: Flat[], [start, end]: number[], grade: number, lift: number): Flat[] {
  return flats.map((flat, i) => {
    const fall = grade * polylineLength(flat);
    let height = i === 0 ? start : i === flats.length - 1 ? end + fall : flat[0][1] + fall * lift;
    return flat.map(([x, , z], j) => [x, (height -= j === 0 ? 0 : grade * distance(flat[j - 1], flat[j])), z]);
  });
}

/** Joins the flats on either side of each inner riser that the fall has left too short for two elbows. */
function withoutShortRisers(flats: Flat[], tilted: Flat[], radius: number): Flat[] {
  const joined = [flats[0]];
  for (let i = 1; i < flats.length; i++) {
    const isInner = flats[i - 1].length > 1 && flats[i].length > 1;
    const isShort = Math.abs(tilted[i][0][1] - tilted[i - 1].at(-1)![1]) < 2 * radius;
    const previous = joined.at(-1)!;
    if (isInner && isShort) joined[joined.length - 1] = cornersOf([...previous, ...atHeight(flats[i], previous[0][1])]);
    else joined.push(flats[i]);
  }
  return joined;
}

/** The same flats with a riser gained near the run's end, near its start, or in the middle of each long straight. */
function* withRiser(flats: Flat[], room: Run['room'], radius: number): Generator<Flat[]> {
  const places = flats.flatMap((flat, index) => {
    const run: Run = {
      points: flat,
      room: [index === 0 ? room[0] : radius, index === flats.length - 1 ? room[1] : radius],
    };
    return flat.slice(1).flatMap((to, straight) => {
      const [first, last] = [
        reachAt(run, straight, radius) + 2 * radius,
        distance(flat[straight], to) - reachAt(run, straight + 1, radius) - 2 * radius,
      ];
      if (first - last > 2 * radius) return [];
      const spots = first < last ? [first, last] : [(first + last) / 2];
      return spots.map((along) => ({
        index,
        straight,
        point: advance(flat[straight], heading(flat[straight], to), along),
      }));
    });
  });
  const split = (from: Flat[], { index, straight, point }: (typeof places)[number]): Flat[] =>
    from.toSpliced(
      index,
      1,
      [...from[index].slice(0, straight + 1), point],
      [point, ...from[index].slice(straight + 1)],
    );
  if (places.length === 0) return;
  yield split(flats, places.at(-1)!);
  if (places.length === 1) return;
  yield split(flats, places[0]);
  if (places.length > 2) yield split(flats, places[places.length >> 1]);
}

function* arrangements(run: Run, slope: number, radius: number): Generator<Flat[]> {
  const flats = flatsOf(run.points);
  const heights = [run.points[0][1], run.points.at(-1)![1]];
  const length = flats.reduce((total, flat) => total + polylineLength(flat), 0);
  const steeper = slope + (MIN_OFFSET_45 * 1.1 * radius) / length;
  function* tilted(candidate: Flat[], grade: number): Generator<Flat[]> {
    const direct = (heights[0] - heights[1]) / length;
    if (candidate.length > 1)
      for (const lift of LIFTS.slice(0, candidate.length > 2 ? 3 : 1)) yield tilt(candidate, heights, grade, lift);
    // A drop that is too small for a riser is spread along the run.
    else if (direct >= slope - 1e-9) yield tilt(candidate, heights, direct, 0);
  }
  yield* tilted(flats, slope);
  const fewer = withoutShortRisers(flats, tilt(flats, heights, slope, LIFTS[0]), radius);
  const bases = fewer.length < flats.length ? [fewer, flats] : [flats];
  if (bases.length > 1) yield* tilted(fewer, slope);
  for (const grade of [slope, steeper]) {
    for (const base of bases)
      for (const candidate of withRiser(base, run.room, radius)) yield* tilted(candidate, grade);
  }
}

/** The ways to make every level straight of a run fall by `slope` while its ends stay put, the plainest first. */
export function* slopings(run: Run, slope: number, radius: number): Generator<Run> {
  const ends = (points: Vec3[]): Vec3[] => [heading(points[0], points[1]), heading(points.at(-2)!, points.at(-1)!)];
  const wanted = ends(run.points);
  for (const flats of arrangements(run, slope, radius)) {
    const risers = flats.slice(1).map((flat, i) => distance(flats[i].at(-1)!, flat[0]));
    // An offset flatter than 45° would be a level run that climbs.
    if (risers.some((length) => length < MIN_OFFSET_45 * 1.05 * radius)) continue;
    const sloped = easeOffsets({ ...run, points: flats.flat().with(-1, run.points.at(-1)!) }, radius);
    const keepsItsEnds = ends(sloped.points).every((direction, i) => dot(direction, wanted[i]) > 0.9);
    if (keepsItsEnds && !misfitOf(sloped.points, radius, run.room)) yield sloped;
  }
}
