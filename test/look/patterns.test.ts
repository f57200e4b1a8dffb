import { adoptPatterns, allPatterns, pattern, WEAR_CHANNELS } from '../../src/look/patterns.js';
import { GRAINS } from '../../src/parts/surfaces.js';

test('adopted patterns are those that would be made', () => {
  const names = [...WEAR_CHANNELS, ...GRAINS];
  const made = names.map((name) => Buffer.from(pattern(name, 1)));
  const saved = Buffer.concat([Buffer.alloc(3), ...allPatterns()]).subarray(3);
  adoptPatterns(saved);
  names.forEach((name, i) => {
    expect(pattern(name, 1).buffer).toBe(saved.buffer);
    expect([name, made[i].equals(Buffer.from(pattern(name, 1)))]).toEqual([name, true]);
  });
});
