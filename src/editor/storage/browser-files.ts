import type { FileSource } from '../../level/model.js';
import { InputError } from '../../project/input-error.js';
import { LEVEL_LIMITS } from '../../level/limits.js';
import { ARCHIVE_EXTENSION, baseName, extensionOf, normalizePath } from '../../project/paths.js';

/** What the user picked or dropped, by path. */
export type PickedFiles = ReadonlyMap<string, File>;

/** Resolves with no files if the user cancels. */
export function pickFiles({ folder = false } = {}): Promise<PickedFiles> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    webkitdirectory: folder,
  });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () =>
      resolve(new Map([...input.files!].map((file) => [file.webkitRelativePath || file.name, file])));
    input.click();
  });
}

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<[string, File]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    yield [entry.fullPath.slice(1), file];
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (children.length === 0) return;
    for (const child of children) if (!child.name.startsWith('.')) yield* filesUnder(child);
  }
}

/** The dropped files, and all that is in dropped folders. It must be called during the drop event. */
export async function droppedFiles({ items }: DataTransfer): Promise<PickedFiles> {
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files = new Map<string, File>();
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) for await (const [path, inside] of filesUnder(entry)) files.set(path, inside);
    else if (file) files.set(file.name, file);
  }
  return files;
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > LEVEL_LIMITS.bytes)
    throw new InputError(`${file.name}: a file may be at most ${LEVEL_LIMITS.bytes / 2 ** 20} MB`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new InputError(`${file.name}: the file could not be read; it may have moved or changed`);
  });
  return new Uint8Array(buffer);
}

export const PROJECT_FORMATS = ['json', ARCHIVE_EXTENSION] as const;
export type ProjectFormat = (typeof PROJECT_FORMATS)[number];

export const formatNamedBy = (name: string): ProjectFormat | undefined =>
  PROJECT_FORMATS.find((format) => format === extensionOf(name));

/** The first bytes decide, because a Save dialog lets the user leave off the extension. */
export async function projectFormatOf(file: File): Promise<ProjectFormat | undefined> {
  const start = await file.slice(0, 4).text();
  if (start.startsWith('PK')) return ARCHIVE_EXTENSION;
  return start.startsWith('{') ? 'json' : formatNamedBy(file.name);
}

/**
 * Finds picked files by path, in any letter case. A picker drops the folders from paths, so a name that only one
 * file has is enough. Returns the path under which the file was picked.
 */
export function fileFinder(files: PickedFiles): (path: string) => string | undefined {
  const byPath = new Map<string, string>();
  const byName = new Map<string, string | undefined>();
  for (const path of files.keys()) {
    const name = baseName(path).toLowerCase();
    byPath.set(path.toLowerCase(), path);
    byName.set(name, byName.has(name) ? undefined : path);
  }
  return (wanted) => {
    const path = normalizePath(wanted);
    return files.has(path) ? path : (byPath.get(path.toLowerCase()) ?? byName.get(baseName(path).toLowerCase()));
  };
}

/** Reads picked files by their paths relative to the folder of the file at `path`. */
export function sourceBeside(files: PickedFiles, path: string): FileSource {
  const find = fileFinder(files);
  return (relative) => {
    const found = find(`${path}/../${relative}`);
    return found === undefined ? undefined : bytesOf(files.get(found)!);
  };
}

const DOWNLOAD_MS = 60_000;

export function download(name: string, content: Uint8Array | string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
