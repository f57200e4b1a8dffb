import type { FileSource, LevelModel, ReadOptions } from '../level/model.js';
import type { KitFile } from '../project/kit-file.js';
import { shapeOfMeshes, type Shape } from './kit-mesh.js';
import { readKitModel } from './kit-models.js';
import { findMesh } from './split-mesh.js';

/** The triangles of every part of a kit file, unused ones too, in the space of its ports. A missing part has none. */
export async function partShapes({ parts }: KitFile, source: FileSource, options?: ReadOptions): Promise<Shape[]> {
  const models = new Map<string, LevelModel | undefined>();
  for (const { file } of parts) {
    if (!models.has(file)) models.set(file, await readKitModel(file, source, options).catch(() => undefined));
  }
  return parts.map(({ file, meshes }) => {
    const model = models.get(file);
    return shapeOfMeshes(model ? meshes.flatMap((name) => findMesh(model, name) ?? []) : []);
  });
}
