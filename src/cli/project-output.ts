import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { readProjectArchive, writeProjectArchive, type ProjectArchive } from '../level/project-archive.js';
import { readProjectFile } from '../node/load-project.js';
import { InputError } from '../project/input-error.js';
import { formatProject, parseProject } from '../project/parse-project.js';
import { isArchivePath } from '../project/paths.js';
import { emptyProject } from '../project/project.js';
import type { Output } from './outputs.js';

/** A project, with the files of its levels if it is to be an archive. */
type Content = Pick<ProjectArchive, 'project'> & Partial<ProjectArchive>;

const CHECKSUM_DIGITS = 16;

function checksumOf({ project, files = new Map() }: Content, sources: readonly string[]): string {
  const hash = createHash('sha256').update(JSON.stringify(sources.map((path) => basename(path))));
  hash.update(formatProject({ ...project, checksum: undefined }));
  for (const path of [...files.keys()].sort()) hash.update(path).update(files.get(path)!);
  return hash.digest('hex').slice(0, CHECKSUM_DIGITS);
}

/** Nothing, if the file is not a valid project. */
async function readContent(path: string): Promise<Content | undefined> {
  try {
    const bytes = await readProjectFile(path);
    return isArchivePath(path) ? readProjectArchive(bytes, path) : { project: parseProject(bytes, path) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function encode(path: string, { project, files = new Map() }: Content, checksum?: string): Output['bytes'] {
  const marked = { ...project, checksum };
  return isArchivePath(path) ? writeProjectArchive({ project: marked, files }) : formatProject(marked);
}

/**
 * A project that a command made from the files `sources`. It carries a checksum of its content and of their names, by
 * which a later run on the same sources can tell that nobody has edited it.
 */
export function derivedProject(path: string, content: Content, sources: readonly string[]): Output {
  const checksum = checksumOf(content, sources);
  const isDisposable = async (): Promise<boolean> => {
    const old = await readContent(path);
    const disposable = [old?.project.checksum, checksum, checksumOf({ project: emptyProject() }, sources)];
    return old !== undefined && disposable.includes(checksumOf(old, sources));
  };
  return { path, bytes: encode(path, content, checksum), isDisposable };
}

/** A project that a command read from `path` and added to. It has no checksum, as no other file holds its work. */
export const updatedProject = (path: string, content: Content): Output => ({
  path,
  bytes: encode(path, content),
  isDisposable: () => Promise.resolve(true),
});
