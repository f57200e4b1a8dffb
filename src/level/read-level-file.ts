import { quote } from '../project/describe-issue.js';
import { textOf } from '../project/file-text.js';
import { InputError } from '../project/input-error.js';
import { LevelFile } from './level-file.js';
import type { Geometry } from './level.js';
import { checkLimit } from './limits.js';
import type { FileSource, LevelModel, ModelMesh, ParsedModel, ReadOptions } from './model.js';
import { uniqueNames } from './node-labels.js';
import { extensionOf } from '../project/paths.js';

type Reader = (file: LevelFile, options: ReadOptions) => Promise<ParsedModel> | ParsedModel;

/** Babylon's parsers report a damaged file with whatever error they run into. */
function withFileErrors(load: () => Promise<Reader>): Reader {
  return async (file, options) => {
    const read = await load();
    try {
      return await read(file, options);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw file.error(`the file is damaged (${error instanceof Error ? error.message : String(error)})`);
    }
  };
}

// Imported on demand, so that a project pays only for the formats that it uses.
const readGltf = withFileErrors(async () => (await import('./gltf/read-gltf.js')).readGltf);
const READERS = new Map<string, Reader>([
  ['glb', readGltf],
  ['gltf', readGltf],
  ['fbx', withFileErrors(async () => (await import(/* webpackMode: 'lazy' */ './fbx/read-fbx.js')).readFbx)],
  ['obj', async (...input) => (await import('./obj/read-obj.js')).readObj(...input)],
  ['stl', async (file) => (await import('./read-stl.js')).readStl(file)],
]);

/** The endings of the level files that can be read, without their dots. */
export const LEVEL_EXTENSIONS = [...READERS.keys()];

export const isLevelFile = (name: string): boolean => READERS.has(extensionOf(name));

const GIT_LFS_POINTER = 'version https://git-lfs';

function geometryFault({ positions, indices }: Geometry): string | undefined {
  for (let i = 0; i < positions.length; i++) {
    if (!Number.isFinite(positions[i])) return 'has a coordinate that is not a finite number';
  }
  const vertices = positions.length / 3;
  for (let i = 0; i < indices.length; i++) {
    if (indices[i] >= vertices) return `uses vertex ${indices[i]}, but has only ${vertices}`;
  }
  return undefined;
}

function checkMeshes(file: LevelFile, meshes: ModelMesh[]): void {
  checkLimit(file.name, 'meshes', meshes.length);
  const checked = new Set<Geometry>();
  let placedTriangles = 0;
  for (const { name, geometry, matrix } of meshes) {
    if (!matrix.every(Number.isFinite)) throw file.error(`mesh ${quote(name)} has a transform that is not finite`);
    const fault = checked.has(geometry) ? undefined : geometryFault(geometry);
    if (fault) throw file.error(`mesh ${quote(name)} ${fault}`);
    checked.add(geometry);
    placedTriangles += geometry.indices.length / 3;
  }
  checkLimit(file.name, 'placedTriangles', placedTriangles);
}

/** Reads a glTF, GLB, FBX, OBJ or STL file, and its side files, from `source`. Throws an InputError if it is unusable. */
export async function readLevelFile(name: string, source: FileSource, options: ReadOptions = {}): Promise<LevelModel> {
  const reader = READERS.get(extensionOf(name));
  if (!reader) throw new InputError(`${name}: a level file must end in .${LEVEL_EXTENSIONS.join(', .')}`);
  const bytes = await source(name);
  if (!bytes) throw new InputError(`${name}: there is no such file`);
  checkLimit(name, 'bytes', bytes.length);

  const file = new LevelFile(name, bytes, source);
  if (bytes.length === 0) throw file.error('the file is empty');
  if (textOf(bytes.subarray(0, GIT_LFS_POINTER.length)) === GIT_LFS_POINTER) {
    throw file.error('this is a Git LFS pointer, not the level; run "git lfs pull"');
  }

  const { nodes, meshes: parsed } = await reader(file, options);
  const solid = parsed.filter(({ geometry }) => geometry.indices.length > 0);
  const names = uniqueNames(solid.map(({ node }) => nodes[node].name));
  const meshes = solid.map((mesh, index) => ({ name: names[index], ...mesh }));
  if (meshes.length === 0 && !options.lines) throw file.error('there are no triangles in this file');
  checkMeshes(file, meshes);
  return { nodes, meshes, sideFiles: [...file.sideFiles].sort(), warnings: [...file.warnings] };
}
