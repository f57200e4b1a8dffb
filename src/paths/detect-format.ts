import { isLevelFile } from '../level/read-level-file.js';
import { textOf } from '../project/file-text.js';
import { extensionOf, isArchivePath } from '../project/paths.js';
import { isList, isObject, keyAmong } from './read/json-file.js';
import { isGeoJson } from './read/read-geojson.js';
import { DATA_KEYS } from './read/read-json.js';

type Format = 'table' | 'json' | 'mesh';

const FORMATS = new Map<string, Format>([
  ['csv', 'table'],
  ['tsv', 'table'],
  ['txt', 'table'],
  ['json', 'json'],
  ['geojson', 'json'],
  ['obj', 'mesh'],
  ['gltf', 'mesh'],
  ['glb', 'mesh'],
]);

/** The endings of the files of path data that can be read, without their dots. */
export const PATH_EXTENSIONS = [...FORMATS.keys()];

export const formatOf = (file: string): Format | undefined => FORMATS.get(extensionOf(file));

/** A level almost always has a face within this many bytes of either end of its OBJ, so the rest need not be read. */
const OBJ_PEEK = 4 * 2 ** 20;
const GLB_JSON = { lengthAt: 12, start: 20 };
const GLTF_LINE_MODES = [1, 2, 3];

const textIn = async (blob: Blob): Promise<string> => textOf(new Uint8Array(await blob.arrayBuffer()));

/** Returns undefined for a damaged file. The reader that opens it later reports the error. */
async function jsonOf(blob: Blob): Promise<unknown> {
  try {
    return JSON.parse(await textIn(blob));
  } catch {
    return undefined;
  }
}

async function hasOnlyObjLines(blob: Blob): Promise<boolean> {
  const face = /^[ \t]*f[ \t]/im;
  if (face.test(await textIn(blob.slice(0, OBJ_PEEK))) || face.test(await textIn(blob.slice(-OBJ_PEEK)))) return false;
  const text = await textIn(blob);
  return /^[ \t]*l[ \t]/im.test(text) && !face.test(text);
}

async function hasOnlyGltfLines(blob: Blob, isBinary: boolean): Promise<boolean> {
  if (blob.size < GLB_JSON.start) return false;
  const length = new DataView(await blob.slice(GLB_JSON.lengthAt, GLB_JSON.start).arrayBuffer()).getUint32(0, true);
  const json = await jsonOf(isBinary ? blob.slice(GLB_JSON.start, GLB_JSON.start + length) : blob);
  const meshes = (json as { meshes?: ({ primitives?: ({ mode?: number } | null)[] } | null)[] } | null)?.meshes;
  const modes = [meshes ?? []]
    .flat()
    .flatMap((mesh) => mesh?.primitives ?? [])
    .map((part) => part?.mode ?? Infinity);
  return modes.some((mode) => GLTF_LINE_MODES.includes(mode)) && modes.every((mode) => mode <= 3);
}

/** A project's pipes have a `start` or a `path`. What is neither is opened as a project, whose errors are clearer. */
function isDataJson(json: unknown): boolean {
  if (!isObject(json)) return isList(json);
  if ('levels' in json) return false;
  const pipe = isList(json.pipes) ? json.pipes[0] : undefined;
  if (isList(pipe) || (isObject(pipe) && !('start' in pipe || 'end' in pipe || 'path' in pipe))) return true;
  return isGeoJson(json) || keyAmong(json, DATA_KEYS) !== undefined;
}

/** Whether a file is path data, as against a level or a project. A mesh file is only if it has lines and no faces. */
async function holdsPaths(file: string, blob: Blob): Promise<boolean> {
  const extension = extensionOf(file);
  if (extension === 'json') return isDataJson(await jsonOf(blob));
  if (extension === 'obj') return hasOnlyObjLines(blob);
  if (formatOf(file) === 'mesh') return hasOnlyGltfLines(blob, extension === 'glb');
  return true;
}

/** The files to read as path data. A .txt file beside others is more likely a read-me than a table. */
export function pathFilesAmong(files: Iterable<string>): string[] {
  const readable = [...files].filter((file) => formatOf(file));
  const certain = readable.filter((file) => extensionOf(file) !== 'txt');
  return certain.length > 0 ? certain : readable;
}

/** Whether what a user picked or dropped is path data, with no level or project among it. */
export async function isPathData(given: ReadonlyMap<string, Blob>): Promise<boolean> {
  const files = pathFilesAmong(given.keys());
  if ([...given.keys()].some((file) => !formatOf(file) && (isLevelFile(file) || isArchivePath(file)))) return false;
  for (const file of files) if (!(await holdsPaths(file, given.get(file)!))) return false;
  return files.length > 0;
}
