import type { Havok } from '../../collision/havok.js';
import { diffList, identity } from '../../math/list-patch.js';
import { unpackRequest, type BuildRequest } from '../../plant/build-request.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { InputError } from '../../project/input-error.js';
import { Builder } from '../builder.js';
import { inSlices } from '../slices.js';
import type { FromWorker, LevelPatch, Port, ToWorker } from './messages.js';

/** About a millisecond of the page's time. */
const PIECES_A_MESSAGE = 100;

function* lotsOf(pipes: BuiltPipe[]): Generator<BuiltPipe[]> {
  for (let from = 0, to = 0; from < pipes.length; from = to) {
    for (let pieces = 0; to < pipes.length && pieces < PIECES_A_MESSAGE; to++)
      pieces += pipes[to].dressing.pieces.length + 1;
    yield pipes.slice(from, to);
  }
}

/** Call it at the top of a worker, with what `HavokPhysics()` returns, to route there for one `Pipeworks`. */
export function servePipeworks(havok: Havok | Promise<Havok>, port: Port = globalThis): void {
  const send = (message: FromWorker): void => port.postMessage(message);
  const starting = Promise.resolve(havok).then((started) => new Builder(started));
  // A failure to start is reported with each request.
  starting.catch(() => undefined);
  let request: BuildRequest | undefined;
  let level: LevelPatch | undefined;
  let running: AbortController | undefined;
  /** The last pipe of each name that the page was sent. */
  let sent = new Map<string, BuiltPipe>();
  let onTaken: (() => void) | undefined;

  async function build({ version, project, meshes, kits }: BuildRequest, signal: AbortSignal): Promise<void> {
    const builder = await starting;
    let progress = 0;
    const { pipes, findProblems, ...built } = await inSlices(builder.build(project, meshes, kits!), signal, () => {
      if (builder.plant.progress > progress) send({ version, progress: (progress = builder.plant.progress) });
    });
    const problems = findProblems();
    for (const lot of lotsOf(pipes.filter((one) => sent.get(one.pipe.name) !== one))) {
      signal.throwIfAborted();
      for (const one of lot) sent.set(one.pipe.name, one);
      send({ version, pipes: lot });
      await new Promise<void>((resolve) => (onTaken = resolve));
    }
    signal.throwIfAborted();
    sent = new Map(pipes.map((one) => [one.pipe.name, one]));
    send({ version, specs: diffList(project.pipes, built.project.pipes, identity), problems });
  }

  port.addEventListener('message', (event) => {
    const message = (event as MessageEvent<ToWorker>).data;
    if ('taken' in message) return onTaken?.();
    if ('lot' in message) {
      if (message.from === 0) level = { geometries: [], meshes: [] };
      level!.geometries.push(...message.lot.geometries);
      level!.meshes.push(...message.lot.meshes);
    }
    if ('cancel' in message || 'request' in message) running?.abort();
    if (!('request' in message)) return;
    const { signal } = (running = new AbortController());
    const { version } = (request = unpackRequest(request, { ...message.request, level }));
    build(request, signal).catch((error: Error) => {
      if (!signal.aborted) send({ version, error: error.message, isBadInput: error instanceof InputError });
    });
  });
  port.start?.();
}
