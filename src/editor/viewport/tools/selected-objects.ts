import type { Item } from '../../../dress/piece.js';
import type { LevelMesh } from '../../../level/level.js';
import { meshBounds } from '../../../level/mesh-bounds.js';
import { boundsOfPoints, emptyBounds, expand, include, type Bounds } from '../../../math/bounds.js';
import type { Vec3 } from '../../../math/vec3.js';
import type { BuiltPipe } from '../../../plant/built-pipe.js';
import type { PipeSpec } from '../../../project/pipe.js';
import { drawnItem } from '../../actions/equipment-edits.js';
import type { PointKey } from '../../actions/pipe-edits.js';
import { selectedLevels, selectedMeshes } from '../../actions/selection.js';
import { isFixed } from '../../run-kinds.js';
import type { EditorState } from '../../state.js';
import { worldPointOf } from '../picking/handles.js';

/** The objects that the selection names. Hidden pipes are left out, as are parts of a selected pipe or level. */
export interface SelectedObjects {
  pipes: { pipe: PipeSpec; built?: BuiltPipe }[];
  points: { pipe: PipeSpec; built?: BuiltPipe; key: PointKey; place: Vec3 }[];
  levels: { level: number; meshes: LevelMesh[] }[];
  meshes: LevelMesh[];
  /** They are dragged by their bodies, so no gizmo moves them. */
  items: { built: BuiltPipe; item: Item }[];
}

export function selectedObjectsOf({ project, selection, built, levelMeshes }: EditorState): SelectedObjects {
  const specs = new Map(project.value.pipes.filter(({ hidden }) => !hidden).map((pipe) => [pipe.name, pipe]));
  const whole = new Set(
    selection.value.flatMap((item) => (item.kind === 'pipe' && specs.has(item.pipe) ? item.pipe : [])),
  );
  const points = selection.value.flatMap((item) => {
    const pipe = item.kind === 'point' && !whole.has(item.pipe) && specs.get(item.pipe);
    const place = pipe && !isFixed(pipe) && worldPointOf(pipe, item.point, built.value.get(pipe.name));
    return place ? { pipe, built: built.value.get(pipe.name), key: item.point, place } : [];
  });
  const levels = new Map(
    [...selectedLevels(project.value, selection.value)].map((level) => [level, [] as LevelMesh[]]),
  );
  const names = new Map(
    [...selectedMeshes(project.value, selection.value)].map(([level, list]) => [level, new Set(list)]),
  );
  const meshes: LevelMesh[] = [];
  for (const mesh of levels.size + names.size > 0 ? levelMeshes.value : []) {
    if (levels.has(mesh.level)) levels.get(mesh.level)!.push(mesh);
    else if (names.get(mesh.level)?.has(mesh.name)) meshes.push(mesh);
  }
  return {
    pipes: [...whole].map((name) => ({ pipe: specs.get(name)!, built: built.value.get(name) })),
    points,
    items: selection.value.flatMap((selected) => {
      const owner = selected.kind === 'equipment' && specs.has(selected.pipe) && built.value.get(selected.pipe);
      const item = owner && drawnItem(owner, selected.id);
      return item ? { built: owner, item } : [];
    }),
    levels: [...levels].filter(([, list]) => list.length > 0).map(([level, list]) => ({ level, meshes: list })),
    meshes,
  };
}

/** The union of some boxes, or undefined if there are none. */
export const boundsOfAll = (parts: readonly Bounds[]): Bounds | undefined =>
  parts.length > 0 ? parts.reduce(include, emptyBounds()) : undefined;

/** Metres round a centreline that its fittings usually fill. */
const FITTING_ROOM = 0.3;

const boundsOfPipe = ({ route }: BuiltPipe): Bounds => expand(boundsOfPoints(route.centreline.points), FITTING_ROOM);

export function boundsOfObjects({ pipes, points, levels, meshes }: SelectedObjects): Bounds | undefined {
  return boundsOfAll([
    ...pipes.flatMap(({ built }) => (built ? boundsOfPipe(built) : [])),
    ...points.map(({ place }) => boundsOfPoints([place])),
    ...[...levels.flatMap((level) => level.meshes), ...meshes].map(meshBounds),
  ]);
}
