// How long the library holds up a game's thread. The engine draws nothing, so uploads and shaders are not counted.
import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { Worker } from 'node:worker_threads';
import { fillPipes, finish, LevelPlacer, PipeScene, Pipeworks, validateProject } from '../src/index.js';
import type { BuiltProject, LevelMesh, PipeView } from '../src/index.js';
import { loadHavok } from '../src/node/havok.js';
import { median, percentile, time, type Figure } from './measure.js';

const FRAME_MS = 16;

const WORKER = `
import { workerData } from 'node:worker_threads';
const { servePipeworks } = await import(workerData.dist + 'library/index.js');
const { loadHavok } = await import(workerData.dist + 'node/index.js');
servePipeworks(await loadHavok(), workerData.port);
workerData.ready.postMessage(0);`;

function sceneOf(level: LevelMesh[]): Scene {
  const scene = new Scene(new NullEngine());
  const material = new StandardMaterial('level', scene);
  scene.useRightHandedSystem = scene.getEngine().getCaps().instancedArrays = true;
  new TargetCamera('player', new Vector3(5, 1.7, 5), scene);
  for (const { name, geometry, matrix, tag } of level) {
    const mesh = new Mesh(`${name} ${tag ?? ''}`, scene).setVerticesData('position', geometry.positions) as Mesh;
    mesh.setIndices(geometry.indices);
    Object.assign(mesh, { material, sideOrientation: 1 });
    mesh.setPreTransformMatrix(Matrix.FromArray(matrix));
  }
  return scene;
}

/** The times for which some work, or the view's share of a frame, keeps this thread from its next turn. */
async function stallsOf(label: string, view: PipeView, work: () => Promise<unknown>): Promise<Figure[]> {
  const stalls: number[] = [];
  const began = performance.now();
  let isDone = false;
  const working = work().finally(() => (isDone = true));
  for (let last = began, frame = began; !isDone; last = performance.now()) {
    await setImmediate();
    stalls.push(performance.now() - last);
    if (!isDone && performance.now() < frame + FRAME_MS) continue;
    stalls.push(time(() => view.update()));
    frame = performance.now();
  }
  await working;
  return [
    { name: `${label}: in all`, value: performance.now() - began, unit: 'ms' },
    { name: `${label}: longest stall`, value: percentile(stalls, 1), unit: 'ms', atMost: FRAME_MS },
    { name: `${label}: stalls of over a frame`, value: stalls.filter((ms) => ms > FRAME_MS).length, unit: '' },
  ];
}

function liveFigures(works: PipeScene): Figure[] {
  const valves = works.pipes.flatMap(({ items }) => items.filter(({ kind }) => kind === 'valve'));
  const each = <Thing>(name: string, things: Thing[], work: (thing: Thing) => unknown): Figure => {
    return { name, value: median(things.map((thing) => time(() => work(thing)))), unit: 'ms', atMost: FRAME_MS / 4 };
  };
  return [
    each('pick', works.pipes, (pipe) =>
      works.pick({ origin: pipe.at(1).point.addInPlaceFromFloats(0, -1, 0), direction: Vector3.Up() }),
    ),
    each('turn a handwheel', valves, (valve) => (valve.opening = 0.5)),
    each('close a valve', valves, (valve) => (valve.opening = 0)),
    each('change a look', works.pipes, (pipe) => pipe.setLook({ wear: 0.8 })),
    each('break a pipe', works.pipes, (pipe) => pipe.breakAt(pipe.length / 2)),
  ];
}

export default async function gameFrames(): Promise<Figure[]> {
  Logger.LogLevels = Logger.WarningLogLevel;
  const havok = await loadHavok();
  const empty = validateProject({ levels: [{ generate: { seed: 7 } }] }, 'bench');
  const level = new LevelPlacer().place(empty.levels, new Map());
  const project = { ...empty, pipes: finish(fillPipes(havok, { project: empty, meshes: level })) };
  const [{ port1, port2 }, ready] = [new MessageChannel(), new MessageChannel()];
  const workerData = { dist: new URL('../dist/', import.meta.url).href, port: port2, ready: ready.port2 };
  const transferList = [port2, ready.port2] as never[];
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(WORKER)}`), {
    workerData,
    transferList,
  });
  await once(ready.port1, 'message');

  const inWorker = new Pipeworks(sceneOf(level), undefined, { worker: port1 });
  const inSlices = new Pipeworks(sceneOf(level), havok);
  const shipped = new PipeScene(sceneOf(level));
  const figures = [
    ...(await stallsOf(`${project.pipes.length} pipes in a worker`, inWorker.view, () => inWorker.loadAsync(project))),
    ...(await stallsOf('the same in slices', inSlices.view, () => inSlices.loadAsync(project))),
  ];
  await worker.terminate();
  const json = JSON.stringify(inWorker.save());
  const built = JSON.parse(json) as BuiltProject;
  return [
    ...figures,
    { name: 'the same as a built project', value: json.length / 1000, unit: 'kB' },
    ...(await stallsOf('loading that', shipped.view, () => shipped.loadAsync(built))),
    ...liveFigures(shipped),
  ];
}
