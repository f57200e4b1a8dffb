import type { Steps } from '../../math/steps.js';
import { signOf } from './headings.js';
import type { SearchOutcome, SearchRules, Side } from './rules.js';

const CELLS_BETWEEN_PAUSES = 4096;

/**
 * A flood fill from both sides that ignores cost and heading, and so is many times quicker than a search. Each side
 * heads for the other while it can, so in open space they soon meet.
 * Returns why there is no route, or nothing if the floods meet.
 */
export function* floodApart({ steps, budget, recorder }: SearchRules, sides: Side[]): Steps<SearchOutcome | undefined> {
  const { grid, context } = steps;
  const reachedBy = new Uint8Array(grid.cells);
  const metEdge = [false, false];
  for (const side of sides) side.waiting.forEach((_, index) => side.admit(index));
  const open = sides.map(({ seeds }) => seeds.map(({ cell }) => cell));
  for (const [side, cells] of open.entries()) for (const cell of cells) reachedBy[cell] |= 1 << side;
  if (open[0].some((cell) => reachedBy[cell] === 3)) return undefined;

  const next = [0, 0];
  const nearer: number[][] = [[], []];
  const targets = [open[1][0], open[0][0]];
  for (let turn = 0; budget.used < budget.limit; turn++, budget.used++) {
    const side = turn & 1;
    const cell = nearer[side].pop() ?? open[side].at(next[side]++);
    if (cell === undefined) return { kind: 'exhausted', side, metEdge: metEdge[side], reachedBy };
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
        const toGo = grid.lineOf(targets[side], axis) - grid.lineOf(cell, axis);
        (toGo * signOf(direction) > 0 ? nearer : open)[side].push(neighbour);
      }
    }
    if (turn % CELLS_BETWEEN_PAUSES === CELLS_BETWEEN_PAUSES - 1) yield;
  }
  return { kind: 'step-limit' };
}
