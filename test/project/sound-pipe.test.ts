import fc from 'fast-check';
import { pipeSchema, soundPipe } from '../../src/project/pipe.js';
import { runs } from '../support/random-scenes.js';
import everySetting from './every-setting.json';

test('checking only the keys that a pipe has agrees with the whole schema, key order and all', () => {
  const entries = everySetting.pipes.flatMap((pipe) => Object.entries(pipe));
  const key = fc.constantFrom('unknown', '__proto__', 'toString', ...Object.keys(pipeSchema.shape));
  const odd = fc.tuple(key, fc.oneof(fc.constant(undefined), fc.jsonValue({ maxDepth: 1 })));
  const pipe = fc
    .tuple(
      fc.constantFrom(...everySetting.pipes),
      fc.array(fc.constantFrom(...entries)),
      fc.array(odd, { maxLength: 1 }),
    )
    .map(([base, more, wrong]) => Object.fromEntries([...more, ...Object.entries(base), ...wrong]));
  const property = fc.property(fc.oneof({ arbitrary: pipe, weight: 9 }, fc.jsonValue()), (data) => {
    const entriesOf = (value?: object) => value && Object.entries(value);
    expect(entriesOf(soundPipe(data))).toEqual(entriesOf(pipeSchema.safeParse(data).data));
  });
  fc.assert(property, runs(500));
});
