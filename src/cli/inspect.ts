import type { LevelMesh } from '../level/level.js';
import { KEEP_OUT } from '../project/level-entry.js';
import { extensionOf, isArchivePath } from '../project/paths.js';
import { placeLevel } from '../level/place-levels.js';
import { summarize, type LevelSummary } from '../level/summarize.js';
import { formatPoint, subtract } from '../math/vec3.js';
import { folderSource, loadProject, readLevel } from '../node/load-project.js';

interface Inspection extends LevelSummary {
  meshes?: (Pick<LevelMesh, 'level' | 'name' | 'tag' | 'type'> & { triangles: number })[];
}

async function loadMeshes(file: string): Promise<LevelMesh[]> {
  if (extensionOf(file) === 'json' || isArchivePath(file)) return (await loadProject(file)).meshes;
  return placeLevel({ file }, await readLevel(file, folderSource('.')));
}

export async function inspect(file: string, listMeshes: boolean): Promise<Inspection> {
  const meshes = await loadMeshes(file);
  const summary = summarize(
    meshes.filter(({ tag, type }) => tag !== 'PipeIgnore' && type !== 'pawn' && type !== KEEP_OUT),
  );
  if (!listMeshes) return summary;
  return {
    ...summary,
    meshes: meshes.map(({ level, name, tag, type, geometry }) => ({
      level,
      name,
      tag,
      type,
      triangles: geometry.indices.length / 3,
    })),
  };
}

export function formatInspection({ triangles, min, max, area, meshes = [] }: Inspection): string {
  return [
    `triangles  ${triangles}`,
    `size       ${formatPoint(subtract(max, min))} m`,
    `min        ${formatPoint(min)}`,
    `max        ${formatPoint(max)}`,
    `area       ${Number(area.toFixed(2))} m²`,
    ...meshes.map(
      (mesh) =>
        `mesh       ${JSON.stringify(mesh.name)}: ${[`${mesh.triangles} triangle${mesh.triangles === 1 ? '' : 's'}`, mesh.type, mesh.tag ?? []].flat().join(', ')}`,
    ),
  ].join('\n');
}
