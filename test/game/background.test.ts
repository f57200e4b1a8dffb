import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { pause } from '../../src/game/slices.js';
import { InputError, loadKit, PipeScene, Pipeworks, Plant, servePipeworks } from '../../src/index.js';
import { loadHavok } from '../../src/node/havok.js';
import { folderSource } from '../../src/node/load-project.js';
import { across, isStraight, near, rayDownAt, sceneWithPhysics, watchDrawing } from './support.js';

const row = (count) => ({
  pipes: Array.from({ length: count }, (_, i) => ({ name: `row ${i}`, start: [-4, 1, i / 2], end: [4, 1, i / 2] })),
});
const routesOf = ({ pipes }) => pipes.map(({ name, route }) => JSON.stringify([name, route.centreline.points]));
const namesOf = ({ pipes }) => pipes.map(({ name }) => name);

let [havok, green, scene, block] = [];
beforeAll(async () => {
  havok = await loadHavok();
  green = await loadKit('green.kit.json', folderSource('docs/examples/kit'));
});
beforeEach(() => {
  scene = sceneWithPhysics(havok);
  block = CreateBox('block', { size: 2 }, scene);
  block.position.y = 1;
});
afterEach(() => {
  jest.restoreAllMocks();
  scene.getEngine().dispose();
});

describe.each(['in slices', 'behind a port'])('changes %s', (where) => {
  let [works, channel] = [];
  beforeEach(() => {
    channel = new MessageChannel();
    servePipeworks(loadHavok(), channel.port2);
    works = new Pipeworks(scene, havok, { kits: { green }, worker: where === 'in slices' ? undefined : channel.port1 });
  });
  afterEach(() => channel.port1.close());

  test('give the routes of the plain calls, with progress that rises to 1', async () => {
    const project = { pipes: [...row(4).pipes, { name: 'kit', kit: 'green', start: [-4, 1, -5], end: [4, 2, -5] }] };
    const shares = [];
    const loading = works.loadAsync(project, { onProgress: (share) => shares.push(share) });
    expect(works.pipes).toEqual([]);
    await loading;
    const plain = new Pipeworks(scene, havok, { kits: { green } });
    plain.load(project);
    expect([routesOf(works), works.problems]).toEqual([routesOf(plain), plain.problems]);
    expect([shares[0], shares.at(-1), shares]).toEqual([0, 1, [...new Set(shares)].sort((a, b) => a - b)]);
    expect(works.view.names).toEqual(namesOf(plain));
  });

  test('are made in the order of their calls, and one that is bad stops no other', async () => {
    const pipe = await works.addAsync(across);
    block.position.y = 50;
    const results = await Promise.allSettled([
      works.rebuildAsync(),
      pipe.setAsync({ diameter: -1 }),
      works.addAsync({ start: [0, 1, 5], end: [4, 1, 5] }),
      pipe.setAsync({ diameter: 0.3 }),
    ]);
    expect(results.map(({ reason }) => reason)).toEqual([undefined, expect.any(InputError), undefined, undefined]);
    expect([namesOf(works), isStraight(pipe), pipe.settings.diameter]).toEqual([['pipe 1', 'pipe 2'], true, 0.3]);
    await pipe.removeAsync();
    expect(works.view.names).toEqual(['pipe 2']);
  });

  test('that are cancelled part of the way, or while they wait, leave the pipes as they were', async () => {
    const pipe = await works.addAsync({ start: [0, 1, -5], end: [4, 1, -5] });
    const [{ route }, stop] = [pipe, new AbortController()];
    const onProgress = (share) => share > 0 && stop.abort();
    const loading = works.loadAsync(row(40), { signal: stop.signal, onProgress });
    const waiting = pipe.removeAsync({ signal: stop.signal });
    await Promise.all([loading, waiting].map((one) => expect(one).rejects.toMatchObject({ name: 'AbortError' })));
    expect([namesOf(works), pipe.route === route]).toEqual([['pipe 1'], true]);
    expect(isStraight(await works.addAsync(across))).toBe(false);
  });

  test('see every mesh of a large level, after a change that was cancelled while the level was being read', async () => {
    const far = Array.from({ length: 50 }, (_, i) => CreateBox(`far ${i}`, { size: 1 + i / 100 }, scene));
    far.forEach((box) => (box.position.y = 50));
    block.position.y = 50;
    const [stop, post] = [new AbortController(), channel.port1.postMessage.bind(channel.port1)];
    channel.port1.postMessage = (message) => [post(message), stop.abort()];
    const onProgress = () => where === 'in slices' && stop.abort();
    await expect(works.addAsync(across, { signal: stop.signal, onProgress })).rejects.toThrow(/abort/);
    const pipe = await works.addAsync(across);
    expect(isStraight(pipe)).toBe(true);
    far.at(-1).position.y = 1;
    await works.rebuildAsync();
    expect(isStraight(pipe)).toBe(false);
  });

  test('begin again after a plain call, and lose neither change', async () => {
    let isAdded = false;
    const onProgress = () =>
      setTimeout(() => !isAdded && (isAdded = !!works.add({ name: 'plain', start: [0, 1, 5], end: [4, 1, 5] })));
    const adding = works.addAsync({ name: 'slow', ...across }, { onProgress });
    await adding;
    expect(namesOf(works).sort()).toEqual(['plain', 'slow']);
  });

  test('keep an end where its mesh now holds it, until that end is set', async () => {
    const pipe = await works.addAsync({
      start: [1, 1, 0],
      startAt: 'block',
      startAtPose: { centre: [0, 1, 0], size: [2, 2, 2] },
      end: [6, 1, 0],
    });
    block.position.y = 2;
    await works.rebuildAsync();
    expect([pipe.settings.start, pipe.at(0).point.asArray()]).toEqual([near([1, 2, 0]), near([1, 2, 0])]);
    await pipe.setAsync({ start: [3, 1, 0], startDir: undefined });
    expect([pipe.settings.startAt, pipe.at(0).point.asArray()]).toEqual([undefined, near([3, 1, 0])]);
  });

  test('are aborted by disposing', async () => {
    const loading = works.loadAsync(row(40), { onProgress: (share) => share > 0 && works.dispose() });
    await expect(loading).rejects.toMatchObject({ name: 'AbortError' });
    expect(scene.meshes).toEqual([block]);
  });

  test('leave nothing behind if disposed while they are being drawn', async () => {
    const loading = works.loadAsync(row(3));
    while (works.pipes.length === 0) await pause();
    works.dispose();
    await expect(loading).rejects.toThrow('disposed');
    expect([scene.meshes, scene.materials, scene.textures]).toEqual([[block], [], []]);
  });
});

