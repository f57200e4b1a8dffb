import { isEqual } from '../math/equal.js';
import type { SolidIndex } from '../route/solid-index.js';
import { stillSolves, type RouteTask } from '../route/solve.js';
import type { SolvedUnit } from './layout.js';
import { nameOf, type Unit } from './routing-order.js';

/** How many solutions one unit keeps. It has one for each order that it was tried in. */
const MAX_SOLUTIONS = 16;

const resultsOf = ({ solution }: SolvedUnit): unknown[] =>
  solution.routes.map(({ centreline, failure, message }) => [centreline, failure, message]);

/** Keeps each solution until its task, the level that it looked at, or the pipes that it looked at change. */
export class SolutionCache {
  private readonly byName = new Map<string, SolvedUnit[]>();

  /** The solution of a task that is still right among these solids. */
  find(unit: Unit, task: RouteTask, key: string, solids: SolidIndex): SolvedUnit | undefined {
    for (const known of this.solutionsOf(unit))
      if (known.key === key && stillSolves(known.solution, task, solids)) return known;
    return undefined;
  }

  /** Where a route came out as before, it takes the old objects, which tells all who hold them that nothing changed. */
  add(solved: SolvedUnit): void {
    const known = this.solutionsOf(solved.unit);
    const same = known.find((old) => old.key === solved.key && isEqual(resultsOf(old), resultsOf(solved)));
    if (same) solved.placed = same.placed;
    this.byName.set(nameOf(solved.unit), [solved, ...known.slice(0, MAX_SOLUTIONS - 1)]);
  }

  keepOnly(isKept: (solved: SolvedUnit) => boolean): void {
    this.byName.forEach((known, name) => {
      if (known.every(isKept)) return;
      if (known.some(isKept)) this.byName.set(name, known.filter(isKept));
      else this.byName.delete(name);
    });
  }

  private solutionsOf(unit: Unit): SolvedUnit[] {
    return this.byName.get(nameOf(unit)) ?? [];
  }
}
