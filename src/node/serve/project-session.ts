import { EventEmitter } from 'node:events';
import { realpath } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { assetFilesOf, isAssetFile } from '../../kit/read-asset.js';
import { quote } from '../../project/describe-issue.js';
import { InputError } from '../../project/input-error.js';
import { parseProject } from '../../project/parse-project.js';
import { staysInFolder } from '../../project/paths.js';
import type { ServedChange, ServedProject } from '../../project/serve-api.js';
import { readFileIfThere, writeFileAtomically } from '../files.js';
import { readProjectFile } from '../load-project.js';
import { FileWatcher } from './file-watcher.js';
import { revisionOf, storageFor, type ProjectStorage } from './project-storage.js';
import { ServedLevels } from './served-levels.js';

/** One project file, edited in place. */
export class ProjectSession {
  readonly changes = new EventEmitter<{ change: [ServedChange] }>().setMaxListeners(0);
  private readonly storage: ProjectStorage;
  private readonly levels: ServedLevels;
  private readonly watcher = new FileWatcher((path) => void this.report(path));
  /** Maps each file on disk to the levels that are read from it. */
  private readonly readers = new Map<string, Set<string>>();
  private savedRevision?: string;
  private lastWrite: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly path: string,
    /** Tells this file from any other, and stays the same when the server is restarted. */
    readonly id: string,
  ) {
    this.storage = storageFor(path);
    this.levels = new ServedLevels(this.storage);
  }

  /** Throws an InputError unless the file is a valid project. */
  static async open(path: string): Promise<ProjectSession> {
    const realPath = await realpath(path).catch(() => resolve(path));
    const session = new ProjectSession(resolve(path), revisionOf(Buffer.from(realPath)));
    // No levels are watched for an invalid project, so there is nothing to close if this throws.
    parseProject((await session.load()).text, path);
    session.watcher.watch(session.path);
    return session;
  }

  async load(): Promise<ServedProject> {
    const bytes = await readProjectFile(this.path);
    const served = { name: basename(this.path), text: this.storage.decode(bytes), revision: revisionOf(bytes) };
    try {
      for (const file of assetFilesOf(parseProject(served.text, served.name))) this.allowAndWatch(file);
    } catch (error) {
      // The page parses the text too, and shows what is wrong with it.
      if (!(error instanceof InputError)) throw error;
    }
    return served;
  }

  /** Returns the new revision, or nothing if the file is no longer the revision given. A deleted file is written again. */
  save(text: string, revision: string): Promise<string | undefined> {
    return this.queueWrite(async () => {
      const project = parseProject(text, basename(this.path));
      const files = assetFilesOf(project);
      const outsideFile = files.find((file) => isAssetFile(file) && !this.levels.has(file) && !staysInFolder(file));
      if (outsideFile)
        throw new InputError(`The level ${quote(outsideFile)} lies outside the project's folder; import it instead`);
      // Encoding an archive takes a while, so the check comes after it, just before the write.
      const bytes = this.storage.encode(project);
      const onDisk = await readFileIfThere(this.path);
      if (onDisk && revisionOf(onDisk) !== revision) return undefined;
      await writeFileAtomically(this.path, bytes);
      for (const file of files) this.allowAndWatch(file);
      this.savedRevision = revisionOf(bytes);
      return this.savedRevision;
    });
  }

  addLevel(name: string, files: ReadonlyMap<string, Uint8Array>, replaces: string): Promise<string> {
    return this.queueWrite(() => this.levels.add(name, files, replaces));
  }

  /** `bytes` is absent if the file is the project's but is missing. */
  async readFile(path: string): Promise<{ isOwn: boolean; bytes?: Uint8Array }> {
    const owners = await this.levels.ownersOf(path);
    if (owners.length === 0) return { isOwn: false };
    this.watch(path, owners);
    return { isOwn: true, bytes: await this.storage.readFile(path) };
  }

  close(): void {
    this.watcher.close();
  }

  /** A level is watched from the start, so that its changes are reported before any page has asked for it. */
  private allowAndWatch(file: string): void {
    this.levels.allow(file);
    if (this.levels.has(file)) this.watch(file, [file]);
  }

  private watch(path: string, levels: string[]): void {
    const onDisk = this.storage.fileToWatch(path);
    this.readers.set(onDisk, new Set([...(this.readers.get(onDisk) ?? []), ...levels]));
    this.watcher.watch(onDisk);
  }

  /** Writes go one at a time, so that two tabs cannot both pass the same check. */
  private queueWrite<Result>(write: () => Promise<Result>): Promise<Result> {
    const result = this.lastWrite.then(write);
    this.lastWrite = result.catch(() => undefined);
    return result;
  }

  private async report(changed: string): Promise<void> {
    if (changed === this.path) {
      // A file that cannot be read now is reported when it next changes.
      const served = await this.load().catch(() => undefined);
      if (!served) return;
      this.changes.emit('change', { kind: 'project', revision: served.revision });
      if (served.revision === this.savedRevision) return;
    }
    for (const file of this.readers.get(changed) ?? []) this.changes.emit('change', { kind: 'level', file });
  }
}
