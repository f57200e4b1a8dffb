import fc from 'fast-check';
import { generatedModel } from '../../src/level/generated-model.js';
import { placeLevel } from '../../src/level/place-levels.js';
import { readLevelFile } from '../../src/level/read-level-file.js';
import { placement, transformPoint } from '../../src/math/matrix.js';
import { facingOf, placeOfEnd } from '../../src/plant/ends/end-place.js';
import { fixToLevel } from '../../src/plant/ends/fix-to-level.js';
import { followLevel } from '../../src/plant/ends/follow-level.js';
import { pipeNameUnder } from '../../src/plant/ends/on-pipes.js';
import { applyFix } from '../../src/problems/fix.js';
import { pipeToWorld } from '../../src/project/pipe.js';
import { checkOnce, openPlant, summaryOf } from '../problems/support.js';
import { box } from '../support/scenes.js';
import { boilerRoom, merged, moved, near, wallToWall, without } from './support.js';

const LEVEL = boilerRoom();
const follow = (meshes, pipe) => followLevel(meshes, [pipe])[0];
const at = (pipe, end) => placeOfEnd(pipe, end).point;
const viaOf = (pipe) => transformPoint(pipeToWorld(pipe), pipe.via[0]);
const routedEnds = (meshes, pipe) => {
  const { built, problems } = checkOnce(meshes, [pipe]);
  expect(problems.filter(({ kind }) => kind !== 'unsupported')).toEqual([]);
  return [built[0].route.centreline.points[0], built[0].route.centreline.points.at(-1)];
};

