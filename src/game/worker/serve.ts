import type { Havok } from '../../collision/havok.js';
import { diffList, identity } from '../../math/list-patch.js';
import { unpackRequest, type BuildRequest } from '../../plant/build-request.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { InputError } from '../../project/input-error.js';
import { Builder } from '../builder.js';
import { inSlices } from '../slices.js';
import type { FromWorker, Port, ToWorker } from './messages.js';

/** Call it at the top of a worker, with what `HavokPhysics()` returns, to route there for one `Pipeworks`. */
export function servePipeworks(havok: Havok | Promise<Havok>, port: Port = globalThis): void {
  const send = (message: FromWorker): void => port.postMessage(message);
  const starting = Promise.resolve(havok).then((started) => new Builder(started));
  // A failure to start is reported with each request.
  starting.catch(() => undefined);
  let request: BuildRequest | undefined;
  let running: AbortController | undefined;
  let sent = new Set<BuiltPipe>();

  async function build({ version, project, meshes, kits }: BuildRequest, signal: AbortSignal): Promise<void> {
    const builder = await starting;
    let progress = 0;
    const { pipes, findProblems, ...built } = await inSlices(builder.build(project, meshes, kits!), signal, () => {
      if (builder.plant.progress > progress) send({ version, progress: (progress = builder.plant.progress) });
    });
    const problems = findProblems();
    for (const pipe of pipes) if (!sent.has(pipe)) send({ version, pipe });
    sent = new Set(pipes);
    send({ version, specs: diffList(project.pipes, built.project.pipes, identity), problems });
  }

  port.addEventListener('message', (event) => {
    const message = (event as MessageEvent<ToWorker>).data;
    if ('cancel' in message || 'request' in message) running?.abort();
    if (!('request' in message)) return;
    const { signal } = (running = new AbortController());
    const { version } = (request = unpackRequest(request, message.request));
    build(request, signal).catch((error: Error) => {
      if (!signal.aborted) send({ version, error: error.message, isBadInput: error instanceof InputError });
    });
  });
  port.start?.();
}
