import { batch, computed, effect, signal } from '@preact/signals';
import { proxy, wrap, type Remote } from 'comlink';
import type { BakeControls, BakeJob, BakeResult } from '../../bake/bake-job.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import type { SlideEdit, SlideRequest } from '../../plant/slide-straight.js';
import type { SearchTrace } from '../../route/route.js';
import type { EditorState } from '../state.js';
import { bakeInWorker, bakeJobOf } from './bake-in-worker.js';
import { identity, patchList } from '../../math/list-patch.js';
import { packRequest, type BuildRequest } from '../../plant/build-request.js';
import type { BuildResponse } from './messages.js';
import type { PlantWorkerApi } from './plant.worker.js';

/** After this many crashes in a row, the worker is not restarted until the next edit. */
const MAX_RESTARTS = 3;

interface Connection {
  worker: Worker;
  api: Remote<PlantWorkerApi>;
  sent?: BuildRequest;
  received: BuiltPipe[];
  /** Called when the worker is ended, since its replies then never come. */
  onEnd?: () => void;
}

/** Updates `state.built` from a routing worker whenever the project changes, and runs bakes in a second worker. */
export class WorkerClient {
  /** The recorded search that Show Search draws. */
  readonly trace = signal<SearchTrace | undefined>(undefined);
  private connection?: Connection;
  private request!: BuildRequest;
  private crashes = 0;

  constructor(private readonly state: EditorState) {
    const traced = computed(() => (state.showSearch.value ? state.activePipe.value : undefined));
    effect(() => {
      const [project, preview] = [state.project.value, state.previewPipes.value];
      this.enqueue({
        project: preview.length > 0 ? { ...project, pipes: [...project.pipes, ...preview] } : project,
        meshes: state.levelMeshes.value,
        kits: state.kits.value,
        traced: traced.value,
      });
    });
  }

  /** Routes and dresses everything afresh, in a new worker. */
  rebuild(): void {
    this.disconnect();
    this.enqueue(this.request);
  }

  /** Resolves when `state.built` has caught up with the project. */
  settled(abort?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      abort?.addEventListener('abort', () => reject(abort.reason as Error));
      const stop = effect(() => {
        if (this.state.routing.value) return;
        queueMicrotask(() => stop());
        if (this.connection) resolve();
        else reject(new Error('The pipes are out of date, as routing has stopped. Press Rebuild.'));
      });
    });
  }

  /** Asks how far a dragged straight can slide. Ask again only after the answer, which is undefined if it cannot. */
  slide(request: SlideRequest): Promise<SlideEdit | undefined> {
    const { connection } = this;
    return new Promise((resolve, reject) => {
      if (!connection) return resolve(undefined);
      connection.onEnd = () => resolve(undefined);
      connection.api.slide(request).then(resolve, reject);
    });
  }

  /** Bakes the project as it stands, once it is routed. Aborting rejects with the signal's reason. */
  async bake(job: Pick<BakeJob, 'name' | 'options'>, controls: BakeControls = {}): Promise<BakeResult> {
    await this.settled(controls.signal);
    return bakeInWorker(bakeJobOf(this.state, job), controls);
  }

  private enqueue(request: Omit<BuildRequest, 'version'>): void {
    this.request = { ...request, version: (this.request?.version ?? 0) + 1 };
    if (!this.state.routing.peek())
      this.state.routing.value = { label: 'Routing', cancel: () => this.stop('', 'info') };
    // One edit may change the project and then its meshes, so sending waits for both.
    queueMicrotask(() => this.send());
  }

  private send(): void {
    const connection = (this.connection ??= this.connect());
    if (connection.sent === this.request) return;
    connection.api.submit(packRequest(connection.sent, this.request)).catch((error: Error) => {
      this.recover(connection, error.message);
    });
    connection.sent = this.request;
  }

  private connect(): Connection {
    const worker = new Worker(new URL('./plant.worker.ts', import.meta.url), { name: 'plant' });
    const connection: Connection = { worker, api: wrap(worker), received: [] };
    worker.onerror = (event) => {
      event.preventDefault();
      this.recover(connection, event.message ?? 'its code did not load');
    };
    // Browsers fire no event when they kill a worker, but they do release the Web Lock that it held.
    const lockName = `pipewright-worker-${Math.random()}`;
    const respond = proxy((response: BuildResponse) => this.receive(connection, response));
    const onProgress = proxy((progress: number) => {
      const task = connection === this.connection && this.state.routing.peek();
      if (task) this.state.routing.value = { ...task, progress };
    });
    void connection.api
      .start(respond, onProgress, lockName)
      .then(() => navigator.locks.request(lockName, () => this.recover(connection, 'the browser ended it')));
    return connection;
  }

  private receive(connection: Connection, { version, pipes, problems, trace }: BuildResponse): void {
    if (connection !== this.connection) return;
    const before = connection.received;
    const built = (connection.received = patchList(before, pipes, identity));
    const isFirst = before.length === 0;
    batch(() => {
      if (isFirst || built.length !== before.length || built.some((pipe, index) => pipe !== before[index]))
        this.state.built.value = new Map(built.map((pipe) => [pipe.pipe.name, pipe]));
      if (problems) this.state.pipeProblems.value = problems;
      if (trace !== undefined) this.trace.value = trace ?? undefined;
      if (version !== this.request.version) return;
      this.crashes = 0;
      this.state.routing.value = undefined;
    });
  }

  private recover(connection: Connection, cause: string): void {
    if (connection !== this.connection) return;
    if (++this.crashes < MAX_RESTARTS) this.rebuild();
    else this.stop(`: ${cause}`, 'error');
  }

  private stop(because: string, kind: 'info' | 'error'): void {
    this.disconnect();
    this.state.routing.value = undefined;
    this.state.notify(`Routing stopped${because}. It starts again at the next edit, or with Rebuild.`, kind);
  }

  private disconnect(): void {
    this.connection?.worker.terminate();
    this.connection?.onEnd?.();
    this.connection = undefined;
    this.trace.value = undefined;
  }
}
