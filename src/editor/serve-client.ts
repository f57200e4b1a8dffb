import { InputError } from '../project/input-error.js';
import { SERVE_META_NAME, SERVE_PATHS, type ServedChange, type ServedProject } from '../project/serve-api.js';
import type { SaveTarget } from './storage/session-store.js';

export type { ServedChange, ServedProject };

const NOT_THERE = 204;

async function request(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(path, options).catch(() => {
    throw new InputError('"pipewright serve" does not answer; start it again');
  });
  if (!response.ok) throw new InputError(await response.text());
  return response;
}

/** The editor's side of `pipewright serve project.json`. Each call throws an InputError that says why it failed. */
export class ServeClient {
  /** `projectId` goes with every request, so that a server restarted on another project refuses this page. */
  constructor(readonly projectId: string) {}

  /** Nothing, unless this page came from a server that has a project. Makes no request. */
  static detect(): ServeClient | undefined {
    const meta = document.querySelector<HTMLMetaElement>(`meta[name="${SERVE_META_NAME}"]`);
    return meta ? new ServeClient(meta.content) : undefined;
  }

  targetAt(revision: string): SaveTarget {
    return { kind: 'served', projectId: this.projectId, revision };
  }

  /** The project file as it is on disk now. Its text has not been validated. */
  async loadProject(): Promise<ServedProject> {
    return (await (await request(this.url(SERVE_PATHS.project))).json()) as ServedProject;
  }

  /** Saves over the revision that was last loaded or saved. Returns the new one, or nothing if the file has changed since. */
  async saveProject(text: string, revision: string): Promise<string | undefined> {
    const response = await request(this.url(SERVE_PATHS.project, { revision }), { method: 'PUT', body: text });
    return ((await response.json()) as { revision?: string }).revision;
  }

  /** A FileSource for `readLevelFile`: the project's levels, their side files, and what `addLevel` stored. */
  readonly readFile = async (path: string): Promise<Uint8Array | undefined> => {
    const response = await request(this.url(SERVE_PATHS.file, { path }));
    return response.status === NOT_THERE ? undefined : new Uint8Array(await response.arrayBuffer());
  };

  /**
   * Stores a newly imported level beside the project. `files` holds it and its side files, by their paths from its folder.
   * Returns the path for its entry's `file`, which is in a new folder if a different file already has one of the names.
   * A level that the project's folders hold already is not copied. `replaces` is the path to look at first.
   */
  async addLevel(name: string, files: ReadonlyMap<string, Uint8Array>, replaces = ''): Promise<string> {
    const { packFiles } = await import('../project/archive.js');
    const body = packFiles(files, { compress: false }) as Uint8Array<ArrayBuffer>;
    const response = await request(this.url(SERVE_PATHS.level, { name, replaces }), { method: 'POST', body });
    return ((await response.json()) as { file: string }).file;
  }

  /** Reports changes on disk, this page's own saves included. Those made while the server was down are not reported. */
  watch({ onChange, onReconnect }: { onChange: (change: ServedChange) => void; onReconnect: () => void }): void {
    const events = new EventSource(this.url(SERVE_PATHS.events));
    events.onmessage = ({ data }: MessageEvent<string>) => onChange(JSON.parse(data) as ServedChange);
    events.onerror = () => (events.onopen = onReconnect);
  }

  private url(path: string, query: Record<string, string> = {}): string {
    return `${path}?${new URLSearchParams({ project: this.projectId, ...query })}`;
  }
}
