import { createHash } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { FileSource } from '../../level/model.js';
import { readProjectArchive, writeProjectArchive, type ProjectArchive } from '../../level/project-archive.js';
import { textOf } from '../../project/file-text.js';
import { formatProject } from '../../project/parse-project.js';
import { isArchivePath, normalizePath } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { writeError, writeFilesAtomically } from '../files.js';
import { folderSource, pathOnDisk } from '../load-project.js';

export const revisionOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** Where a served project keeps its text and its levels: in a folder, or in one archive. */
export interface ProjectStorage {
  /** The project's text, given its file's bytes. */
  decode(bytes: Uint8Array): string;
  /** The bytes of the project's file. */
  encode(project: Project): Uint8Array;
  readonly readFile: FileSource;
  addFiles(files: ReadonlyMap<string, Uint8Array>): Promise<void>;
  /** The file on disk that changes when this one does. */
  fileToWatch(path: string): string;
}

class FolderStorage implements ProjectStorage {
  readonly readFile: FileSource;
  private readonly folder: string;

  constructor(private readonly path: string) {
    this.folder = dirname(path);
    this.readFile = folderSource(this.folder);
  }

  decode = (bytes: Uint8Array): string => textOf(bytes);

  encode = (project: Project): Uint8Array => new TextEncoder().encode(formatProject(project));

  fileToWatch = (path: string): string => pathOnDisk(this.folder, path);

  async addFiles(files: ReadonlyMap<string, Uint8Array>): Promise<void> {
    const outputs = [...files].map(([path, bytes]) => ({ path: pathOnDisk(this.folder, path), bytes }));
    for (const { path } of outputs) {
      await mkdir(dirname(path), { recursive: true }).catch((error) => Promise.reject(writeError(path, error)));
    }
    await writeFilesAtomically(outputs);
  }
}

class ArchiveStorage implements ProjectStorage {
  private unpacked?: ProjectArchive & { revision: string };
  /** Imported levels reach the disk with the next save. */
  private readonly added = new Map<string, Uint8Array>();

  constructor(private readonly path: string) {}

  readonly readFile: FileSource = (path) =>
    this.unpacked?.files.get(normalizePath(path)) ?? this.added.get(normalizePath(path));

  fileToWatch = (): string => this.path;

  decode(bytes: Uint8Array): string {
    const revision = revisionOf(bytes);
    if (this.unpacked?.revision !== revision) this.unpacked = { ...readProjectArchive(bytes, this.path), revision };
    return formatProject(this.unpacked.project);
  }

  encode(project: Project): Uint8Array {
    return writeProjectArchive({ project, files: new Map([...this.added, ...(this.unpacked?.files ?? [])]) });
  }

  addFiles(files: ReadonlyMap<string, Uint8Array>): Promise<void> {
    for (const [path, bytes] of files) this.added.set(path, bytes);
    return Promise.resolve();
  }
}

export const storageFor = (projectPath: string): ProjectStorage =>
  isArchivePath(projectPath) ? new ArchiveStorage(projectPath) : new FolderStorage(projectPath);
