import { readFileSync, rmSync } from 'node:fs';
import { Command } from 'commander';
import { buildProject } from '../../src/cli/build-projects.js';
import { fillProject } from '../../src/cli/fill.js';
import { addKitCommand } from '../../src/cli/kit-command.js';
import { addPackCommand } from '../../src/cli/pack-command.js';
import { ProjectSession } from '../../src/node/serve/project-session.js';
import { folderWith } from '../node/temporary-folder.js';
import { FLANGED, kitObj, modelKit } from './generated-kit.js';

const PROJECT = { kits: { old: 'old.kit.json' }, pipes: [{ name: 'a', kit: 'old', start: [0, 1, 0], end: [4, 1, 3] }] };
const room = { generate: { width: 16, depth: 14 } };
const at = folderWith({
  'art/parts.obj': kitObj(modelKit(FLANGED)),
  'game/p.json': JSON.stringify(PROJECT),
  'game/rooms.json': JSON.stringify({ kits: PROJECT.kits, levels: [room] }),
});

function run(...words) {
  const program = new Command().exitOverride();
  addKitCommand(program);
  addPackCommand(program);
  return program.parseAsync(words, { from: 'user' });
}
const writeKit = (...flags) => run('kit', at('art/parts.obj'), '-o', at('game/old.kit.json'), ...flags);
const itemsOf = async (path) => (await buildProject(at(path))).pipes[0].dressing.items.map(({ name }) => name);

beforeAll(() => jest.spyOn(console, 'log').mockImplementation());

test('a missing kit is an error that names its file', async () => {
  expect((await buildProject(at('game/p.json'))).problems[0]).toMatchObject({
    kind: 'missing-kit',
    message: expect.stringContaining('old.kit.json'),
  });
});

test('kit writes paths from its output, takes roles, and does not replace a different kit unasked', async () => {
  await writeKit('--role', 'cap=unused');
  const { parts } = JSON.parse(readFileSync(at('game/old.kit.json'), 'utf8'));
  expect([parts[0].file, parts.at(-1).role]).toEqual(['../art/parts.obj', 'unused']);
  await expect(writeKit()).rejects.toThrow('--replace');
  await expect(writeKit('--role', 'cap=tee')).rejects.toThrow('cannot be a tee');
  await writeKit('--replace');
  expect(await itemsOf('game/p.json')).toContain('elbow');
});

test('fill gives its round pipes the kit, and they all route', async () => {
  await fillProject(at('game/rooms.json'), { output: at('filled.json'), kit: 'old', density: 0.2 });
  const { pipes, problems } = await buildProject(at('filled.json'));
  expect(pipes.filter(({ pipe }) => pipe.kitRoom).length).toBeGreaterThan(2);
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('the server hands out a kit and its models, and stores no kit that points outside its folder', async () => {
  const session = await ProjectSession.open(at('game/p.json'));
  try {
    expect((await session.readFile('../art/parts.obj')).bytes).toBeDefined();
    expect((await session.readFile('rooms.json')).isOwn).toBe(false);
    const file = JSON.parse(readFileSync(at('game/old.kit.json'), 'utf8'));
    const unused = Buffer.from(JSON.stringify({ ...file, parts: [{ ...file.parts[0], role: 'unused' }] }));
    await expect(session.addLevel('b.kit.json', new Map([['b.kit.json', unused]]), '')).rejects.toThrow(
      'must lie in its folder',
    );
  } finally {
    session.close();
  }
});

test('a packed project holds its kit, even from outside its folder', async () => {
  const before = await itemsOf('game/p.json');
  await run('pack', at('game/p.json'), '-o', at('p.pipewright'));
  for (const folder of ['art', 'game']) rmSync(at(folder), { recursive: true });
  expect(await itemsOf('p.pipewright')).toEqual(before);
});

test("the manual's example is made of its kit", async () => {
  const { pipes, problems } = await buildProject('docs/examples/kit/yard.json');
  expect(problems).toEqual([]);
  expect(pipes[0].dressing.items.map(({ name }) => name)).toEqual(expect.arrayContaining(['elbow', 'tee', 'valve']));
});
