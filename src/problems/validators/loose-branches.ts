import { nearestOnPolyline } from '../../math/segments.js';
import { formatPoint } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { sectionOf } from '../../project/section.js';
import type { Problem } from '../problem.js';
import { hasSavedRoute, routeAgainFix, type Validator } from '../validator.js';

const ENDS = [
  { end: 'start', index: 0 },
  { end: 'end', index: -1 },
] as const;

/** Locked and baked branches that were left in mid-air when their main moved or went. */
export function looseBranches(): Validator {
  /** The pipe that each end of a branch lay on last time. While that pipe stays the same, it still does. */
  const carriers = { start: new WeakMap<BuiltPipe, BuiltPipe>(), end: new WeakMap<BuiltPipe, BuiltPipe>() };
  return ({ pipes }) => {
    const present = new Map(pipes.map((built) => [built.pipe.name, built]));
    const check = (branch: BuiltPipe, { end, index }: (typeof ENDS)[number]): Problem[] => {
      const { pipe, route } = branch;
      const [main, known] = [pipe[`${end}On`], carriers[end].get(branch)];
      if (main === undefined || (known && present.get(known.pipe.name) === known)) return [];
      const place = route.centreline.points.at(index)!;
      const carries = (other: BuiltPipe | undefined): boolean => {
        if (!other || other === branch || other.route.failure) return false;
        const { points, closed } = other.route.centreline;
        return nearestOnPolyline(closed ? [...points, points[0]] : points, place).gap < sectionOf(other.pipe).width / 2;
      };
      // The router may have put the tee on another branch of the main.
      const carrier = carries(present.get(main)) ? present.get(main) : pipes.find(carries);
      if (carrier) carriers[end].set(branch, carrier);
      const message = `It ${end}s in mid-air at ${formatPoint(place)}, where ${JSON.stringify(main)} no longer passes.`;
      const fix = routeAgainFix(pipe);
      return carrier ? [] : [{ kind: 'loose-branch', severity: 'warning', pipe: pipe.name, message, place, fix }];
    };
    return pipes
      .filter(({ pipe, route }) => hasSavedRoute(pipe) && !route.failure)
      .flatMap((branch) => ENDS.flatMap((end) => check(branch, end)));
  };
}
