import { clamp } from '../../math/scalar.js';
import { polylineLength } from '../../math/segments.js';
import { distance, dot, heading, length, lerp, negate, reject, subtract, type Vec3 } from '../../math/vec3.js';
import type { RouteContext } from '../context.js';
import { DIRECTIONS } from '../search/headings.js';
import { skewDirectionsAt } from './surfaces.js';

/** A straight line that a route may run along. Places on it are metres from `origin`. */
export interface GuideLine {
  origin: Vec3;
  direction: Vec3;
  /** A place that should be in the clear, from which the line is cast both ways. */
  seed: number;
  /** The stretch that is worth using. */
  from: number;
  to: number;
  /** Metres along the grid route to the point that it came from. */
  along: number;
  /** The leg that it belongs to. A line through a via belongs to the leg after the via. */
  leg: number;
  /** Whether `origin` is the start of that leg, or the end of the route. */
  isStop: boolean;
}

/** The grid route from its true start to its true end, and how each end may be left. */
export interface Guide {
  legs: Vec3[][];
  ends: [GuideEnd, GuideEnd];
}

export interface GuideEnd {
  /** Whether the route must leave as the grid route does, because of a surface, a tee or a given direction. */
  isFixed: boolean;
  /** Metres of straight before the first elbow may begin. */
  room: number;
}

interface Anchor {
  point: Vec3;
  along: number;
  leg: number;
  isStop: boolean;
  skew: Vec3[];
}

/** Metres between the points of the grid route that lines pass through, unless that would make more than the limit. */
const SPACING = 1;
const MAX_ANCHORS = 80;
/** The cosine of the sharpest angle between a line and the way that the grid route goes near it. */
const ONWARD = -0.15;
/** Metres that a line runs on past the last point from which its surface was seen. */
const OVERRUN = 2.5;
/** The cosine within which the straight between two stops takes the place of a surface's direction. */
const ALIGNED = 0.99999;
const ON_THE_LINE = 1e-4;

function anchorsOf(context: RouteContext, { legs }: Guide): Anchor[] {
  const spacing = Math.max(SPACING, legs.reduce((sum, points) => sum + polylineLength(points), 0) / MAX_ANCHORS);
  const anchors: Anchor[] = [];
  let along = 0;
  for (const [leg, points] of legs.entries()) {
    for (let i = 0; i + 1 < points.length; i++) {
      const metres = distance(points[i], points[i + 1]);
      const count = Math.max(1, Math.round(metres / spacing));
      for (let k = 0; k < count; k++, along += metres / count)
        anchors.push({ point: lerp(points[i], points[i + 1], k / count), along, leg, isStop: i + k === 0, skew: [] });
    }
  }
  anchors.push({ point: legs.at(-1)!.at(-1)!, along, leg: legs.length, isStop: true, skew: [] });
  // An end may lie on a surface, where rays see nothing of use, so it takes the directions of its neighbour.
  for (const anchor of anchors.slice(1, -1)) anchor.skew = skewDirectionsAt(context, anchor.point);
  [anchors[0].skew, anchors.at(-1)!.skew] = [anchors[1].skew, anchors.at(-2)!.skew];
  return anchors;
}

/** The least and the greatest metres along a direction, from the world's origin, at which some anchors lie. */
function rangeOf(anchors: Anchor[], direction: Vec3): number[] {
  const places = anchors.map(({ point }) => dot(point, direction));
  return [Math.min(...places), Math.max(...places)];
}

/** An anchor, and its neighbours that see a surface which runs in a direction. */
function anchorsBeside(anchors: Anchor[], index: number, direction: Vec3): Anchor[] {
  const beside = [anchors[index]];
  const isAlike = (other: Vec3): boolean => Math.abs(dot(other, direction)) > 0.9998;
  for (let step = -1; step <= 1; step += 2) {
    // One anchor may miss the surface, at a doorway or a pillar.
    for (let i = index + step, missed = 0; i >= 0 && i < anchors.length && missed < 3; i += step) {
      missed = anchors[i].skew.some(isAlike) ? 0 : missed + 1;
      if (missed === 0) beside.push(anchors[i]);
    }
  }
  return beside;
}

