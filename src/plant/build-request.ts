import type { Kits } from '../kit/kit.js';
import type { Geometry, LevelMesh } from '../level/level.js';
import type { PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { identity, diffList, patchList, type ListPatch } from '../math/list-patch.js';

/** Everything that the worker's results depend on. */
export interface BuildRequest {
  /** Increases with every request. */
  version: number;
  project: Project;
  meshes: readonly LevelMesh[];
  kits?: Kits;
  /** The pipe whose search is to be recorded for Show Search. */
  traced?: string;
}

type PackedMesh = Omit<LevelMesh, 'geometry'> & { geometry: number };

/** A request as it is sent to the worker, holding only what differs from the previous one. */
export interface RequestPatch extends Pick<BuildRequest, 'version' | 'traced' | 'kits'> {
  settings: Omit<Project, 'pipes' | 'levels'>;
  pipes: ListPatch<PipeSpec>;
  level?: { geometries: ListPatch<Geometry>; meshes: ListPatch<PackedMesh> };
}

const geometriesOf = (meshes: readonly LevelMesh[]): Geometry[] => [...new Set(meshes.map((mesh) => mesh.geometry))];

function packLevel(before: readonly LevelMesh[], after: readonly LevelMesh[]): RequestPatch['level'] {
  const geometries = geometriesOf(after);
  const indices = new Map(geometries.map((geometry, index) => [geometry, index]));
  return {
    geometries: diffList(geometriesOf(before), geometries, ({ positions, indices }) => ({ positions, indices })),
    meshes: diffList(before, after, ({ level, name, title, geometry, matrix, tag, type, sockets, groups }) => {
      return { level, name, title, matrix, tag, type, sockets, groups, geometry: indices.get(geometry)! };
    }),
  };
}

function unpackLevel(before: readonly LevelMesh[], level: NonNullable<RequestPatch['level']>): LevelMesh[] {
  const geometries = patchList(geometriesOf(before), level.geometries, identity);
  return patchList(before, level.meshes, (mesh) => ({ ...mesh, geometry: geometries[mesh.geometry] }));
}

export function packRequest(before: BuildRequest | undefined, after: BuildRequest): RequestPatch {
  const { version, project, meshes, traced } = after;
  // The worker needs only the meshes, so the level entries, which may name thousands of nodes, are not sent.
  const { pipes, ...settings } = { ...project, levels: [] };
  const level = meshes === before?.meshes ? undefined : packLevel(before?.meshes ?? [], meshes);
  const kits = after.kits === before?.kits ? undefined : after.kits;
  return { version, traced, settings, level, kits, pipes: diffList(before?.project.pipes ?? [], pipes, identity) };
}

/** Unchanged pipes and meshes stay the same objects, which lets the plant reuse its results for them. */
export function unpackRequest(before: BuildRequest | undefined, patch: RequestPatch): BuildRequest {
  const { version, traced, settings, pipes, level, kits = before?.kits } = patch;
  const meshes = before?.meshes ?? [];
  const project = { ...settings, levels: [], pipes: patchList(before?.project.pipes ?? [], pipes, identity) };
  return { version, traced, project, kits, meshes: level ? unpackLevel(meshes, level) : meshes };
}
