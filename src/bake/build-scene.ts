import type { LevelMesh } from '../level/level.js';
import { buildTrimSheet, type SheetMaterial } from '../look/trim-sheet.js';
import type { Steps } from '../math/steps.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { BakeOptions } from '../project/bake-settings.js';
import { sectionOf } from '../project/section.js';
import { collidersOf } from '../mesh/colliders.js';
import { detailOf, LOD_COUNT } from '../mesh/detail.js';
import type { DressedPipe } from './dressed-pipe.js';
import { levelTriangles } from '../mesh/level-triangles.js';
import { layOutLightmap, longestChart } from '../mesh/lightmap.js';
import { mergePatches } from '../mesh/merge.js';
import { Names } from './names.js';
import { patchesOf, type Patch } from '../mesh/patches.js';
import { anchorOf, moveToPivot } from '../mesh/pivot.js';
import { SceneMaterials } from './scene-materials.js';
import type { Scene, SceneMesh } from './scene.js';
import type { Triangles } from '../mesh/flat-mesh.js';

/** Pipes that become one mesh. */
interface Group {
  name: string;
  pipes: DressedPipe[];
  /** The patches of each level of detail. */
  lods: Patch[][];
}

/** A bake whose vertices and triangles are counted, but not yet generated. */
export interface Plan {
  name: string;
  groups: Group[];
  sheets: SheetMaterial[];
  assets: AssetLibrary;
}

/** Lays out the textures and counts the triangles. It yields once for each pipe. */
export function* planScene(
  name: string,
  pipes: DressedPipe[],
  options: BakeOptions,
  assets: AssetLibrary,
): Steps<Plan> {
  const pieces = pipes.map(({ dressing }) => dressing.pieces);
  const { materials, placements } = buildTrimSheet(pieces, assets);
  const all = pipes.map((_, index) => index);
  const groups: Group[] = [];
  for (const members of options.meshPerPipe ? all.map((index) => [index]) : [all]) {
    const longestStrip = options.lightmapUvs ? longestChart(members.map((index) => pieces[index])) : Infinity;
    const details = Array.from({ length: options.lods ? LOD_COUNT : 1 }, (_, level) =>
      detailOf(options.maxError, level, longestStrip),
    );
    const byPipe: Patch[][][] = [];
    for (const index of members) {
      byPipe.push(details.map((detail) => patchesOf(pieces[index], placements[index], detail, assets)));
      yield;
    }
    groups.push({
      name: options.meshPerPipe ? pipes[members[0]].pipe.name : name,
      pipes: members.map((index) => pipes[index]),
      lods: details.map(({ level }) => byPipe.flatMap((lods) => lods[level])),
    });
  }
  return { name, groups, sheets: materials, assets };
}

export interface BuiltScene extends Scene {
  /** The size in texels of the largest lightmap that any mesh needs, or 0 without lightmap UVs. */
  lightmapSize: number;
}

function collidersOfGroup({ pipes }: Group, { origin }: SceneMesh, kind: 'hulls' | 'boxes'): Triangles[] {
  return pipes
    .filter(({ pipe }) => pipe.collision)
    .flatMap(({ pipe, route }) => collidersOf(route.centreline, sectionOf(pipe), kind, origin));
}

export function* buildScene(plan: Plan, level: readonly LevelMesh[], options: BakeOptions): Steps<BuiltScene> {
  const names = new Names(options.engine);
  const materials = new SceneMaterials(plan.sheets, names, options.materialSlots, plan.assets);
  const materialOf = (patch: Patch): number => materials.ofPatch(patch);
  const scene: BuiltScene = { meshes: [], materials: materials.list, lightmapSize: 0 };

  for (const group of plan.groups) {
    const name = names.mesh(group.name);
    const firstMesh = scene.meshes.length;
    let origin = anchorOf(options.pivot, group.pipes[0].route.centreline.points[0]);
    for (const [lod, patches] of group.lods.entries()) {
      const primitives = yield* mergePatches(patches, { origin, materialOf, unrolled: options.lightmapUvs });
      if (lod === 0) origin = moveToPivot(primitives, options.pivot, origin);
      if (options.lightmapUvs) {
        scene.lightmapSize = Math.max(scene.lightmapSize, yield* layOutLightmap(primitives, options.lightmapSize));
      }
      scene.meshes.push({ name: options.lods ? names.lod(name, lod) : name, origin, primitives });
    }
    if (options.colliders === 'none') continue;
    const owner = scene.meshes[firstMesh];
    collidersOfGroup(group, owner, options.colliders).forEach((shape, index) => {
      const primitives = [{ ...shape, material: materials.plain('collider') }];
      scene.meshes.push({ name: names.collider(name, owner.name, index), origin, primitives });
    });
  }

  const shape = yield* levelTriangles(level);
  if (shape.indices.length > 0) {
    const primitives = [{ ...shape, material: materials.plain('level') }];
    scene.meshes.push({ name: names.mesh(`${plan.name}_level`), origin: [0, 0, 0], primitives });
  }
  return scene;
}
