import { boxToFill, toggleSection } from '../../src/editor/actions/view-actions.js';
import { EditorState } from '../../src/editor/state.js';
import { fillPipes } from '../../src/fill/fill.js';
import { LevelPlacer } from '../../src/level/place-levels.js';
import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { room } from '../support/scenes.js';

const levels = [{ generate: { seed: 3, width: 13, depth: 13 } }];
const meshes = new LevelPlacer().place(levels, new Map());

let fill;
beforeAll(async () => {
  const havok = await loadHavok();
  fill = (pipes, options, level = { levels, meshes }) =>
    finish(fillPipes(havok, { project: { version: 1, levels: level.levels, pipes }, meshes: level.meshes, options }));
});

function sectionBoxOf(levelMeshes) {
  const state = new EditorState();
  state.levelMeshes.value = levelMeshes;
  toggleSection(state, 'box');
  return state;
}

test('the section box, as it first appears, is filled up to the ceiling that it cuts away', () => {
  const state = sectionBoxOf(meshes);
  expect(fill([], { box: boxToFill(state), density: 0.1 }).length).toBeGreaterThan(0);
  expect(() => fill([], { box: state.section.value, density: 0.1 })).toThrow(/in the box.*floor to ceiling\.$/);
});

test('the box is raised to the ceiling of its own storey only', () => {
  const state = sectionBoxOf([...room([0, 0, 0], [9, 4, 9]), ...room([0, 4.4, 0], [9, 8, 9])]);
  const topFor = (top) => {
    state.section.value = { min: [0, 0, 0], max: [9, top, 9] };
    return boxToFill(state).max[1];
  };
  expect([topFor(2.5), topFor(4.6)]).toEqual([expect.closeTo(4.1), 4.6]);
});

test('a full level is said to be full, and only a level with no rooms is asked about its units', () => {
  const pipes = [];
  expect(() => {
    for (let round = 0; round < 10; round++) pipes.push(...fill(pipes, { density: 0.1 }));
  }).toThrow(/^There is no room for more pipes/);
  const tiny = { levels: [{ file: 'tiny.glb' }], meshes: room([0, 0, 0], [0.09, 0.04, 0.09], 0.002) };
  expect(() => fill([], {}, tiny)).toThrow('not in metres');
});