describe('a plain name', () => {
  const pipe = wallToWall({ startAt: 'west', endAt: 'east', supports: 'none' });

  test.each([0.3, -0.1, -0.5, -3])('of a wall that moves %d m puts the end on its near face', (shift) => {
    expect(routedEnds(moved(LEVEL, 'east', [shift, 0, 0]), pipe)).toEqual([near([0, 3, 6]), near([10 + shift, 3, 6])]);
  });

  test('finds the wall for an end that has no direction', () => {
    const free = { ...pipe, startDir: undefined, endDir: undefined };
    for (const shift of [0.3, -0.15])
      expect(follow(moved(LEVEL, 'east', [shift, 0, 0]), free).end).toEqual(near([10 + shift, 3, 6]));
  });

  test('stays on a wall that is inside out, but not on the back of one that has come nearer by its thickness', () => {
    const [{ geometry, ...east }] = merged([LEVEL[1]], 'east');
    const inverted = { ...east, geometry: { ...geometry, indices: geometry.indices.toReversed() } };
    expect(follow([inverted], pipe).end).toEqual([10, 3, 6]);
    expect(follow(moved(LEVEL, 'east', [-0.2, 0, 0]), pipe).end).toEqual([9.8, 3, 6]);
  });

  test('finds each wall of a level that is one mesh', () => {
    const level = merged(moved(LEVEL, 'east', [-0.1, 0, 0]), 'all');
    expect(follow(level, { ...pipe, startAt: 'all', endAt: 'all' })).toMatchObject({
      start: [0, 3, 6],
      end: [9.9, 3, 6],
    });
  });

  test('of a socket gives the place and the facing, and needs no point', () => {
    const fed = { name: 'a', startAt: 'outlet', end: [9, 0, 7], endDir: '+y', supports: 'none' };
    expect(follow(LEVEL, fed)).toMatchObject({ start: [5, 1, 3], startDir: '+z' });
    expect(routedEnds(moved(LEVEL, 'boiler', [1, 0, 1]), fed)[0]).toEqual(near([6, 1, 4]));
    const [problem] = checkOnce(without(LEVEL, 'boiler'), [fed]).problems;
    expect(problem).toMatchObject({ severity: 'error', message: expect.stringContaining('"outlet"') });
  });

  test('of a socket that lies on a surface unturned faces out of it', () => {
    const boiler = { ...LEVEL.at(-1), sockets: [{ name: 'flue', matrix: placement([0, 0.5, 0]), isLoose: false }] };
    expect(follow([boiler], { name: 'a', startAt: 'flue', end: [0, 9, 0] }).startDir).toBe('+y');
  });

  test('may be an empty node or a group of a glTF file', async () => {
    const data = Buffer.from(Float32Array.of(-9, -9, 0, 9, -9, 0, 0, 9, 0).buffer).toString('base64');
    const gltf = {
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }],
      nodes: [
        { name: 'Machine', translation: [0, 0, -2], children: [1, 2] },
        { name: 'Body', mesh: 0 },
        { name: 'Tap', translation: [1, 2, 1], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] },
      ],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${data}` }],
    };
    const model = await readLevelFile('a.gltf', () => new TextEncoder().encode(JSON.stringify(gltf)));
    const meshes = placeLevel({ file: 'a.gltf', position: [10, 0, 0] }, model);
    const given = { name: 'a', start: [10, 1, 0], startDir: '+z', startAt: 'Machine', endAt: 'Tap' };
    expect(follow(meshes, given)).toMatchObject({ start: [10, 1, -2], end: [11, 2, -1], endDir: '+x' });
  });

  test('may be a port of generated equipment', () => {
    const model = generatedModel({ seed: 1 });
    const [{ mesh, point, direction }] = model.plan.ports;
    const meshes = placeLevel({ generate: { seed: 1 }, position: [0, 5, 0] }, model);
    const fed = follow(meshes, { name: 'a', startAt: `${mesh} port 1`, end: [0, 0, 0] });
    expect([fed.start, facingOf(fed, 'start')]).toEqual([near(point.with(1, point[1] + 5)), near(direction)]);
  });
});

describe('a pipe that was fixed to the level', () => {
  const onBoiler = fixToLevel(LEVEL, wallToWall({ start: [4.5, 2, 2.5], startDir: '+y', supports: 'none' }));

  test('names what its ends are on, and does not change while the level stays', () => {
    expect(onBoiler).toMatchObject({ startAt: 'boiler', endAt: 'east' });
    expect(fixToLevel(LEVEL, wallToWall({ start: [5, 1, 3], startDir: '+z' })).startAt).toBe('outlet');
    expect(fixToLevel(LEVEL, wallToWall({ start: [1, 3, 6] })).startAt).toBeUndefined();
    expect(follow(boilerRoom(), onBoiler)).toBe(onBoiler);
  });

  test('goes with a machine that slides out of its line, also if the export bakes that into the vertices', () => {
    const level = moved(LEVEL, 'boiler', [-3, 0, 2]);
    const baked = [...without(level, 'boiler'), ...merged([level.at(-1)], 'boiler')];
    for (const meshes of [level, baked]) expect(at(follow(meshes, onBoiler), 'start')).toEqual(near([1.5, 2, 4.5]));
  });

  test('stays on a mesh that is renamed, renumbered or made longer', () => {
    const others = without(LEVEL, 'boiler');
    const namesake = box([0, 0, 0], [2, 2, 1], { name: 'boiler #1' });
    for (const changed of [
      [{ ...LEVEL.at(-1), name: 'heater' }],
      [namesake, { ...LEVEL.at(-1), name: 'boiler #2' }],
      [box([4, 0, 2], [8, 2, 3], { name: 'boiler' })],
    ])
      expect(follow([...others, ...changed], onBoiler)).toMatchObject({
        start: [4.5, 2, 2.5],
        startAt: changed.at(-1).name,
      });
  });

  test('keeps a via at its distance from a wall, and takes a hook along with its mesh', () => {
    const steered = fixToLevel(LEVEL, wallToWall({ via: [[5, 3.8, 7.8]] }));
    expect(viaOf(follow(moved(LEVEL, 'south', [1, 0, -0.5]), steered))).toEqual(near([5, 3.8, 7.3]));
    const hooked = fixToLevel(LEVEL, wallToWall({ preset: 'hanging-cable', via: [[4.5, 1.5, 3]] }));
    expect(viaOf(follow(moved(LEVEL, 'boiler', [3, 0, 1]), hooked))).toEqual(near([7.5, 1.5, 4]));
  });

  test('moves the risers of a bundle out of the way of a wall, and leaves them when it draws back', () => {
    const risers = [0.3, 0.9, 1.5].map((x, index) =>
      fixToLevel(LEVEL, wallToWall({ name: `p${index}`, bundle: 'b', start: [x, 0, 6], startDir: '+y' })),
    );
    const startsWith = (shift) => followLevel(moved(LEVEL, 'west', [shift, 0, 0]), risers).map(({ start }) => start[0]);
    expect([startsWith(0.5), startsWith(-0.5)]).toEqual([near([0.8, 1.4, 2]), [0.3, 0.9, 1.5]]);
  });

  test('stays on a wall that is cut short by the wall beside it', () => {
    const pipe = fixToLevel(LEVEL, wallToWall({ end: [10, 3, 7.8] }));
    const level = [
      ...without(moved(LEVEL, 'south', [0, 0, -1]), 'east'),
      box([10, 0, 0], [10.2, 4, 7], { name: 'east' }),
    ];
    expect(follow(level, pipe).end).toEqual([10, 3, 6.8]);
  });

  test('goes, with its branches and vias, wherever the whole level goes', () => {
    const pipes = [
      wallToWall({ via: [[5, 2.5, 5]] }),
      { name: 'drop', startOn: 'main', start: [2, 3, 6], end: [2, 0, 7.7], endDir: '+y' },
      { name: 'feed', start: [5, 1, 3], startDir: '+z', endOn: 'drop' },
      { name: 'vent', start: [5, 2, 2.5], startDir: '+y', end: [5, 3, 1] },
    ].map((pipe) => fixToLevel(LEVEL, pipe));
    const metres = fc.integer({ min: -50, max: 50 }).map((value) => value / 2);
    const property = fc.property(fc.tuple(metres, metres, metres), fc.nat(359), (offset, degrees) => {
      const [level, motion] = [moved(LEVEL, '', offset, [0, degrees, 0]), placement(offset, [0, degrees, 0])];
      const after = followLevel(level, pipes);
      const [main, drop, feed, vent] = after;
      expect([
        at(main, 'end'),
        viaOf(main),
        at(drop, 'start'),
        at(drop, 'end'),
        at(feed, 'start'),
        at(vent, 'end'),
      ]).toEqual(
        [pipes[0].end, pipes[0].via[0], pipes[1].start, pipes[1].end, pipes[2].start, pipes[3].end].map((point) =>
          near(transformPoint(motion, point)),
        ),
      );
      expect(followLevel(level, after)).toBe(after);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe('a cable that is fixed to a pipe', () => {
  const stub = (y) => ({ name: 'stub', start: [0, y, 6], startDir: '+x', end: [3, y, 6], supports: 'none' });
  const hose = { name: 'hose', preset: 'hose', start: [3, 2, 6], startAt: 'stub end', end: [5, 0, 6] };
  const cable = {
    ...hose,
    name: 'cable',
    preset: 'hanging-cable',
    start: [2, 2, 5.95],
    startDir: '-z',
    startAt: 'stub',
  };

  test('goes with its side or its open end, and says when the pipe is gone', () => {
    const { plant, check } = openPlant();
    for (const y of [2, 3, 2.5]) {
      const { built, problems } = check(LEVEL, [hose, { ...cable, end: [2, 0, 4] }, stub(y)]);
      const starts = built.slice(0, 2).map(({ route }) => route.centreline.points[0]);
      expect([starts, problems]).toEqual([[near([3, y, 6]), near([2, y, 5.95])], []]);
      expect(starts.map((point) => pipeNameUnder(built, { point }))).toEqual(['stub end', 'stub']);
    }
    expect(summaryOf(check(LEVEL, [hose]))).toEqual(['warning loose-end hose']);
    plant.dispose();
  });
});

test('a plant that is kept follows a pipe that is edited in place, and a level that moves', () => {
  const { plant, check } = openPlant();
  const pipe = wallToWall({ endAt: 'east', supports: 'none' });
  const endIn = (level) => check(level, [pipe]).built[0].route.centreline.points.at(-1)[0];
  expect([endIn(LEVEL), endIn(LEVEL)]).toEqual([10, 10]);
  pipe.end[0] = 9;
  expect([endIn(LEVEL), endIn(moved(LEVEL, 'east', [1, 0, 0]))]).toEqual([10, 11]);
  plant.dispose();
});

describe('a loss is a problem with a fix', () => {
  function afterFix(meshes, pipe, expected) {
    const project = { version: 1, levels: [], pipes: [structuredClone(pipe)] };
    const result = checkOnce(meshes, project.pipes);
    expect(summaryOf(result)).toEqual([expected]);
    applyFix(project, result.problems[0].fix);
    expect(checkOnce(meshes, project.pipes).problems).toEqual([]);
    return project.pipes[0];
  }
  const pipe = fixToLevel(LEVEL, wallToWall({ supports: 'none' }));

  test('an end takes the wall that has replaced its own, or is freed', () => {
    const replaced = [...without(LEVEL, 'east'), box([10.5, 0, 0], [11, 4, 8], { name: 'annex' })];
    expect(afterFix(replaced, pipe, 'warning loose-end main')).toMatchObject({ endAt: 'annex', end: [10.5, 3, 6] });
    expect(afterFix(without(LEVEL, 'east'), pipe, 'warning loose-end main').endAt).toBeUndefined();
  });

  test('a locked pipe stays until it is unlocked', () => {
    const [locked, level] = [{ ...pipe, locked: [pipe.start, pipe.end] }, moved(LEVEL, 'east', [0.3, 0, 0])];
    expect(follow(level, locked)).toBe(locked);
    expect(afterFix(level, locked, 'warning loose-end main').locked).toBeUndefined();
  });

  test('a hook in mid-air is removed', () => {
    const cable = fixToLevel(LEVEL, wallToWall({ preset: 'hanging-cable', via: [[4.5, 1.9, 3]] }));
    expect(afterFix(without(LEVEL, 'boiler'), cable, 'warning loose-hook main').via).toEqual([]);
  });
});
