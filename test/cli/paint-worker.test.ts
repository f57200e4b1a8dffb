import { seemsToPaint } from '../../src/cli/launch/paint-worker.js';

test.each([
  ['bake a.json -o a.glb --json', true],
  ['bake A.PIPEWRIGHT --placements p.json', true],
  ['bake a.json --no-textures', false],
  ['bake a.json b.json', false],
  ['bake --help', false],
  ['route a.json', false],
])('"%s" starts the paint thread early: %s', (line, isEarly) => {
  expect(seemsToPaint(line.split(' '))).toBe(isEarly);
});
