import fc from 'fast-check';
import { boundsAround, intersects } from '../../src/math/bounds.js';
import { closeLog, holdsIn, logQuery, newQueryLog } from '../../src/route/query-log.js';
import { groupSolids, SolidIndex } from '../../src/route/solid-index.js';

const point = fc.tuple(fc.nat(12), fc.constant(0), fc.nat(12));
const run = fc.array(point, { maxLength: 7 });
const PIPES = 8;

/** Each ball has a size of its own, so that no two are alike. */
function ballsAt(points, owner) {
  const balls = points.map((at) => ({ kind: 'capsule', from: at, to: at, radius: 0.1 + ++ballsAt.made / 1e7 }));
  return groupSolids(owner, balls);
}
ballsAt.made = 0;

test('a log holds exactly while its answers do, as pipes are moved, reordered, withdrawn and left out of a pass', () => {
  const pass = fc.record({
    moved: fc.array(fc.tuple(fc.nat(PIPES - 1), run), { maxLength: 2 }),
    shift: fc.constantFrom(0, 0, 0, 3),
    count: fc.constantFrom(PIPES, PIPES, PIPES, 4),
    withdrawn: fc.nat(3 * PIPES),
  });
  const pipe = fc.tuple(run, fc.array(point, { maxLength: 3 }));
  const pipes = fc.array(pipe, { minLength: PIPES, maxLength: PIPES });
  const property = fc.property(pipes, fc.array(pass, { minLength: 3, maxLength: 8 }), (layout, passes) => {
    const all = layout.map(([points, asked], i) => ({
      name: `${i}`,
      groups: ballsAt(points, `${i}`),
      queries: asked.map((at, k) => ({ ...boundsAround(at, at, 2), owners: k === 1 ? ['0', '2', '3'] : undefined })),
    }));
    const index = new SolidIndex();
    for (const { moved, shift, count, withdrawn } of passes) {
      for (const [i, points] of moved) all[i].groups = ballsAt(points, all[i].name);
      all.push(...all.splice(0, shift));
      index.restart();
      const present = [];
      for (const [i, one] of all.slice(0, count).entries()) {
        if (i === withdrawn && i > 0) index.remove(present.shift());
        const solids = present.flat().flatMap((group) => group.solids);
        const radiiOf = (found) => found.map(({ solid }) => solid.radius).sort();
        const answersTo = (query) =>
          solids.filter(({ bounds, owner }) => intersects(bounds, query) && (query.owners?.includes(owner) ?? true));
        const answers = one.queries.map((query) => radiiOf(answersTo(query)));
        const isSame = answers.join(';') === one.answers;
        if (one.log) expect(holdsIn(one.log, index)).toBe(isSame);
        if (!isSame) {
          [one.log, one.answers] = [newQueryLog(one.name), answers.join(';')];
          expect(one.queries.map((query) => radiiOf(logQuery(one.log, index, query, query)))).toEqual(answers);
          closeLog(one.log, index);
        }
        index.add(one.groups);
        present.push(one.groups);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
