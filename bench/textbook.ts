import FlatQueue from 'flatqueue';
import type { Vec3 } from '../src/math/vec3.js';
import type { Pipe } from '../src/project/pipe.js';

const [FREE, BLOCKED] = [1, 2];

/**
 * The router that most tools have: A* over cell and heading, with one remembered query for each step.
 * Returns the least cost between two ends that are a whole number of cells apart, or Infinity.
 */
export function textbookCost(pipe: Pipe, isFree: (from: Vec3, to: Vec3) => boolean): number {
  const { start, end, gridSize, searchMargin, bendCost, heightWeight, preferHeight } = pipe;
  const offset = start.map((value, axis) => Math.round((end[axis] - value) / gridSize));
  const first = offset.map((cells) => searchMargin - Math.min(cells, 0));
  const goal = first.map((line, axis) => line + offset[axis]);
  const size = offset.map((cells) => Math.abs(cells) + 2 * searchMargin + 1);
  const stride = [1, size[0], size[0] * size[1]];
  const cellOf = (lines: number[]): number => lines[0] + lines[1] * stride[1] + lines[2] * stride[2];
  const costs = new Float64Array(stride[2] * size[2] * 6);
  const isClosed = new Uint8Array(costs.length);
  const steps = new Uint8Array(costs.length / 2);
  const open = new FlatQueue<number>();
  const [lines, from, to]: Vec3[] = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]; // prettier-ignore

  function expand(cell: number, heading: number, spent: number): void {
    let remaining = 0;
    for (let axis = 0; axis < 3; axis++) {
      lines[axis] = Math.floor(cell / stride[axis]) % size[axis];
      from[axis] = start[axis] + (lines[axis] - first[axis]) * gridSize;
      remaining += Math.abs(lines[axis] - goal[axis]);
    }
    for (let next = 0; next < 6; next++) {
      const axis = next >> 1;
      const sign = next & 1 ? -1 : 1;
      const line = lines[axis] + sign;
      if (next === (heading ^ 1) || line < 0 || line === size[axis]) continue;
      const neighbour = cell + sign * stride[axis];
      const rate = axis === 1 ? 1 : 1 + heightWeight * Math.abs(from[1] - preferHeight);
      const cost = spent + gridSize * (rate + (heading >= 0 && next !== heading ? bendCost : 0));
      const state = neighbour * 6 + next;
      if (costs[state] > 0 && costs[state] <= cost) continue;
      const step = Math.min(cell, neighbour) * 3 + axis;
      for (let other = 0; other < 3; other++) to[other] = from[other] + (other === axis ? sign * gridSize : 0);
      if ((steps[step] ||= isFree(from, to) ? FREE : BLOCKED) === BLOCKED) continue;
      costs[state] = cost;
      open.push(
        state,
        cost + gridSize * (remaining + Math.abs(line - goal[axis]) - Math.abs(lines[axis] - goal[axis])),
      );
    }
  }

  const goalCell = cellOf(goal);
  expand(cellOf(first), -1, 0);
  for (let state; (state = open.pop()) !== undefined;) {
    if (isClosed[state]) continue;
    isClosed[state] = 1;
    const cell = Math.floor(state / 6);
    if (cell === goalCell) return costs[state];
    expand(cell, state % 6, costs[state]);
  }
  return Infinity;
}
