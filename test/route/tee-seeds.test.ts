import fc from 'fast-check';
import { Search } from '../../src/route/search/search.js';
import { boxes, clearOf, meshesOf, runs, stepped } from '../support/random-scenes.js';
import { routeAll } from '../support/routing.js';

/** The cost of the first search that has exits waiting, and how many of them it took up. */
function firstSearchOf(meshes, specs, admitsAll) {
  const { seed, outcome } = Search.prototype;
  let first;
  Search.prototype.seed = function () {
    this.waited = this.sides.flatMap(({ waiting }) => waiting).length;
    for (const side of admitsAll ? this.sides : []) side.waiting.forEach((_, index) => side.admit(index));
    seed.call(this);
  };
  Search.prototype.outcome = function () {
    const admitted = this.sides.reduce((sum, side) => sum + side.admitted.size, 0);
    if (this.waited > 0) first ??= { cost: this.best[0], waited: this.waited, admitted };
    return outcome.call(this);
  };
  try {
    routeAll(meshes, specs);
  } finally {
    Object.assign(Search.prototype, { seed, outcome });
  }
  return first;
}

test('a search that takes up only some of the places for a tee finds a route as cheap as one that takes all', () => {
  const totals = { searches: 0, waited: 0, admitted: 0 };
  const branch = fc.record({
    end: fc.tuple(stepped(0, 6, 0.05), stepped(0, 5, 0.05), fc.constantFrom(0.5, 1.3, 4.25, 5)),
    endDir: fc.constantFrom('any', '-y', '+x'),
    hugWeight: fc.constantFrom(0, 0.5, 3),
    headroom: fc.constantFrom(0, 2.1),
    heightWeight: fc.constantFrom(1e-9, 0.3),
    bendCost: fc.constantFrom(0.5, 2, 6),
  });
  const property = fc.property(boxes(), fc.constantFrom([6, 3, 3], [6, 4.1, 2]), branch, (scene, end, spec) => {
    const main = { name: 'main', start: [0, 3, 3], end };
    const meshes = meshesOf(clearOf(scene, [main.start, main.end, spec.end], 0.3));
    const specs = [main, { startOn: 'main', diameter: 0.04, ...spec }];
    const [some, all] = [false, true].map((admitsAll) => firstSearchOf(meshes, specs, admitsAll));
    expect(some?.cost.toFixed(5)).toBe(all?.cost.toFixed(5));
    if (!some) return;
    totals.searches++;
    totals.waited += some.waited;
    totals.admitted += some.admitted;
  });
  const offsetAtTee = [[], [6, 4.1, 2], { end: [0.85, 4.2, 1.3], endDir: '+x', heightWeight: 1e-9, bendCost: 6 }];
  fc.assert(property, { ...runs(100), examples: [offsetAtTee] });
  expect(totals.searches).toBeGreaterThan(50);
  expect(totals.admitted).toBeLessThan(totals.waited / 2);
});
