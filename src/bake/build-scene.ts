import type { LevelMesh } from '../level/level.js';
import { boundsOfPositions, emptyBounds, include, transformBounds, type Bounds } from '../math/bounds.js';
import { rotationOf, translationOf } from '../math/matrix.js';
import type { Steps } from '../math/steps.js';
import { distance, subtract, type Vec3 } from '../math/vec3.js';
import { cellAt } from '../mesh/chunks.js';
import { collidersOf, joinColliders, type ColliderLeg } from '../mesh/colliders.js';
import type { Allocate } from '../mesh/flat-mesh.js';
import type { Instance, Prototype } from '../mesh/instances.js';
import { levelTriangles } from '../mesh/level-triangles.js';
import { layOutLightmap } from '../mesh/lightmap.js';
import { mergePatches, type Primitive } from '../mesh/merge.js';
import type { Patch } from '../mesh/patches.js';
import { anchorOf, moveToPivot } from '../mesh/pivot.js';
import type { BakeOptions } from '../project/bake-settings.js';
import { sectionOf } from '../project/section.js';
import { isFlexible } from '../project/styles.js';
import { roughLine } from '../route/hang/cable-line.js';
import type { DressedPipe } from './dressed-pipe.js';
import { ENGINE_RULES } from './engines/index.js';
import { EXPORTERS } from './exporters/index.js';
import { Names } from './names.js';
import type { Plan, PlannedMesh } from './plan.js';
import { needsTangents, SceneMaterials } from './scene-materials.js';
import type { Scene, SceneInstance, SharedMesh } from './scene.js';

/** The texels of the lightmap of one valve or support. */
const INSTANCE_LIGHTMAP_SIZE = 64;

/** Gives each collider to the mesh of its chunk, or to the pipe's nearest mesh where that chunk has none. */
export function collidersByMesh(
  { pipes, meshes }: Plan,
  { colliders, chunk }: BakeOptions,
): Map<PlannedMesh, ColliderLeg[]> {
  const legs = new Map(meshes.map((mesh): [PlannedMesh, ColliderLeg[]] => [mesh, []]));
  if (colliders === 'none') return legs;
  const meshesOf = new Map(pipes.map((pipe): [DressedPipe, PlannedMesh[]] => [pipe, []]));
  for (const mesh of meshes) for (const { owner } of mesh.segments) meshesOf.get(owner)!.push(mesh);
  for (const [{ pipe, route }, own] of meshesOf) {
    if (!pipe.collision || own.length === 0) continue;
    const section = sectionOf(pipe);
    const line =
      isFlexible(pipe) && pipe.path.length === 0 ? roughLine(route.centreline, section.width) : route.centreline;
    for (const leg of collidersOf(line, section, colliders, chunk)) {
      const away = ({ cell }: PlannedMesh): number => (cell ? distance(cell, cellAt(leg.middle, chunk)) : 0);
      legs.get(own.reduce((best, mesh) => (away(mesh) < away(best) ? mesh : best)))!.push(leg);
    }
  }
  return legs;
}

/** Generates the vertices of a plan, and names its meshes and materials. */
export function* buildScene(
  plan: Plan,
  level: readonly LevelMesh[],
  options: BakeOptions,
  allocate?: Allocate,
): Steps<Scene> {
  const names = new Names(options.engine);
  const materials = new SceneMaterials(plan.materials, names);
  const scene: Scene = { meshes: [], materials: materials.list };
  const merge = (patches: Patch[], origin: Vec3): Steps<Primitive[]> =>
    mergePatches(patches, {
      origin,
      materialOf: (patch) => materials.ofPatch(patch),
      hasTangents: (material) => EXPORTERS[options.format].holdsTangents && needsTangents(materials.list[material]),
      unrolled: options.lightmapUvs,
      allocate,
    });
  function* unwrap(primitives: Primitive[], size: number): Steps<number | undefined> {
    return options.lightmapUvs && primitives.length > 0 ? yield* layOutLightmap(primitives, size) : undefined;
  }

  const shared = new Map<Prototype, SharedMesh & { bounds: Bounds }>();
  for (const prototype of plan.prototypes) {
    const primitives = yield* merge(prototype.patches, [0, 0, 0]);
    const bounds = primitives.reduce((all, { positions }) => include(all, boundsOfPositions(positions)), emptyBounds());
    const lightmapSize = yield* unwrap(primitives, INSTANCE_LIGHTMAP_SIZE);
    shared.set(prototype, { name: names.mesh(prototype.name), primitives, lightmapSize, bounds });
  }
  const place = ({ prototype, matrix }: Instance, origin: Vec3): SceneInstance => ({
    name: names.mesh(prototype.name),
    mesh: shared.get(prototype)!,
    translation: subtract(translationOf(matrix), origin),
    rotation: rotationOf(matrix),
  });
  const boundsOf = ({ prototype, matrix }: Instance, origin: Vec3): Bounds => {
    const { min, max } = transformBounds(matrix, shared.get(prototype)!.bounds);
    return { min: subtract(min, origin), max: subtract(max, origin) };
  };

  for (const [mesh, legs] of collidersByMesh(plan, options)) {
    const name = names.mesh(mesh.name, mesh.cell);
    const lodName = (lod: number): string => (options.lods ? names.lod(name, lod) : name);
    const [{ owner, pieces }] = mesh.segments;
    let origin = anchorOf(
      options.pivot,
      mesh.cell ? translationOf(pieces[0].matrix) : owner.route.centreline.points[0],
    );
    for (const [lod, { patches, instances }] of mesh.lods.entries()) {
      const primitives = yield* merge(patches, origin);
      if (lod === 0)
        origin = moveToPivot(
          primitives,
          options.pivot,
          origin,
          instances.map((one) => boundsOf(one, origin)),
        );
      const lightmapSize = yield* unwrap(primitives, options.lightmapSize);
      const placed = instances.map((instance) => place(instance, origin));
      scene.meshes.push({ name: lodName(lod), origin, primitives, lightmapSize, instances: placed });
    }
    const shapes = legs.map((leg) => leg.build(origin));
    const isJoined = ENGINE_RULES[options.engine].joinsColliders && shapes.length > 0;
    (isJoined ? [joinColliders(shapes)] : shapes).forEach((shape, index) => {
      const primitives = [{ ...shape, material: materials.plain('collider') }];
      scene.meshes.push({ name: names.collider(name, lodName(0), index), origin, primitives });
    });
  }

  const shape = yield* levelTriangles(level);
  if (shape.indices.length > 0) {
    const primitives = [{ ...shape, material: materials.plain('level') }];
    scene.meshes.push({ name: names.mesh(`${plan.name}_level`), origin: [0, 0, 0], primitives });
  }
  return scene;
}