test("a load in the background leaves none of a kit's meshes to be made as the player walks off", async () => {
  const camera = new TargetCamera('player', new Vector3(0, 1, 3), scene);
  const works = new Pipeworks(scene, havok, { kits: { green } });
  await works.loadAsync({ pipes: [{ name: 'kit', kit: 'green', ...across }] });
  const made = scene.meshes.length;
  const drawn = [3, 12, 100].map((away) => {
    camera.position.z = away;
    works.view.update();
    return works.view.meshes.map(({ name }) => name).join();
  });
  expect([new Set(drawn).size, scene.meshes.length]).toEqual([3, made]);
});

test('a load that is cancelled while the worker hands over its pipes can be made again', async () => {
  const [{ port1, port2 }, stop] = [new MessageChannel(), new AbortController()];
  servePipeworks(havok, port2);
  port1.addEventListener('message', ({ data }) => data.pipes && stop.abort());
  const works = new Pipeworks(scene, undefined, { worker: port1 });
  const project = { pipes: row(40).pipes.map((pipe) => ({ ...pipe, flangeEvery: 0.5 })) };
  await expect(works.loadAsync(project, { signal: stop.signal })).rejects.toMatchObject({ name: 'AbortError' });
  await works.loadAsync(project);
  expect(works.view.names).toEqual(namesOf(project));
  port1.close();
});

test('a worker that has no Havok says so, and a thread with none refuses plain calls', async () => {
  const { port1, port2 } = new MessageChannel();
  servePipeworks(Promise.reject(new Error('no wasm')), port2);
  const works = new Pipeworks(scene, undefined, { worker: port1 });
  await expect(works.addAsync(across)).rejects.toThrow('no wasm');
  expect(() => works.add(across)).toThrow(/only the methods that end in Async/);
  port1.close();
});

describe('a built project', () => {
  let [source, built, sourcePieces] = [];
  beforeEach(() => {
    source = new Pipeworks(scene, havok, { kits: { green }, colliders: false });
    const drawn = watchDrawing(source);
    source.add({ ...across, preset: 'steam-line' });
    source.add({ start: [-4, 1, 3], end: [4, 1, 3], preset: 'fire-water' }).bake();
    source.add({ start: [-4, 3, 5], end: [4, 3, 5], preset: 'hanging-cable' });
    source.add({ start: [-4, 1, 7], end: [4, 2, 7], kit: 'green' });
    [built, sourcePieces] = [JSON.parse(JSON.stringify(source.save())), source.pipes.map(drawn)];
  });

  test.each(['load', 'loadAsync'])('is shown by %s with no routing, as it was saved', async (method) => {
    const build = jest.spyOn(Plant.prototype, 'build');
    const shipped = new PipeScene(scene, { kits: { green }, detail: 'low' });
    const drawn = watchDrawing(shipped);
    await shipped[method](built);
    const coarse = (value) =>
      JSON.stringify(value, (_, inner) => (typeof inner === 'number' ? Math.round(inner * 1e6) : inner));
    expect(JSON.parse(coarse(shipped.pipes.map(drawn)))).toEqual(JSON.parse(coarse(sourcePieces)));
    const itemsOf = ({ pipes }) => pipes.map(({ items }) => items.map(({ id, kind }) => id + kind).sort());
    expect([itemsOf(shipped), shipped.project, shipped.problems]).toEqual([
      itemsOf(source),
      source.project,
      source.problems,
    ]);
    expect([shipped.pick(rayDownAt(3, 3)).pipe.body, shipped.view.tier]).toEqual([expect.anything(), 'low']);
    expect(build).not.toHaveBeenCalled();
  });

  test('is routed by a Pipeworks only once something changes', () => {
    block.position.y = 50;
    const works = new Pipeworks(scene, havok, { kits: { green } });
    works.load(built);
    expect(isStraight(works.pipes[0])).toBe(false);
    expect(isStraight(works.pipes[0].rebuild())).toBe(true);
  });

  test('is refused whole if it is stale, damaged or lacks its kit', () => {
    const shipped = new PipeScene(scene);
    expect(() => shipped.load(built)).toThrow('of the kit "green"');
    expect(() => shipped.load(source.project)).toThrow('not a built project');
    expect(() => shipped.load({ ...built, release: '0.0.1' })).toThrow('from Pipewright 0.0.1');
    expect(() => shipped.load({ ...built, finishes: [] })).toThrow('damaged at pipes[0].dressing.pieces[0]');
    expect(shipped.pipes).toEqual([]);
  });
});
