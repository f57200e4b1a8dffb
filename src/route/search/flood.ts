import type { Steps } from '../../math/steps.js';
import type { SearchOutcome, SearchRules, Side } from './rules.js';

const CELLS_BETWEEN_PAUSES = 4096;

/**
 * A breadth-first flood fill from both sides that ignores cost and heading, and so is many times quicker than a search.
 * Returns why there is no route, or nothing if the floods meet.
 */
export function* floodApart({ steps, budget, recorder }: SearchRules, sides: Side[]): Steps<SearchOutcome | undefined> {
  const { grid, context } = steps;
  const reachedBy = new Uint8Array(grid.cells);
  const metEdge = [false, false];
  const open = sides.map(({ seeds }) => seeds.map(({ cell }) => cell));
  for (const [side, cells] of open.entries()) for (const cell of cells) reachedBy[cell] |= 1 << side;
  if (open[0].some((cell) => reachedBy[cell] === 3)) return undefined;

  const next = [0, 0];
  for (let turn = 0; budget.used < budget.limit; turn++, budget.used++) {
    const side = turn & 1;
    if (next[side] === open[side].length) return { kind: 'exhausted', side, metEdge: metEdge[side], reachedBy };
    const cell = open[side][next[side]++];
    recorder?.tried(grid, cell);
    for (const { direction, sweep } of context.headings) {
      const axis = direction >> 1;
      if (grid.lineOf(cell, axis) === (direction & 1 ? 0 : grid.size[axis] - 1)) {
        metEdge[side] = true;
        continue;
      }
      const neighbour = cell + (direction & 1 ? -grid.stride[axis] : grid.stride[axis]);
      if (reachedBy[neighbour] === 1 << side) continue;
      if (!steps.isFree(cell, direction, sweep)) recorder?.blocked(grid, cell, neighbour);
      else if (reachedBy[neighbour] !== 0) return undefined;
      else {
        reachedBy[neighbour] = 1 << side;
        open[side].push(neighbour);
      }
    }
    if (turn % CELLS_BETWEEN_PAUSES === CELLS_BETWEEN_PAUSES - 1) yield;
  }
  return { kind: 'step-limit' };
}
