import { readArithmetic } from '../../src/editor/ui/controls/arithmetic.js';

test.each([
  ['1.5', 1.5],
  [' .5 ', 0.5],
  ['1,5', 1.5],
  ['0,125', 0.125],
  ['−2', -2],
  ['1e-3', 0.001],
  ['(3 + 4) / 2', 3.5],
  ['2 + 3 * -4', -10],
  ['*= 2', 20],
  ['-=1+2', 7],
  ['80 mm', 0.08],
  ['1m + 5CM', 1.05],
  ['4in', 0.1016],
])('%s gives %d in a field of metres that held 10', (text, value) => {
  expect(readArithmetic(text, 'm')!(10)).toBeCloseTo(value, 12);
});

test("another unit may be typed after its own field's number", () => {
  expect(readArithmetic('2 mm', 'mm')!(0)).toBe(2);
  expect(readArithmetic('45°', '°')!(0)).toBe(45);
  expect(readArithmetic('2 cm', 'cells')).toBeUndefined();
});

test.each(['', 'abc', '1 +', '1 2', '1 / 0', '/= 0', '1,000', '1.234,5', 'alert(1)', '"1"', '2 ** 3', 'true', '!1'])(
  '%j is refused',
  (text) => expect(readArithmetic(text, 'm')).toBeUndefined(),
);
