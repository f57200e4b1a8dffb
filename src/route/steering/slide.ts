import { nearestOnPolyline, polylineLength } from '../../math/segments.js';
import { advance, angleBetween, distance, dot, heading, lerp, subtract, type Vec3 } from '../../math/vec3.js';
import { centrelineThrough, cornersOf } from '../centreline-through.js';
import { misfitOf, selfClashOf } from '../inspect.js';
import { easeOffsets } from '../shape/offsets.js';
import { spansOf } from '../spans.js';
import { rejoins, type EndFreedom, type RejoinRules } from './rejoin.js';
import { isLevelRun } from './route-ends.js';

export interface SlideRules extends RejoinRules {
  ends: [EndFreedom, EndFreedom];
  /** How the section may roll about its run: freely, by quarter turns, by half turns, or not at all. */
  roll: 'any' | 'quarter' | 'half' | 'none';
}

/** A route with one straight moved, and the index of the corner that the straight leaves. */
export interface SlidRoute {
  corners: Vec3[];
  straight: number;
}

const PARALLEL = 0.999;
/** An offset's diagonal is shorter than this many bend radii. */
const MAX_OFFSET_DIAGONAL = 2.9;
/** Radians. A slope makes some corners a little sharper than square. */
const SQUARE_TOLERANCE = 0.01;
/** The cosine within which a section counts as upright, or a bend as flat or edgewise to it. */
const ALIGNED = 0.95;
const MAX_COMBINATIONS = 400;

const headingsOf = (corners: Vec3[]): Vec3[] => corners.slice(1).map((to, i) => heading(corners[i], to));

/** Undoes `easeOffsets`, so that an offset can grow, shrink and change sides. The straight `except` is left alone. */
function squareOffsets(corners: Vec3[], except: number, radius: number): Vec3[] {
  const [squared, headings] = [[...corners], headingsOf(corners)];
  for (let i = 1; i + 1 < headings.length; i++) {
    const [forward, diagonal] = [headings[i - 1], subtract(corners[i + 1], corners[i])];
    const isShort = distance(corners[i], corners[i + 1]) < MAX_OFFSET_DIAGONAL * radius;
    if (i === except || !isShort || dot(forward, headings[i + 1]) < PARALLEL) continue;
    const shift = dot(diagonal, forward) / 2;
    squared[i] = advance(corners[i], forward, shift);
    squared[++i] = advance(corners[i], forward, -shift);
  }
  return squared;
}

/** Makes each level run fall by at least `slope` again. The ends stay put, and the risers take up the difference. */
function withFall(corners: Vec3[], slope: number): Vec3[] | undefined {
  const runs = [[corners[0]]];
  headingsOf(corners).forEach((direction, i) => {
    if (isLevelRun(direction, slope)) runs.at(-1)!.push(corners[i + 1]);
    else runs.push([corners[i + 1]]);
  });
  const planOf = (run: Vec3[]): number => polylineLength(run.map(([x, , z]) => [x, 0, z]));
  const dropOf = (run: Vec3[]): number => run[0][1] - run.at(-1)![1];
  if (runs.length === 1 && dropOf(corners) < slope * planOf(corners) - 1e-6) return undefined;
  return runs.flatMap((run, i) => {
    if (run.length === 1) return run;
    const drop = Math.max(dropOf(run), slope * planOf(run));
    const top = run[0][1] + (drop - dropOf(run)) * (i === 0 ? 0 : i === runs.length - 1 ? 1 : 0.5);
    return run.map(([x, , z], j): Vec3 => [x, top - (drop * planOf(run.slice(0, j + 1))) / planOf(run), z]);
  });
}

/** Whether a duct or a tray can follow some corners with flat and edgewise bends, and be upright on its level runs. */
function staysUpright(corners: Vec3[], { radius, roll }: SlideRules): boolean {
  return spansOf(centrelineThrough(corners, { bendRadius: radius })).every(({ bend, forward, up }) => {
    const isSquareTo = (direction: Vec3): boolean =>
      Math.abs(dot(direction, up)) > ALIGNED || Math.abs(dot(direction, up)) < 1 - ALIGNED;
    if (bend) return isSquareTo(bend.inward);
    if (Math.abs(forward[1]) > 1 - ALIGNED) return true;
    return roll === 'quarter' ? isSquareTo([0, 1, 0]) : (roll === 'half' ? Math.abs(up[1]) : up[1]) > ALIGNED;
  });
}

/** Whether a fitter could build `corners` in place of `before`, leaving aside what is in the way. */
function isBuildable(corners: Vec3[], before: Vec3[], rules: SlideRules): boolean {
  const { radius, size, slope, ends, roll } = rules;
  const [headings, were] = [headingsOf(corners), headingsOf(before)];
  const sharpestOf = (list: Vec3[]): number =>
    Math.max(Math.PI / 2, ...list.slice(1).map((to, i) => angleBetween(list[i], to)));
  const climbs = (list: Vec3[]): boolean => list.some(([, rise]) => rise > 0);
  return (
    [0, -1].every((at) => ends.at(at)!.may === 'turn' || dot(headings.at(at)!, were.at(at)!) > PARALLEL - slope) &&
    sharpestOf(headings) <= sharpestOf(were) + SQUARE_TOLERANCE + 2 * slope &&
    (slope === 0 || !climbs(headings) || climbs(were)) &&
    !misfitOf(
      corners,
      radius,
      ends.map(({ room }) => room),
    ) &&
    !selfClashOf(corners, size) &&
    (roll === 'any' || staysUpright(corners, rules) || !staysUpright(before, rules))
  );
}

/**
 * The shapes that a route can take when the straight that leaves corner `straight` moves sideways by `offset`: those
 * with the fewest new bends first, and of those the ones that move least else. None is checked against the level.
 */
export function* slides(before: Vec3[], straight: number, offset: Vec3, rules: SlideRules): Generator<SlidRoute> {
  const { radius, slope, ends } = rules;
  const square = squareOffsets(before, straight, radius);
  const heads = rejoins(square.slice(0, straight + 2).reverse(), offset, ends[0], rules);
  const tails = rejoins(square.slice(straight), offset, ends[1], rules);
  const pairs = heads.flatMap((head) =>
    tails.map((tail) => ({ head, tail, bends: head.newBends + tail.newBends, carried: head.carried + tail.carried })),
  );
  pairs.sort((a, b) => a.bends - b.bends || a.carried - b.carried);
  const forward = heading(before[straight], before[straight + 1]);
  for (const { head, tail } of pairs.slice(0, MAX_COMBINATIONS)) {
    const [from, to] = [head.corners[0], tail.corners[0]];
    if (dot(subtract(to, from), forward) <= 0) continue;
    const joined = cornersOf([...head.corners.toReversed(), ...tail.corners]);
    const points = slope > 0 ? withFall(joined, slope) : joined;
    if (!points) continue;
    const corners = cornersOf(easeOffsets({ points, room: [ends[0].room, ends[1].room] }, radius).points);
    if (isBuildable(corners, before, rules))
      yield { corners, straight: nearestOnPolyline(corners, lerp(from, to, 0.5)).segment };
  }
}
