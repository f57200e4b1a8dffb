import { memoizeRecent } from '../../src/math/memoize.js';
import { PassList } from '../../src/math/pass-list.js';

test('only the answers for the last few arguments are kept', () => {
  const asked = [];
  const answerTo = memoizeRecent(2, ({ name }) => ({ name, count: asked.push(name) }));
  const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ name }));
  expect([a, b, a, c, b, a].map((key) => answerTo(key).count)).toEqual([1, 2, 1, 3, 2, 4]);
  expect(asked).toEqual(['a', 'b', 'c', 'a']);
});

test.each([0, 1, 2, 7])('a pass list finds each item by name when position %i is tried first', (likely) => {
  const list = new PassList(['a', 'b', 'c'].map((name) => ({ name })));
  expect(['a', 'b', 'c', 'd'].map((name) => list.positionOf(name, likely))).toEqual([0, 1, 2, undefined]);
  expect(['c', 'd'].map((name) => list.find(name, likely))).toEqual([{ name: 'c' }, undefined]);
});
