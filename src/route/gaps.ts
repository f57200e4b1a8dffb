import { boundsOfPoints, distanceTo, type Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import { advance, cross, distance, normalize, subtract, type Vec3 } from '../math/vec3.js';
import type { RouteContext } from './context.js';
import type { Grid } from './search/grid.js';
import { DIRECTIONS } from './search/headings.js';
import type { StepMap } from './search/step-map.js';

/** The cosine within which a face is square to an axis. */
const SQUARE = 0.998;
/** Metres that a way must lead past the face that it starts in. */
const THROUGH = 0.6;
/** Metres between the swept box and the corner of an opening, which allows for Havok's rounding. */
const PLAY = 0.003;
/** How many corners are tried, nearest to the pipe's way first, and how many openings get grid lines. */
const MAX_CORNERS = 1200;
const MAX_GAPS = 6;
const CORNERS_BETWEEN_PAUSES = 256;

/** A corner of a face that stands between the reached cells and the rest. */
interface Corner {
  point: Vec3;
  /** The direction through the face, and a reached cell before it. */
  direction: number;
  before: Vec3;
}

/** Looks for openings in the faces round a sealed region that no grid line passes through. */
class GapFinder {
  private readonly context: RouteContext;
  private readonly grid: Grid;

  constructor(
    steps: StepMap,
    private readonly isReached: (cell: number) => boolean,
  ) {
    [this.context, this.grid] = [steps.context, steps.grid];
  }

  corners(): Corner[] {
    const { context, grid } = this;
    const [seen, corners] = [new Set<string>(), [] as Corner[]];
    context.level.forTrianglesIn(context.visit(this.reachedBounds(), 2 * grid.plan.spacing), (worldTriangle) => {
      const [first, second, third] = worldTriangle;
      if (Math.max(distance(first, second), distance(second, third), distance(third, first)) < context.size) return;
      const [a, b, c] = worldTriangle.map((point) => context.toLocal(point));
      const normal = normalize(cross(subtract(b, a), subtract(c, a)));
      const axis = normal.findIndex((value) => Math.abs(value) > SQUARE);
      if (axis < 0) return;
      for (const point of [a, b, c]) {
        const key = `${axis} ${point.map((value) => Math.round(value * 500)).join()}`;
        if (seen.has(key) || distanceTo(grid.bounds, point) > grid.plan.spacing) continue;
        seen.add(key);
        for (const direction of [2 * axis, 2 * axis + 1]) {
          const before = this.reachedNear(point, direction ^ 1);
          if (before) corners.push({ point, direction, before });
        }
      }
    });
    return corners;
  }

  /** The middle of an opening that has a corner here, if the pipe fits through it into cells that were not reached. */
  openingAt({ point, direction, before }: Corner): Vec3 | undefined {
    const { context } = this;
    const [axis, forward] = [direction >> 1, DIRECTIONS[direction]];
    const half = context.halves[axis];
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      const inside = advance(
        advance(point, DIRECTIONS[2 * u + (quadrant & 1)], half[u] + PLAY),
        DIRECTIONS[2 * v + (quadrant >> 1)],
        half[v] + PLAY,
      );
      const [from, to] = [advance(inside, forward, -half[axis] - PLAY), advance(inside, forward, THROUGH)];
      if (this.freeLength(from, to, axis) < distance(from, to)) continue;
      if (context.level.ray(context.toWorld(before), context.toWorld(from))) continue;
      if (this.reachedNear(advance(inside, forward, THROUGH / 2), direction)) continue;
      return [u, v].reduce((middle, across) => this.centred(middle, across, axis), inside);
    }
    return undefined;
  }

  private reachedBounds(): Bounds {
    const { grid } = this;
    const [low, high] = [[...grid.size], [0, 0, 0]];
    for (let cell = 0; cell < grid.cells; cell++) {
      for (let axis = 0; axis < 3 && this.isReached(cell); axis++) {
        const line = grid.lineOf(cell, axis);
        [low[axis], high[axis]] = [Math.min(low[axis], line), Math.max(high[axis], line)];
      }
    }
    return boundsOfPoints([low, high].map((lines) => lines.map((line, axis) => grid.lines[axis][line]) as Vec3));
  }

  private freeLength(from: Vec3, to: Vec3, sweep: number): number {
    const { context } = this;
    const fraction = context.level.sweep(context.boxes[sweep], context.toWorld(from), context.toWorld(to));
    return Math.min(fraction, 1) * distance(from, to);
  }

  private centred(point: Vec3, across: number, sweep: number): Vec3 {
    const [high, low] = [0, 1].map((side) =>
      this.freeLength(point, advance(point, DIRECTIONS[2 * across + side], this.grid.plan.spacing), sweep),
    );
    return advance(point, DIRECTIONS[2 * across], (high - low) / 2);
  }

  /** A reached cell among the eight that lie next to a point in a direction. */
  private reachedNear(point: Vec3, direction: number): Vec3 | undefined {
    const { grid } = this;
    const first = point.map((value, axis) => {
      const above = grid.lineFrom(axis, value);
      return axis !== direction >> 1 ? above - 1 : direction & 1 ? above - 2 : above;
    });
    for (let corner = 0; corner < 8; corner++) {
      const lines = first.map((line, axis) => line + ((corner >> axis) & 1));
      if (lines.some((line, axis) => line < 0 || line >= grid.size[axis])) continue;
      const cell = lines.reduce((sum, line, axis) => sum + line * grid.stride[axis], 0);
      if (this.isReached(cell)) return grid.pointOf(cell);
    }
    return undefined;
  }
}

/**
 * Points that grid lines should pass through, so that they lead out of the region that one side of a search reached.
 * An opening has the corners of triangles at its own corners, so the box is tried beside each of those.
 */
export function* findGaps(steps: StepMap, isReached: (cell: number) => boolean): Steps<Vec3[]> {
  const { pins } = steps.grid.plan;
  const finder = new GapFinder(steps, isReached);
  const detour = ({ point }: Corner): number => distance(point, pins[0]) + distance(point, pins[1]);
  const corners = finder
    .corners()
    .sort(
      (a, b) =>
        detour(a) - detour(b) || a.direction - b.direction || a.point[1] - b.point[1] || a.point[0] - b.point[0],
    );
  const gaps: Vec3[] = [];
  for (const [i, corner] of corners.slice(0, MAX_CORNERS).entries()) {
    const axis = corner.direction >> 1;
    // Only the two lines across the opening are new.
    const gap = finder.openingAt(corner)?.with(axis, pins[0][axis]) as Vec3 | undefined;
    const isKnown = (other: Vec3): boolean => distance(other, gap!) < steps.context.size / 2;
    if (gap && !pins.some(isKnown) && !gaps.some(isKnown) && gaps.push(gap) === MAX_GAPS) break;
    if (i % CORNERS_BETWEEN_PAUSES === 0) yield;
  }
  return gaps;
}
