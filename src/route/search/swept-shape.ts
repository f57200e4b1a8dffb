import { discExtent, type Solid } from '../../collision/solid.js';
import { cross, length, normalize, subtract, type Vec3 } from '../../math/vec3.js';
import type { RouteContext } from '../context.js';
import type { Grid } from './grid.js';

/** Metres by which a solid is taken as thinner, so that a step that keeps its clearance exactly is not forbidden. */
const GRAZE = 1e-4;

/**
 * A solid in the pipe's space, as a segment with a box round it. The steps that it blocks follow by arithmetic, which
 * is many times quicker than casts. The box is a little larger than a round or slanted solid, never smaller.
 */
export class SweptShape {
  private readonly from: Vec3;
  private readonly along: Vec3;
  private readonly half: Vec3;

  constructor(context: RouteContext, solid: Solid) {
    this.from = context.toLocal(solid.from);
    this.along = subtract(context.toLocal(solid.to), this.from);
    const forward = length(this.along) > 0 ? normalize(this.along) : this.along;
    if (solid.kind === 'box') {
      const up = context.directionToLocal(solid.up);
      const side = cross(up, forward);
      this.half = side.map(
        (value, axis) => (Math.abs(value) * solid.width + Math.abs(up[axis]) * solid.height) / 2,
      ) as Vec3;
    } else {
      const flatness = solid.kind === 'cylinder' ? 1 : 0;
      const { radius } = solid;
      this.half = [
        discExtent(radius, flatness * forward[0]),
        discExtent(radius, flatness * forward[1]),
        discExtent(radius, flatness * forward[2]),
      ];
    }
  }

  /** Visits the lower cell of each step on an axis along which a box with these half sides would touch the solid. */
  forBlockedSteps(grid: Grid, axis: number, box: Vec3, visit: (cell: number) => void): void {
    const { from, along, half } = this;
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    const reach = half[axis] + box[axis] - GRAZE;
    const reachU = half[u] + box[u] - GRAZE;
    const reachV = half[v] + box[v] - GRAZE;
    const endU = grid.lineFrom(u, from[u] + Math.max(0, along[u]) + reachU);
    for (let i = grid.lineFrom(u, from[u] + Math.min(0, along[u]) - reachU); i < endU; i++) {
      const enterU = Math.max(0, this.fractionAt(u, grid.lines[u][i], -reachU));
      const leaveU = Math.min(1, this.fractionAt(u, grid.lines[u][i], reachU));
      const endV = grid.lineFrom(v, from[v] + Math.max(enterU * along[v], leaveU * along[v]) + reachV);
      for (let j = grid.lineFrom(v, from[v] + Math.min(enterU * along[v], leaveU * along[v]) - reachV); j < endV; j++) {
        const a = from[axis] + Math.max(enterU, this.fractionAt(v, grid.lines[v][j], -reachV)) * along[axis];
        const b = from[axis] + Math.min(leaveU, this.fractionAt(v, grid.lines[v][j], reachV)) * along[axis];
        const first = i * grid.stride[u] + j * grid.stride[v];
        grid.forStepsOver(first, axis, Math.min(a, b) - reach, Math.max(a, b) + reach, visit);
      }
    }
  }

  /** The fraction of the segment at which it is some metres past a line on an axis, or before it if they are negative. */
  private fractionAt(axis: number, line: number, metres: number): number {
    const run = this.along[axis];
    return Math.abs(run) < GRAZE ? metres * Infinity : (line - this.from[axis]) / run + metres / Math.abs(run);
  }
}
