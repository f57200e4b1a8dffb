import type { Solid } from '../../collision/solid.js';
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
      this.half = forward.map((value) => solid.radius * Math.sqrt(Math.max(1 - flatness * value * value, 0))) as Vec3;
    }
  }

  /** Visits the lower cell of each step on an axis along which a box with these half sides would touch the solid. */
  forBlockedSteps(grid: Grid, axis: number, box: Vec3, visit: (cell: number) => void): void {
    const { from, along, half } = this;
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const reach = half[axis] + box[axis] - GRAZE;
    this.forLines(grid, u, box[u], 0, 1, (i, enterU, leaveU) =>
      this.forLines(grid, v, box[v], enterU, leaveU, (j, enter, leave) => {
        const [a, b] = [from[axis] + enter * along[axis], from[axis] + leave * along[axis]];
        grid.forStepsOver(
          i * grid.stride[u] + j * grid.stride[v],
          axis,
          Math.min(a, b) - reach,
          Math.max(a, b) + reach,
          visit,
        );
      }),
    );
  }

  /** Visits each grid line on an axis that is in reach of a part of the segment, with the fractions that are in reach. */
  private forLines(
    grid: Grid,
    axis: number,
    box: number,
    enter: number,
    leave: number,
    visit: (line: number, enter: number, leave: number) => void,
  ): void {
    const [origin, run, reach] = [this.from[axis], this.along[axis], this.half[axis] + box - GRAZE];
    const lines = grid.lines[axis];
    const high = origin + Math.max(enter * run, leave * run) + reach;
    for (let i = grid.lineFrom(axis, origin + Math.min(enter * run, leave * run) - reach); lines[i] < high; i++) {
      const [middle, spread] = [(lines[i] - origin) / run, reach / Math.abs(run)];
      if (Math.abs(run) < GRAZE) visit(i, enter, leave);
      else visit(i, Math.max(enter, middle - spread), Math.min(leave, middle + spread));
    }
  }
}
