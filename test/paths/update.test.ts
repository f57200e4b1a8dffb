import { formatProject, parseProject } from '../../src/project/parse-project.js';
import { imported, pointsIn } from './support.js';

/** A file of lines by name. */
const fileOf = (lines, diameter = 0.1) => ({
  'a.json': Object.entries(lines).map(([name, line]) => ({ name, diameter, points: pointsIn(line) })),
});
const pathsIn = ({ pipes }) => Object.fromEntries(pipes.map(({ name, path }) => [name, path?.join(' ')]));
const projectOf = async (lines) => (await imported(fileOf(lines))).project;
const TEE = { Main: '0,1,0 9,1,0', Branch: '3,1,0 3,1,3' };

test('a corrected line updates the pipe of its name, which keeps what was set on it', async () => {
  const project = await projectOf({ A: '0,1,0 4,1,0', B: '0,1,5 4,1,5' });
  project.pipes[0].style = 'copper';
  const result = await imported(fileOf({ A: '0,1.02,0 4,1.02,0' }, 0.2), {}, project);
  expect(result).toMatchObject({ added: 0, updated: 1 });
  expect(result.project.pipes).toEqual([
    { ...project.pipes[0], path: pointsIn('0,1.02,0 4,1.02,0'), diameter: 0.2, bendRadius: 0.3 },
    project.pipes[1],
  ]);
});

test('the same file again changes nothing', async () => {
  const project = await projectOf(TEE);
  const result = await imported(fileOf(TEE), {}, project);
  expect([result.added, result.updated, result.project]).toEqual([0, 0, project]);
});

test('a line that is no longer split loses its spare piece, and free ends get their fittings back', async () => {
  const project = await projectOf(TEE);
  project.pipes.push({ name: 'Drop', startOn: 'Main 2', end: [6, 0, 2] });
  const corrected = { Main: TEE.Main, Branch: '3,1,1 3,1,3' };
  const { project: updated } = await imported(fileOf(corrected), {}, project);
  expect(updated.pipes).toEqual([...(await projectOf(corrected)).pipes, { ...project.pipes.at(-1), startOn: 'Main' }]);
  expect(parseProject(formatProject(updated), 'p.json')).toEqual(updated);
});

test('a line that is now split gains a piece in its own look', async () => {
  const project = await projectOf({ Main: TEE.Main });
  project.pipes[0].style = 'copper';
  const { project: updated } = await imported(fileOf(TEE), {}, project);
  expect(pathsIn(updated)).toEqual(pathsIn(await projectOf(TEE)));
  expect(updated.pipes.map(({ style }) => style)).toEqual(['copper', 'copper', undefined]);
});

test('another line that only looks like a piece of this one stays', async () => {
  const project = await projectOf({ Main: '0,1,0 4,1,0', 'Main 2': '4,1,0 8,1,0' });
  const { project: updated } = await imported(fileOf({ Main: '0,1,1 4,1,0' }), {}, project);
  expect(pathsIn(updated)).toEqual({ Main: '0,1,1 4,1,0', 'Main 2': '4,1,0 8,1,0' });
});

test('a line with no name updates the pipe that it lies over', async () => {
  const { project } = await imported({ 'a.json': [pointsIn('0,1,0 4,1,0')] });
  const result = await imported({ 'a.json': [pointsIn('0,5,0 4,5,0')] }, {}, project);
  expect(pathsIn(result.project)).toEqual({ 'a 1': '0,5,0 4,5,0' });
});

test('a padlocked pipe and a routed pipe are never replaced', async () => {
  const project = await projectOf({ A: '0,1,0 4,1,0' });
  project.pipes[0].frozen = true;
  project.pipes.push({ name: 'B', start: [0, 0, 9], end: [4, 0, 9] });
  const result = await imported(fileOf({ A: '0,2,0 4,2,0', B: '0,1,5 4,1,5' }), {}, project);
  expect(result.project.pipes).toEqual([...project.pipes, expect.objectContaining({ name: 'B 2' })]);
  expect(result.notes.join()).toContain('padlocked');
});
