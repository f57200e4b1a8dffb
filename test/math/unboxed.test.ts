import fc from 'fast-check';
import { unboxed } from '../../src/math/unboxed.js';

test('unboxing changes no value', () => {
  const data = fc.anything({ values: [fc.double(), fc.array(fc.double()), fc.string(), fc.float32Array()] });
  fc.assert(fc.property(fc.clone(data, 2), ([value, twin]) => void expect(unboxed(value)).toEqual(twin)));
});

test('what two parts of the data share stays shared, and their lists of numbers are new', () => {
  const [finish, matrix] = [{ wear: 0.5 }, [1, 2.5]];
  const [first, second] = unboxed([{ finish, matrix }, { finish }]);
  expect([first.finish === second.finish, first.matrix === matrix]).toEqual([true, false]);
});
