import type { FileSource, LevelModel } from '../level/model.js';
import type { KitFile } from '../project/kit-file.js';
import { shapeOfMeshes, type Shape } from './kit-mesh.js';
import { readLevelFile } from '../level/read-level-file.js';

/** The triangles of every part of a kit file, unused ones too, in the space of its ports. A missing part has none. */
export async function partShapes({ parts }: KitFile, source: FileSource): Promise<Shape[]> {
  const models = new Map<string, LevelModel | undefined>();
  for (const { file } of parts) {
    if (!models.has(file)) models.set(file, await readLevelFile(file, source).catch(() => undefined));
  }
  return parts.map(({ file, meshes }) =>
    shapeOfMeshes(models.get(file)?.meshes.filter(({ name }) => meshes.includes(name)) ?? []),
  );
}
