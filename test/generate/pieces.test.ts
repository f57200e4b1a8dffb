import { PATTERN_SIZES } from '../../src/generate/finish.js';
import { PROP_NAMES, propNamed } from '../../src/generate/props/catalogue.js';
import { THEMES } from '../../src/generate/theme.js';
import { paintPattern } from '../../src/look/level-patterns.js';
import { formatPoint } from '../../src/math/vec3.js';
import { flickersIn } from './inspection.js';

const rulesOf = ({ rooms, hallway, decoration }) => [
  ...Object.values(rooms).flatMap(({ core, extras }) => [...core, ...extras]),
  ...hallway.extras,
  ...decoration,
];

test('the themes name only pieces that exist, and use them all', () => {
  const named = Object.values(THEMES).flatMap((theme) => [
    ...Object.values(theme.fittings),
    ...Object.values(theme.rooms).flatMap(({ pendant }) => pendant ?? []),
    ...rulesOf(theme).flatMap(({ pieces }) =>
      pieces.flatMap((name) => theme.sets[name]?.map(([piece]) => piece) ?? name),
    ),
  ]);
  expect([...new Set(named)].sort()).toEqual(PROP_NAMES.toSorted());
});

test('the themes name only finishes that exist, and use them all', () => {
  for (const { rooms, hallway, finishes, outside, roof, reveals } of Object.values(THEMES)) {
    const named = [hallway, ...Object.values(rooms)]
      .flatMap(({ decor }) => Object.values(decor).flat(2))
      .filter((name) => typeof name === 'string');
    expect([...new Set([outside, roof, reveals, ...named])].sort()).toEqual(Object.keys(finishes).sort());
  }
});

test('every piece is low-poly, with finite vertices and colours in range', () => {
  for (const { name, geometry, parts } of PROP_NAMES.map(propNamed)) {
    const isSound = parts().every(
      ({ positions, uvs, colors }) =>
        [...positions, ...uvs].every(Number.isFinite) && colors.every((value) => value >= 0 && value <= 1),
    );
    expect([name, isSound, geometry.indices.length / 3 < 2000]).toEqual([name, true, true]);
  }
});

test('no piece has faces that flicker, apart from those on the floor or against the wall', () => {
  const isHidden = ({ normal, corners: [[, y, z]] }) =>
    (normal[1] < -0.99 && Math.abs(y) < 1e-4) || (normal[2] < -0.99 && Math.abs(z) < 1e-4);
  const faults = PROP_NAMES.flatMap((name) => {
    const seen = flickersIn(propNamed(name).geometry).filter((face) => !isHidden(face));
    return [...new Set(seen.map(({ normal }) => formatPoint(normal)))]
      .slice(0, 2)
      .map(
        (way) =>
          `${name} towards ${way} at ${formatPoint(seen.find((face) => formatPoint(face.normal) === way).corners[0])}`,
      );
  });
  expect(faults).toEqual([]);
});

test.each(Object.keys(PATTERN_SIZES))('the pattern %s is bright, has detail, and tiles', (pattern) => {
  const { width, pixels } = paintPattern(pattern);
  const at = (x, y) => pixels[((y % width) * width + (x % width)) * 4];
  const lines = Array.from({ length: width / 4 }, (_, i) => i * 4);
  const mean = (valueAt) => lines.reduce((sum, line) => sum + valueAt(line), 0) / lines.length;
  expect(mean((x) => mean((y) => at(x, y)))).toBeGreaterThan(185);
  for (const step of [(i, j) => at(i + 1, j) - at(i, j), (i, j) => at(j, i + 1) - at(j, i)]) {
    const jumps = Array.from({ length: width }, (_, i) => mean((j) => Math.abs(step(i, j))));
    expect(jumps.pop()).toBeLessThan(1.5 * Math.max(...jumps) + 1);
    expect(Math.max(...jumps)).toBeGreaterThan(0);
  }
});
