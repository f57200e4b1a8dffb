import { bakeInPlace } from '../../src/bake/in-place.js';
import { LevelPlacer } from '../../src/level/place-levels.js';
import { applyFix } from '../../src/problems/fix.js';
import { unmatchedNodes } from '../../src/problems/validators/unmatched-nodes.js';
import { box } from '../support/scenes.js';
import { checkOnce, lockedOn, openPlant, summaryOf } from './support.js';

const ALONG_X = [[-3, 1, 0], [3, 1, 0]]; // prettier-ignore
const ALONG_Z = [[0, 1, -3], [0, 1, 3]]; // prettier-ignore
const CORNER = [[-3, 1, 0], [0, 1, 0], [0, 1, 3]]; // prettier-ignore
const pillar = (rest) => box([-0.5, 0, -0.5], [0.5, 3, 0.5], rest);
const found = (meshes, ...pipes) => summaryOf(checkOnce(meshes, pipes));

/** The problems that are left after the first one's fix. */
function afterFix(meshes, ...pipes) {
  const project = structuredClone({ version: 1, levels: [], pipes });
  applyFix(project, checkOnce(meshes, pipes).problems[0].fix);
  return found(meshes, ...project.pipes);
}

test('a pipe with no route is an error, and one past a limit is told apart from it', () => {
  const buried = { name: 'buried', start: [0, 1, 0], end: [3, 1, 0] };
  const looped = { name: 'looped', start: [0, 1, 9], end: [900, 1, 9], expansionLoopEvery: 2 };
  expect(found([pillar()], buried, looped)).toEqual(['error no-route buried', 'error over-limit looped']);
});

describe('cutting the level', () => {
  test('is an error for a locked pipe, with its place, and unlocking mends it', () => {
    const [problem] = checkOnce([pillar()], [lockedOn('a', ALONG_X)]).problems;
    expect(problem).toMatchObject({ severity: 'error', kind: 'cuts-level', place: [expect.closeTo(-0.5, 2), 1, 0] });
    expect(afterFix([pillar()], lockedOn('a', ALONG_X))).toEqual([]);
  });

  test('is an error for a baked pipe, and unbaking mends it', () => {
    const pipe = lockedOn('a', ALONG_X);
    const baked = { ...pipe, baked: bakeInPlace(checkOnce([], [pipe]).built[0]) };
    expect([found([pillar()], baked), afterFix([pillar()], baked)]).toEqual([['error cuts-level a'], []]);
  });

  test('is a warning for a path, and nothing for a pipe that ignores obstacles', () => {
    expect(found([pillar()], { name: 'a', path: ALONG_X, supports: 'none' })).toEqual(['warning cuts-level a']);
    expect(found([pillar()], lockedOn('a', ALONG_X, { avoidObstacles: false }))).toEqual([]);
  });

  test('is found in an elbow, but not in the corner that the elbow leaves free', () => {
    const pipe = lockedOn('a', CORNER, { elbowType: 'bent', bendRadius: 2 });
    expect(found([box([-0.7, 0, 0.5], [-0.5, 3, 0.7])], pipe)).toEqual(['error cuts-level a']);
    expect(found([box([-0.3, 0, -0.3], [0.3, 3, 0.3])], pipe)).toEqual([]);
  });

  test('is not lying on a floor, or ending on a slanted wall', () => {
    expect(found([box([-9, 0, -9], [9, 0.95, 9])], lockedOn('a', ALONG_X, { diameter: 0.1 }))).toEqual([]);
    const slanted = box([-2, -9, -9], [2, 9, 9], { rotation: [0, 70, 0] });
    const onFace = -2 / Math.cos((70 * Math.PI) / 180);
    expect(found([slanted], lockedOn('a', [[-9, 1, 0], [onFace, 1, 0]]))).toEqual([]); // prettier-ignore
  });

  test('is a warning in a keep-out box, and in a PipeWall only where there is no sleeve', () => {
    const pipe = lockedOn('a', ALONG_X);
    expect(found([pillar({ type: 'keep-out' })], pipe)).toEqual(['warning in-keep-out a']);
    expect(found([pillar({ tag: 'PipeWall' })], pipe)).toEqual([]);
    const wall = (degrees) => box([-0.1, -5, -5], [0.1, 5, 5], { tag: 'PipeWall', rotation: [0, degrees, 0] });
    expect(found([wall(30)], pipe)).toEqual([]);
    expect(found([wall(60)], pipe)).toEqual(['warning no-sleeve a']);
  });

  test('follows a mesh that moves, and casts nothing while nothing near changes', () => {
    const { plant, check } = openPlant();
    const [pipes, far] = [[lockedOn('a', ALONG_X)], () => box([20, 0, 20], [21, 1, 21])];
    const meshes = [pillar()];
    expect(summaryOf(check(meshes, pipes))).toEqual(['error cuts-level a']);
    const { casts } = plant.totals;
    expect([summaryOf(check([...meshes, far()], pipes)), plant.totals.casts]).toEqual([['error cuts-level a'], casts]);
    expect(summaryOf(check([far()], pipes))).toEqual([]);
  });
});

