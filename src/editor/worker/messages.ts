import type { Geometry, LevelMesh } from '../../level/level.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import type { Problem } from '../../problems/problem.js';
import type { PipeSpec } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import type { SearchTrace } from '../../route/route.js';
import { asItIs, diffList, patchList, type ListPatch } from './list-patch.js';

/** Everything that the worker's results depend on. */
export interface Order {
  /** Rises with every order. */
  version: number;
  project: Project;
  meshes: readonly LevelMesh[];
  /** The pipe whose search is wanted. */
  traced?: string;
}

type PackedMesh = Omit<LevelMesh, 'geometry'> & { geometry: number };

/** An order as it is posted: only what differs from the order before. */
export interface OrderPatch extends Pick<Order, 'version' | 'traced'> {
  settings: Omit<Project, 'pipes' | 'levels'>;
  pipes: ListPatch<PipeSpec>;
  level?: { geometries: ListPatch<Geometry>; meshes: ListPatch<PackedMesh> };
}

export interface Report {
  /** The order that it answers. */
  version: number;
  pipes: ListPatch<BuiltPipe>;
  /** Left out if they have not changed. */
  problems?: Problem[];
  /** Left out if it has not changed, and null if there is none. */
  trace?: SearchTrace | null;
}

const geometriesOf = (meshes: readonly LevelMesh[]): Geometry[] => [...new Set(meshes.map((mesh) => mesh.geometry))];

function packLevel(before: readonly LevelMesh[], after: readonly LevelMesh[]): OrderPatch['level'] {
  const geometries = geometriesOf(after);
  const indices = new Map(geometries.map((geometry, index) => [geometry, index]));
  return {
    geometries: diffList(geometriesOf(before), geometries, ({ positions, indices }) => ({ positions, indices })),
    meshes: diffList(before, after, ({ level, name, title, geometry, matrix, tag, type }) => {
      return { level, name, title, matrix, tag, type, geometry: indices.get(geometry)! };
    }),
  };
}

function unpackLevel(before: readonly LevelMesh[], level: NonNullable<OrderPatch['level']>): LevelMesh[] {
  const geometries = patchList(geometriesOf(before), level.geometries, asItIs);
  return patchList(before, level.meshes, (mesh) => ({ ...mesh, geometry: geometries[mesh.geometry] }));
}

export function packOrder(before: Order | undefined, { version, project, meshes, traced }: Order): OrderPatch {
  // The worker knows the level by its meshes, so the entries, which may name thousands of nodes, stay behind.
  const { pipes, ...settings } = { ...project, levels: [] };
  return {
    version,
    traced,
    settings,
    pipes: diffList(before?.project.pipes ?? [], pipes, asItIs),
    level: meshes === before?.meshes ? undefined : packLevel(before?.meshes ?? [], meshes),
  };
}

/** What did not change keeps its identity, which is how the plant knows to keep its work. */
export function unpackOrder(before: Order | undefined, { version, traced, settings, pipes, level }: OrderPatch): Order {
  const meshes = before?.meshes ?? [];
  return {
    version,
    traced,
    project: { ...settings, levels: [], pipes: patchList(before?.project.pipes ?? [], pipes, asItIs) },
    meshes: level ? unpackLevel(meshes, level) : meshes,
  };
}
