import { makeFill } from '../../src/fill/fill.js';
import { LevelPlacer } from '../../src/level/place-levels.js';
import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { followLevel } from '../../src/plant/ends/follow-level.js';
import { renewedFills, replaceablePipes, tidyFills, withFill } from '../../src/project/fills.js';
import { formatProject, parseProject } from '../../src/project/parse-project.js';
import { routeAll } from '../support/routing.js';
import { box, room } from '../support/scenes.js';
import { faultsIn } from './support.js';

const HALL = room([0, 0, 0], [20, 4, 10]);
const redo = 'Fill 1';

let havok, filled;
/** Through the text of the file, as the command does. */
const run = (project, meshes, job) =>
  parseProject(formatProject(withFill(project, finish(makeFill(havok, { project, meshes, ...job })))), 'p.json');
const edited = (project, name, change) => ({
  ...project,
  pipes: project.pipes.flatMap((pipe) => (pipe.name !== name ? pipe : change ? { ...pipe, ...change } : [])),
});
const faultsOf = ({ pipes }, meshes) => faultsIn(routeAll(meshes, pipes), meshes);

beforeAll(async () => {
  havok = await loadHavok();
  filled = run({ version: 1, levels: [{ file: 'hall.glb' }], pipes: [] }, HALL, { options: { mood: 'office' } });
});

test('with nothing changed, a redo gives the same project, and a new seed replaces every pipe in the same mood', () => {
  expect(run(filled, HALL, { redo })).toEqual(filled);
  const fresh = run({ ...filled, pipes: [], fills: undefined }, HALL, { options: { mood: 'office', seed: 2 } });
  expect(run(filled, HALL, { redo, options: { seed: 2 } })).toEqual(fresh);
});

test('an edited branch stays with its bundle through re-rolls, and new branches join that bundle', () => {
  const branch = filled.pipes.find(({ endOn }) => endOn);
  const { bundle } = filled.pipes.find(({ name }) => name === branch.endOn);
  const mine = edited(filled, branch.name, { color: '#123456' });
  const again = run(run(mine, HALL, { redo, options: { seed: 2 } }), HALL, { redo, options: { seed: 3 } });
  const kept = mine.pipes.filter((pipe) => pipe.name === branch.name || pipe.bundle === bundle);
  expect(again.pipes.slice(0, kept.length)).toEqual(kept);
  expect(again.pipes.slice(kept.length).some(({ endOn }) => kept.some(({ name }) => name === endOn))).toBe(true);
  expect(faultsOf(again, HALL)).toEqual([]);
});

test('a deleted pipe stays away, and the main under a pipe of the user’s own stays', () => {
  const { name } = filled.pipes.find(({ endOn }) => endOn);
  const less = edited(filled, name);
  expect(run(run(less, HALL, { redo }), HALL, { redo }).pipes).toEqual(less.pipes);
  const own = { name: 'own', startOn: filled.pipes[1].name, end: [10, 3, 5] };
  const loose = replaceablePipes({ ...filled, pipes: [...filled.pipes, own] }, filled.fills[redo]);
  expect([loose.has('own'), loose.has(own.startOn), loose.has(name)]).toEqual([false, false, true]);
});

test('after the level changes, pipes that only followed it are replaced, and the new ones fit', () => {
  const moved = HALL.map((mesh) => ({ ...mesh, matrix: mesh.matrix.with(12, mesh.matrix[12] + 0.4) }));
  const pipes = followLevel(moved, filled.pipes);
  expect(pipes).not.toEqual(filled.pipes);
  const followed = { ...filled, pipes, ...renewedFills(filled, pipes) };
  expect(replaceablePipes(followed, followed.fills[redo]).size).toBe(pipes.length);
  const divided = [...moved, box([9, 0, 0], [9.3, 4, 10])];
  expect(faultsOf(run(followed, divided, { redo }), divided)).toEqual([]);
});

test('a room that is re-rolled gets new pipes, and no other pipe changes', () => {
  const generate = { seed: 3, width: 21, depth: 13 };
  const meshesOf = ({ levels }) => new LevelPlacer().place(levels, new Map());
  const empty = { version: 1, levels: [{ generate }], pipes: [] };
  const before = run(empty, meshesOf(empty), { options: { density: 1 } });
  const rerolled = { ...before, levels: [{ generate: { ...generate, rerolls: { 1: 2 } } }] };
  const after = run(rerolled, meshesOf(rerolled), { redo, room: { level: 0, number: 1 } });
  const split = ({ pipes }, isInRoom) => pipes.filter(({ name }) => /^(?!Hallway)\D+ 1 /.test(name) === isInRoom);
  expect(split(after, false)).toEqual(split(before, false));
  expect(split(after, true)).not.toEqual(split(before, true));
  expect(split(after, true).some(({ endOn, startOn }) => /^Hallway/.test(endOn ?? startOn))).toBe(true);
  expect(faultsOf(after, meshesOf(rerolled))).toEqual([]);
});

test('a fill is forgotten with its last pipe or its level, and otherwise stays on its level', () => {
  const fills = { a: { level: 2, pipes: { p: '' } }, b: { level: 0, pipes: { p: '' } }, c: { pipes: { gone: '' } } };
  const project = { version: 1, levels: [], pipes: [{ name: 'p' }], fills };
  tidyFills(project, new Set([0]));
  expect(project.fills).toEqual({ a: { level: 1, pipes: { p: '' } } });
});
