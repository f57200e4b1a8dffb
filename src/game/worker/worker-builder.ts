import { identity, patchList } from '../../math/list-patch.js';
import type { Steps } from '../../math/steps.js';
import { unboxed } from '../../math/unboxed.js';
import { packRequest, type BuildRequest } from '../../plant/build-request.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { InputError } from '../../project/input-error.js';
import type { Results } from '../pipe-scene.js';
import { inSlices, pause } from '../slices.js';
import type { FromWorker, LevelPatch, Port, ToWorker } from './messages.js';

interface Waiting {
  resolve(results: Results): void;
  reject(error: Error): void;
  report(share: number): void;
}

const MESHES_A_MESSAGE = 20;

/** Has a worker that runs `servePipeworks` route and dress projects, one at a time. */
export class WorkerBuilder {
  private request?: BuildRequest;
  private waiting?: Waiting;
  private failure?: Error;
  /** The worker sends a pipe only when it changes, so those of cancelled requests are kept too. */
  private known = new Map<string, BuiltPipe>();

  constructor(private readonly port: Port) {
    port.addEventListener('message', this.onMessage);
    port.addEventListener('error', this.onError);
    port.start?.();
  }

  /** `meshes` must be a new list each time. */
  async build(input: Omit<BuildRequest, 'version'>, signal: AbortSignal, report: Waiting['report']): Promise<Results> {
    const request = { version: (this.request?.version ?? 0) + 1, ...input };
    const { level, ...patch } = packRequest(this.request, request);
    await inSlices(this.sendLevel(level!), signal);
    signal.throwIfAborted();
    if (this.failure) throw this.failure;
    this.send({ request: patch });
    this.request = request;
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject, report };
      signal.addEventListener('abort', () => {
        if (this.request !== request || !this.waiting) return;
        this.waiting = undefined;
        this.send({ cancel: true });
        reject(signal.reason as Error);
      });
    });
  }

  dispose(): void {
    this.port.removeEventListener('message', this.onMessage);
    this.port.removeEventListener('error', this.onError);
  }

  /** Copying a large level in one message would take several frames. No level has more geometries than meshes. */
  private *sendLevel({ geometries, meshes }: LevelPatch): Steps<void> {
    for (let from = 0; from === 0 || from < meshes.length; from += MESHES_A_MESSAGE) {
      const to = from + MESHES_A_MESSAGE;
      yield this.send({ from, lot: { geometries: geometries.slice(from, to), meshes: meshes.slice(from, to) } });
    }
  }

  private send(message: ToWorker): void {
    this.port.postMessage(message);
  }

  private readonly onMessage = (event: Event): void => {
    const message = (event as MessageEvent<FromWorker>).data;
    if ('pipes' in message) {
      for (const one of message.pipes) this.known.set(one.pipe.name, unboxed(one));
      // An answer at once could bring the next lot within this same turn.
      return void pause().then(() => this.send({ taken: true }));
    }
    const { waiting, request } = this;
    if (!waiting || message.version !== request?.version) return;
    if ('progress' in message) return waiting.report(message.progress);
    this.waiting = undefined;
    if ('error' in message) return waiting.reject(new (message.isBadInput ? InputError : Error)(message.error));
    const findProblems: Results['findProblems'] = () => structuredClone(message.problems);
    const project = { ...request.project, pipes: patchList(request.project.pipes, message.specs, identity) };
    this.known = new Map(project.pipes.map(({ name }) => [name, this.known.get(name)!]));
    waiting.resolve({ project, pipes: [...this.known.values()], findProblems });
  };

  private readonly onError = (event: Event): void => {
    const cause = (event as Partial<ErrorEvent>).message ?? 'its script could not be loaded';
    this.failure = new Error(`Pipeworks: the worker failed: ${cause}`);
    this.waiting?.reject(this.failure);
  };
}