describe('two pipes', () => {
  test('that are locked across each other give one error, which unlocking mends', () => {
    const pipes = [lockedOn('a', ALONG_X), lockedOn('b', ALONG_Z)];
    expect([found([], ...pipes), afterFix([], ...pipes)]).toEqual([['error cuts-pipe b'], []]);
  });

  test('give the error to the locked one if the other is a path, and two paths give a warning', () => {
    const path = (name, points) => ({ name, path: points, supports: 'none' });
    expect(found([], lockedOn('a', ALONG_X), path('b', ALONG_Z))).toEqual(['error cuts-pipe a']);
    expect(found([], path('a', ALONG_X), path('b', ALONG_Z))).toEqual(['warning cuts-pipe b']);
    expect(found([], path('a', ALONG_X), path('copy', ALONG_X))).toEqual(['warning inside-pipe copy']);
  });

  test('that are routed inside each other give a warning', () => {
    const ghost = (name) => ({ name, start: ALONG_X[0], end: ALONG_X[1], collision: false, supports: 'none' });
    expect(found([], ghost('a'), ghost('b'))).toEqual(['warning inside-pipe b']);
  });

  test('do not cut at a tee, a cross, a sharp fork or a butt joint', () => {
    const ends = [[0, 1, 3], [0, 1, -3], [3, 1, 0.5]]; // prettier-ignore
    const branches = ends.map((end, i) => lockedOn(`branch ${i}`, [[0, 1, 0], end]));
    const onward = lockedOn('onward', [ALONG_X[1], [6, 1, 0]]);
    expect(found([], lockedOn('main', ALONG_X, { diameter: 0.3 }), ...branches, onward)).toEqual([]);
  });
});

test('a locked branch that its main has left is a warning, which unlocking mends', () => {
  const branch = lockedOn('branch', [[0, 1, 0], [0, 1, 3]], { startOn: 'main' }); // prettier-ignore
  const mainAt = (z) => ({ name: 'main', start: [-3, 1, z], end: [3, 1, z], supports: 'none' });
  const { check } = openPlant();
  expect(summaryOf(check([], [mainAt(0), branch]))).toEqual([]);
  expect(summaryOf(check([], [mainAt(-2), branch]))).toEqual(['warning loose-branch branch']);
  expect(afterFix([], mainAt(-2), branch)).toEqual([]);
});

test('a long level span with no support is a warning, but a tall riser is not', () => {
  const floor = [box([-20, -1, -20], [20, 0, 20])];
  const at = (y, rest) => ({ name: 'a', start: [-8, y, 0], end: [8, y, 0], ...rest });
  expect(checkOnce(floor, [at(19)]).problems).toMatchObject([{ kind: 'unsupported-span', place: [0, 19, 0] }]);
  expect([
    found(floor, at(1)),
    afterFix(floor, at(9, { supportReach: 3 })),
    afterFix(floor, at(1, { supports: 'wall' })),
  ]).toEqual([[], [], []]);
  expect(found(floor, { name: 'riser', start: [0, 0, 0], end: [0, 20, 0] })).toEqual([]);
});

test('hand-placed equipment that is not drawn is a warning, and its fix removes only that', () => {
  const added = ['label', 'valve'].map((kind) => ({ kind, at: [0, 1, 0] }));
  const duct = lockedOn('duct', ALONG_X, { style: 'duct', added });
  expect(checkOnce([], [duct]).problems).toMatchObject([{ message: expect.stringContaining('duct cannot carry') }]);
  expect(afterFix([], duct)).toEqual([]);
  const stub = lockedOn('stub', [[0, 1, 0], [0.15, 1, 0]], { added: added.slice(1) }); // prettier-ignore
  expect(checkOnce([], [stub]).problems).toMatchObject([{ message: expect.stringContaining('no room') }]);
});

test('a tag, type or move that names no mesh is a warning; a parent node and a missing file give none', () => {
  const { geometry, matrix } = pillar();
  const nodes = [{ name: 'Hall' }, { name: 'Wall.001', parent: 0 }];
  const model = { nodes, meshes: [{ name: 'Wall.001', node: 1, geometry, matrix }] };
  const levels = [
    { file: 'a.glb', tags: { Hall: 'PipeWall', Wall: 'PipeWall' }, types: { Door: 'pawn' }, moved: { Hall: {} } },
    { file: 'missing.glb', tags: { Wall: 'PipeWall' } },
    { box: [1, 1, 1], types: { box: 'keep-out' } },
  ];
  const placer = new LevelPlacer();
  placer.place(levels, new Map([['a.glb', model]]));
  const problems = unmatchedNodes(levels, placer.models);
  expect(problems.map(({ level, fix }) => `${level} ${fix.key} ${fix.node}`)).toEqual([
    '0 tags Wall',
    '0 types Door',
    '0 moved Hall',
  ]);
  for (const { fix } of problems) applyFix({ levels, pipes: [] }, fix);
  expect(levels[0]).toEqual({ file: 'a.glb', tags: { Hall: 'PipeWall' } });
});

test('an item that cannot have its turn or its surface is reported, and can be kept as drawn', () => {
  const added = [
    { kind: 'valve', at: [2, 0.3, 0], turn: 180 },
    { kind: 'support', at: [4, 0.3, 0], type: 'ceiling' },
  ];
  const project = { pipes: [lockedOn('low', [[0, 0.3, 0], [6, 0.3, 0]], { added })] }; // prettier-ignore
  const floor = [box([-1, -1, -1], [7, 0, 1])];
  const { problems } = checkOnce(floor, project.pipes);
  expect(problems.map(({ message }) => message)).toEqual([
    expect.stringMatching(/turn of 180°, and is drawn at -?1\d\d°/),
    expect.stringContaining('is fixed to the floor'),
  ]);
  for (const { fix } of problems) applyFix(project, fix);
  expect(checkOnce(floor, project.pipes).problems).toEqual([]);
});
