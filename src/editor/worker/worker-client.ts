import { batch, computed, effect, signal } from '@preact/signals';
import { proxy, wrap, type Remote } from 'comlink';
import type { BakeControls, BakeJob, BakeResult } from '../../bake/bake-job.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import type { SearchTrace } from '../../route/route.js';
import type { EditorState } from '../state.js';
import { bakeInWorker } from './bake-in-worker.js';
import { asItIs, patchList } from './list-patch.js';
import { packOrder, type Order, type Report } from './messages.js';
import type { PlantWorkerApi } from './plant.worker.js';

/** After this many deaths in a row, the next try waits for the next edit. */
const MAX_RESTARTS = 3;

interface Connection {
  worker: Worker;
  api: Remote<PlantWorkerApi>;
  sent?: Order;
  received: BuiltPipe[];
}

/** Keeps `state.built` and `state.routing` up with the project, from a worker, and bakes in another. */
export class WorkerClient {
  /** The search of the pipe that Show Search is about. */
  readonly trace = signal<SearchTrace | undefined>(undefined);
  private connection?: Connection;
  private order!: Order;
  private deaths = 0;

  constructor(private readonly state: EditorState) {
    const traced = computed(() => (state.showSearch.value ? state.activePipe.value : undefined));
    effect(() => {
      const [project, preview] = [state.project.value, state.previewPipes.value];
      this.place({
        project: preview.length > 0 ? { ...project, pipes: [...project.pipes, ...preview] } : project,
        meshes: state.levelMeshes.value,
        traced: traced.value,
      });
    });
  }

  /** Routes and dresses everything afresh, in a new worker. */
  rebuild(): void {
    this.disconnect();
    this.place(this.order);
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

  /** Bakes the project as it stands, once it is routed. Aborting rejects with the signal's reason. */
  async bake(job: Pick<BakeJob, 'name' | 'options'>, controls: BakeControls = {}): Promise<BakeResult> {
    await this.settled(controls.signal);
    const { project, built, levelMeshes, pipeProblems } = this.state;
    const pipes = project.peek().pipes.map(({ name }) => built.peek().get(name)!);
    // A generated mesh's look is a function, which cannot be posted.
    const level = job.options?.includeLevel
      ? levelMeshes.peek().map((mesh) => ({ ...mesh, generated: undefined }))
      : undefined;
    return bakeInWorker(
      { ...job, pipes, level, problems: pipeProblems.peek(), origin: project.peek().origin },
      controls,
    );
  }

  private place(order: Omit<Order, 'version'>): void {
    this.order = { ...order, version: (this.order?.version ?? 0) + 1 };
    if (!this.state.routing.peek())
      this.state.routing.value = { label: 'Routing', cancel: () => this.stop('', 'info') };
    // One edit may change the project and then its meshes; only the last of such orders is sent.
    queueMicrotask(() => this.send());
  }

  private send(): void {
    const connection = (this.connection ??= this.connect());
    if (connection.sent === this.order) return;
    connection.api.take(packOrder(connection.sent, this.order)).catch((error: Error) => {
      this.recover(connection, error.message);
    });
    connection.sent = this.order;
  }

  private connect(): Connection {
    const worker = new Worker(new URL('./plant.worker.ts', import.meta.url), { name: 'plant' });
    const connection: Connection = { worker, api: wrap(worker), received: [] };
    worker.onerror = (event) => {
      event.preventDefault();
      this.recover(connection, event.message ?? 'its code did not load');
    };
    // No event tells of a worker that was killed, but the lock that it held comes free.
    const lockName = `pipewright-worker-${Math.random()}`;
    const report = proxy((report: Report) => this.receive(connection, report));
    const tellProgress = proxy((progress: number) => {
      const task = connection === this.connection && this.state.routing.peek();
      if (task) this.state.routing.value = { ...task, progress };
    });
    void connection.api
      .start(report, tellProgress, lockName)
      .then(() => navigator.locks.request(lockName, () => this.recover(connection, 'the browser ended it')));
    return connection;
  }

  private receive(connection: Connection, { version, pipes, problems, trace }: Report): void {
    if (connection !== this.connection) return;
    const before = connection.received;
    const built = (connection.received = patchList(before, pipes, asItIs));
    const isFirst = before.length === 0;
    batch(() => {
      if (isFirst || built.length !== before.length || built.some((pipe, index) => pipe !== before[index]))
        this.state.built.value = new Map(built.map((pipe) => [pipe.pipe.name, pipe]));
      if (problems) this.state.pipeProblems.value = problems;
      if (trace !== undefined) this.trace.value = trace ?? undefined;
      if (version !== this.order.version) return;
      this.deaths = 0;
      this.state.routing.value = undefined;
    });
  }

  private recover(connection: Connection, cause: string): void {
    if (connection !== this.connection) return;
    if (++this.deaths < MAX_RESTARTS) this.rebuild();
    else this.stop(`: ${cause}`, 'error');
  }

  private stop(because: string, kind: 'info' | 'error'): void {
    this.disconnect();
    this.state.routing.value = undefined;
    this.state.notify(`Routing stopped${because}. It starts again at the next edit, or with Rebuild.`, kind);
  }

  private disconnect(): void {
    this.connection?.worker.terminate();
    this.connection = undefined;
    this.trace.value = undefined;
  }
}
