import fc from 'fast-check';
import { bakeInPlace } from '../../src/bake/in-place.js';
import { boxes, clearOf, meshesOf, runs, stepped, triple } from '../support/random-scenes.js';
import { box, room } from '../support/scenes.js';
import { checkOnce, lockedOn, openPlant } from './support.js';

const point = triple(stepped(0, 5, 0.25));
const look = fc.record({
  style: fc.constantFrom('steel', 'steel', 'copper', 'duct', 'tray'),
  diameter: fc.constantFrom(0.015, 0.1, 0.25),
  clearance: fc.constantFrom(0, 0.05),
  slope: fc.constantFrom(0, 0, 0.02),
  diagonals: fc.boolean(),
  supports: fc.constant('none'),
  maxSearchSteps: fc.constant(20_000),
});
const pipe = fc.record({ start: point, end: point, look, isBranch: fc.boolean() });
const turn = triple(fc.constantFrom(0, 0, 20, 45));

test('locking or baking routed pipes gives no cut', () => {
  const property = fc.property(boxes(turn), fc.array(pipe, { minLength: 2, maxLength: 4 }), (scene, drawn) => {
    const pipes = drawn.map(({ start, end, look, isBranch }, i) => ({
      name: `pipe ${i}`,
      ...(isBranch && i > 0 ? { ...drawn[0].look, startOn: 'pipe 0' } : { ...look, start }),
      end,
    }));
    const ends = drawn.flatMap(({ start, end }) => [start, end]);
    const wall = box([2.56, 0, 0], [2.69, 5, 5], { tag: 'PipeWall' });
    const meshes = [...room([0, 0, 0], [5, 5, 5]), wall, ...meshesOf(clearOf(scene, ends, 0.1))];
    const { built } = checkOnce(meshes, pipes);
    const routed = built.flatMap((one, i) => (one.route.failure ? [] : { one, spec: pipes[i] }));
    const locked = routed.map(({ one, spec }) => ({ ...spec, locked: one.route.centreline.points }));
    const baked = routed.map(({ one, spec }) => ({ ...spec, baked: bakeInPlace(one) }));
    for (const fixed of [locked, baked]) {
      const added = checkOnce(meshes, fixed).problems.filter(({ kind }) => !['no-route', 'no-sleeve'].includes(kind));
      expect(added.map(({ message }) => message)).toEqual([]);
    }
  });
  fc.assert(property, runs(15));
});

test('after any edits, the list is the one that a fresh check gives', () => {
  const corner = triple(stepped(0, 2, 1));
  const edit = fc.record({ index: fc.nat(3), from: corner, to: corner, isMesh: fc.boolean() });
  const property = fc.property(fc.array(edit, { minLength: 8, maxLength: 12 }), (edits) => {
    const { plant, check } = openPlant();
    const [meshes, pipes] = [[], []];
    for (const { index, from, to, isMesh } of edits) {
      if (isMesh)
        meshes[index] = box(from.map((value) => value - 0.4), from.map((value) => value + 0.4)); // prettier-ignore
      else pipes[index] = lockedOn(`pipe ${index}`, [from, to]);
      const scene = [meshes.filter(Boolean), pipes.filter(Boolean)];
      const [kept, fresh] = [check(...scene), checkOnce(...scene)];
      expect(kept.problems).toEqual(fresh.problems);
    }
    plant.dispose();
  });
  fc.assert(property, runs(30));
});