function lineThrough({ point, along, leg, isStop }: Anchor, direction: Vec3, range: number[]): GuideLine {
  const at = dot(point, direction);
  const from = range[0] - at - OVERRUN;
  return { origin: point, direction, seed: 0, from, to: range[1] - at + OVERRUN, along, leg, isStop };
}

/** The axes, and the directions of the surfaces near an anchor, that lead on from it. */
function directionsAt(anchors: Anchor[], index: number): Vec3[] {
  const { point, leg, isStop, skew } = anchors[index];
  const near = (offset: number): Vec3 => anchors[clamp(index + offset, 0, anchors.length - 1)].point;
  const ways = [subtract(near(3), point), subtract(point, near(-3)), subtract(near(1), near(-1))];
  const axes = DIRECTIONS.filter((axis) => ways.some((way) => dot(axis, way) > ON_THE_LINE));
  if (skew.length === 0) return axes;
  const chords = (isStop ? anchors : [])
    .filter((other) => other.isStop && Math.abs(other.leg - leg) === 1)
    .map((other) => (other.leg > leg ? heading(point, other.point) : heading(other.point, point)));
  const skewBothWays = skew
    .flatMap((direction) => [direction, negate(direction)])
    .map((direction) => chords.find((chord) => dot(chord, direction) > ALIGNED) ?? direction)
    .filter((direction) => ways.some((way) => dot(direction, way) > ONWARD * length(way)));
  return axes.concat(skewBothWays);
}

/** Whether one of the latest lines runs through an anchor in a direction. */
function isKnown(lines: GuideLine[], { point, along, leg }: Anchor, direction: Vec3): boolean {
  for (let i = lines.length - 1; i >= 0 && lines[i].leg === leg && along - lines[i].along < 2 * OVERRUN; i--) {
    const known = lines[i];
    if (dot(known.direction, direction) <= 1 - 1e-9) continue;
    if (length(reject(subtract(known.origin, point), known.direction)) < ON_THE_LINE) return true;
  }
  return false;
}

/**
 * Lines through points of the grid route, along the pipe's axes and along the surfaces near each point. Those of leg 0
 * that are stops leave the start, and those of the leg past the last arrive at the end.
 */
export function guideLines(context: RouteContext, guide: Guide): GuideLine[] {
  const anchors = anchorsOf(context, guide);
  if (anchors.every(({ skew }) => skew.length === 0)) return [];
  const heights = new Set(anchors.map(({ point }) => point[1]).filter((y, i, all) => y === all[i + 1]));
  const axisRanges = new Map(DIRECTIONS.map((axis) => [axis, rangeOf(anchors, axis)]));
  const lineAt = (index: number, direction: Vec3): GuideLine => {
    const range = axisRanges.get(direction) ?? rangeOf(anchorsBeside(anchors, index, direction), direction);
    return lineThrough(anchors[index], direction, range);
  };
  const lines: GuideLine[] = [];
  for (let index = 1; index + 1 < anchors.length; index++) {
    for (const direction of directionsAt(anchors, index))
      if (anchors[index].isStop || !isKnown(lines, anchors[index], direction)) lines.push(lineAt(index, direction));
  }
  for (const [side, { isFixed, room }] of guide.ends.entries()) {
    const index = side === 0 ? 0 : anchors.length - 1;
    const direction =
      side === 0
        ? heading(anchors[0].point, anchors[1].point)
        : heading(anchors[index - 1].point, anchors[index].point);
    const { point: origin, leg } = anchors[index];
    const atEnd = isFixed
      ? [lineThrough(anchors[index], direction, rangeOf(anchors, direction))]
      : directionsAt(anchors, index).map((way) => lineAt(index, way));
    for (const line of atEnd) {
      const seed = side === 0 ? room : -room;
      lines.push({ ...line, seed });
      // The same line at the route's other heights lets it change height without leaving its lane.
      for (const y of line.direction[1] === 0 ? heights : []) {
        const copy = { origin: origin.with(1, y) as Vec3, isStop: false, leg: side === 0 ? 0 : leg - 1 };
        if (y !== origin[1]) lines.push({ ...line, ...copy, seed: seed + (side === 0 ? SPACING : -SPACING) });
      }
    }
  }
  return lines;
}
