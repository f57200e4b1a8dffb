import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { LevelMesh } from '../level/level.js';
import type { Bounds } from '../math/bounds.js';
import { invert, multiply, type Matrix as Transform } from '../math/matrix.js';
import { dot, type Vec3 } from '../math/vec3.js';
import {
  batchMaterialOf,
  mergeMembers,
  planBatches,
  tintOfMember,
  type BatchPlan,
  type PlacedSubmesh,
  type Submesh,
} from './level-batches.js';
import { cutLines } from './level-cut.js';
import { LevelMaterials } from './level-materials.js';

const SAME_NUMBER = 1e-6;

const isSameList = (a: readonly PlacedSubmesh[], b: readonly PlacedSubmesh[]): boolean =>
  a.length === b.length && a.every(({ mesh, part }, index) => mesh === b[index].mesh && part === b[index].part);

/** The one transform that takes every member from where it was to where it is, if there is one. */
function commonMove(before: readonly PlacedSubmesh[], after: readonly PlacedSubmesh[]): Transform | undefined {
  const undo = before.length === after.length && (invert(before[0].mesh.matrix) as Transform | null);
  if (!undo) return undefined;
  const move = multiply(after[0].mesh.matrix, undo);
  const fits = ({ part, mesh }: PlacedSubmesh, index: number): boolean =>
    part === before[index].part &&
    mesh.generated === before[index].mesh.generated &&
    multiply(move, before[index].mesh.matrix).every((value, i) => Math.abs(value - mesh.matrix[i]) < SAME_NUMBER);
  return after.every(fits) ? move : undefined;
}

class Batch {
  readonly mesh;
  private shown: readonly PlacedSubmesh[] = [];
  /** The members whose vertices the mesh holds. */
  private merged: readonly PlacedSubmesh[] = [];

  constructor(
    scene: Scene,
    private readonly isInstanced: boolean,
  ) {
    this.mesh = new Mesh('level', scene);
    this.mesh.isPickable = false;
  }

  show(members: readonly PlacedSubmesh[]): void {
    this.mesh.setEnabled(members.length > 0);
    if (members.length === 0 || isSameList(members, this.shown)) return;
    this.shown = members;
    if (this.isInstanced) {
      if (!this.mesh.geometry) this.fill(members[0].part);
      const matrices = new Float32Array(members.length * 16);
      members.forEach(({ mesh }, index) => matrices.set(mesh.matrix, index * 16));
      this.mesh.thinInstanceSetBuffer('matrix', matrices);
      const tints = members[0].part.colors && members.flatMap((member) => [...tintOfMember(member), 1]);
      if (tints) this.mesh.thinInstanceSetBuffer('color', new Float32Array(tints), 4);
      return;
    }
    const move = commonMove(this.merged, members);
    if (!move) this.fill(mergeMembers((this.merged = members)));
    this.mesh.freezeWorldMatrix(move ? Matrix.FromArray(move) : Matrix.Identity());
    this.mesh.getBoundingInfo().update(this.mesh.getWorldMatrix());
  }

  private fill({ positions, indices, uvs, colors }: Submesh): void {
    this.mesh.geometry?.dispose();
    this.mesh.setVerticesData('position', positions);
    if (uvs) this.mesh.setVerticesData('uv', uvs);
    if (colors) this.mesh.setVerticesData('color', colors, false, 3);
    this.mesh.setIndices(indices);
  }
}

/** Draws level meshes. Only the batches whose meshes changed are touched again. */
export class LevelView {
  private readonly materials;
  private shown: readonly LevelMesh[] = [];
  private section?: Bounds;
  private cut?: AbstractMesh;
  private batches = new Map<BatchPlan['key'], Batch[]>();

  constructor(private readonly scene: Scene) {
    this.materials = new LevelMaterials(scene);
  }

  /** `shown` is those of `meshes` that are not hidden. */
  show(meshes: readonly LevelMesh[], shown = meshes): void {
    const visible = shown === meshes ? undefined : new Set(shown);
    const [old, plans] = [this.batches, planBatches(meshes)];
    this.batches = new Map();
    for (const { key, isInstanced, members } of plans) {
      const batch = old.get(key)?.shift() ?? new Batch(this.scene, isInstanced);
      batch.mesh.material = this.materials.get(batchMaterialOf(members[0].part));
      batch.show(visible ? members.filter(({ mesh }) => visible.has(mesh)) : members);
      if (!this.batches.has(key)) this.batches.set(key, []);
      this.batches.get(key)!.push(batch);
    }
    for (const { mesh } of [...old.values()].flat()) mesh.dispose();
    this.materials.keepOnly(new Set(plans.map(({ members }) => batchMaterialOf(members[0].part))));
    this.shown = shown;
    this.drawCut();
  }

  /** Draws only what is inside a box, and outlines the cut: from above, that is a floor plan. */
  setSection(section: Bounds | undefined): void {
    this.materials.setSection((this.section = section));
    this.drawCut();
  }

  /** Darkens the level with distance, from the plane through `nearest` to `metres` farther along `forward`. */
  setDepthCue(nearest: Vec3, forward: Vec3, metres: number): void {
    this.materials.depthRamp.set(...forward, -dot(forward, nearest)).scaleInPlace(1 / metres);
  }

  dispose(): void {
    this.show([]);
    this.materials.cut.dispose();
  }

  private drawCut(): void {
    this.cut?.dispose();
    const ends = this.section && cutLines(this.shown, this.section);
    this.cut = ends?.length ? new Mesh('level-cut', this.scene).setVerticesData('position', ends) : undefined;
    if (this.cut) Object.assign(this.cut, { material: this.materials.cut, isUnIndexed: true, isPickable: false });
  }
}
