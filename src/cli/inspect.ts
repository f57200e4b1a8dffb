import { materialNamesOf } from '../level/level-content.js';
import type { LevelMesh } from '../level/level.js';
import { labelMeshes } from '../level/mesh-labels.js';
import type { LevelModel } from '../level/model.js';
import { LevelPlacer } from '../level/place-levels.js';
import { summarize, type LevelSummary } from '../level/summarize.js';
import { UNSEEN_KINDS, type UnseenKind } from '../level/unseen-names.js';
import { formatPoint, subtract } from '../math/vec3.js';
import { folderSource, openProject, readModels } from '../node/load-project.js';
import { counted } from '../project/counted.js';
import { KEEP_OUT, type LevelEntry } from '../project/level-entry.js';
import { extensionOf, isArchivePath } from '../project/paths.js';
import { emptyProject } from '../project/project.js';

interface LeftOutMesh extends Pick<LevelMesh, 'level' | 'name'> {
  reason: UnseenKind;
}

interface Inspection extends LevelSummary {
  leftOut?: LeftOutMesh[];
  meshes?: (Pick<LevelMesh, 'level' | 'name' | 'tag' | 'type'> & { triangles: number; materials?: string[] })[];
}

/** Of each kind that is left out, without `--meshes`. */
const MAX_NAMES_SHOWN = 5;

function leftOutOf(levels: readonly LevelEntry[], models: Map<string, LevelModel>): LeftOutMesh[] {
  return levels.flatMap((entry, level) =>
    (entry.file === undefined ? [] : labelMeshes(entry, models.get(entry.file)!))
      .filter(({ isLeftOut }) => isLeftOut)
      .map(({ source, unseen }) => ({ level, name: source.name, reason: unseen! })),
  );
}

function describeMesh(mesh: LevelMesh): NonNullable<Inspection['meshes']>[number] {
  const { level, name, tag, type, geometry } = mesh;
  const materials = materialNamesOf([mesh]);
  return { level, name, tag, type, triangles: geometry.indices.length / 3, ...(materials.length > 0 && { materials }) };
}

export async function inspect(file: string, listMeshes: boolean): Promise<Inspection> {
  const { project, source } =
    extensionOf(file) === 'json' || isArchivePath(file)
      ? await openProject(file)
      : { project: { ...emptyProject(), levels: [{ file }] }, source: folderSource('.') };
  const models = await readModels(project, source);
  const meshes = new LevelPlacer().place(project.levels, models);
  const leftOut = leftOutOf(project.levels, models);
  return {
    ...summarize(meshes.filter(({ tag, type }) => tag !== 'PipeIgnore' && type !== 'pawn' && type !== KEEP_OUT)),
    ...(leftOut.length > 0 && { leftOut }),
    ...(listMeshes && { meshes: meshes.map(describeMesh) }),
  };
}

const quoted = (name: string): string => JSON.stringify(name);

function formatLeftOut(leftOut: LeftOutMesh[], maxNames: number): string[] {
  const lines = Object.entries(UNSEEN_KINDS).flatMap(([kind, title]) => {
    const names = leftOut.filter(({ reason }) => reason === kind).map(({ name }) => quoted(name));
    const more = names.length > maxNames ? ` and ${names.length - maxNames} more (--meshes lists all)` : '';
    return names.length === 0 ? [] : `left out   ${title}: ${names.slice(0, maxNames).join(', ')}${more}`;
  });
  return lines.length === 0 ? [] : [...lines, `           To bring any back, name it in the level's "include".`];
}

export function formatInspection({ triangles, min, max, area, leftOut = [], meshes }: Inspection): string {
  return [
    `triangles  ${triangles}`,
    `size       ${formatPoint(subtract(max, min))} m`,
    `min        ${formatPoint(min)}`,
    `max        ${formatPoint(max)}`,
    `area       ${Number(area.toFixed(2))} m²`,
    ...formatLeftOut(leftOut, meshes ? Infinity : MAX_NAMES_SHOWN),
    ...(meshes ?? []).map((mesh) => {
      const materials = mesh.materials?.map((name) => `material ${quoted(name)}`) ?? [];
      const facts = [counted(mesh.triangles, 'triangle'), mesh.type, mesh.tag ?? [], materials];
      return `mesh       ${quoted(mesh.name)}: ${facts.flat().join(', ')}`;
    }),
  ].join('\n');
}
