import { isAssetFile } from '../../kit/read-asset.js';
import { memorySource } from '../../level/project-archive.js';
import { InputError } from '../../project/input-error.js';
import { isKitPath, parseKitFile, withKitPaths } from '../../project/kit-file.js';
import { baseName, folderOf, normalizePath, staysInFolder } from '../../project/paths.js';
import { readLevel } from '../load-project.js';
import type { ProjectStorage } from './project-storage.js';

/** The level files that the server may hand out: those that the project names or named, and what they refer to. */
export class ServedLevels {
  /** Maps each level's `file` to the paths that its loader asks for. They are listed when first needed. */
  private readonly requests = new Map<string, Promise<Set<string>> | undefined>();

  constructor(private readonly storage: ProjectStorage) {}

  has(file: string): boolean {
    return this.requests.has(file);
  }

  allow(file: string): void {
    if (isAssetFile(file) && !this.has(file)) this.requests.set(file, undefined);
  }

  /** The levels that a path belongs to. None means that it must not be served. */
  async ownersOf(path: string): Promise<string[]> {
    if (this.has(path)) {
      // The page is reading this level anew, so it may now refer to other files.
      this.requests.set(path, undefined);
      return [path];
    }
    const owners: string[] = [];
    for (const [file, known] of this.requests) {
      const requests = known ?? this.listRequests(file);
      this.requests.set(file, requests);
      if ((await requests).has(path)) owners.push(file);
    }
    return owners;
  }

  /** Stores a level and the side files that it uses, without changing any file that is there. Returns its path. */
  async add(name: string, offered: ReadonlyMap<string, Uint8Array>, replaces: string): Promise<string> {
    if (!staysInFolder(name)) throw new InputError(`${name}: a new level must lie in the project's folder`);
    const level = normalizePath(name);
    const { sideFiles } = await readLevel(level, memorySource(offered), { materials: true });
    if (isKitPath(level)) {
      // Whatever a stored kit names is served from then on.
      withKitPaths(parseKitFile(offered.get(level)!, level), (path) => {
        if (!staysInFolder(path)) throw new InputError(`${path}: the files of a new kit must lie in its folder`);
        return path;
      });
    }
    const paths = [level, ...sideFiles];
    const hidden = paths.find((path) => /(^|\/)\./.test(path));
    if (hidden) throw new InputError(`${hidden}: a hidden file is not added to a project`);

    const filesIn = (folder: string): [string, Uint8Array][] =>
      paths.map((path) => [folder + path, offered.get(path)!]);
    // A browser does not say where a picked file lies, so one of the project's own is recognised by its content.
    for (const file of this.likelyPaths(level, replaces)) {
      if ((await this.missingFiles(filesIn(file.slice(0, -level.length))))?.size !== 0) continue;
      this.allow(file);
      return file;
    }

    const stem = baseName(level).replace(/\.[^.]*$/, '');
    for (let attempt = 1; ; attempt++) {
      const folder = attempt === 1 ? '' : `${stem}-${attempt}/`;
      const missing = await this.missingFiles(filesIn(folder));
      if (!missing) continue;
      await this.storage.addFiles(missing);
      this.allow(folder + level);
      return folder + level;
    }
  }

  /** Where a level of this name may be stored already: as a known level, or beside one in the project's folder. */
  private likelyPaths(name: string, first: string): string[] {
    const known = [first, ...this.requests.keys()].filter((file) => this.has(file));
    return [...new Set(known.map((file) => folderOf(file) + name))].filter(
      (file) => this.has(file) || staysInFolder(file),
    );
  }

  /** Those of the files that are not stored yet, or nothing if a different file has one of their paths. */
  private async missingFiles(files: [string, Uint8Array][]): Promise<Map<string, Uint8Array> | undefined> {
    const missing = new Map<string, Uint8Array>();
    for (const [path, bytes] of files) {
      const stored = await this.storage.readFile(path);
      if (!stored) missing.set(path, bytes);
      else if (Buffer.compare(stored, bytes) !== 0) return undefined;
    }
    return missing;
  }

  private async listRequests(file: string): Promise<Set<string>> {
    const paths = new Set<string>();
    const recording: ProjectStorage['readFile'] = (path) => {
      paths.add(path);
      return this.storage.readFile(path);
    };
    // The page gets the same error when it reads the level, and shows it.
    await readLevel(file, recording, { materials: true }).catch(() => undefined);
    return paths;
  }
}
