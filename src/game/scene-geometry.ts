import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Geometry, SubMesh } from '../level/level.js';
import { isEqual } from '../math/equal.js';
import type { Steps } from '../math/steps.js';

const NUMBERS_A_STEP = 2 ** 16;

function hasPositions({ positions }: Geometry, given: ArrayLike<number>, from: number): boolean {
  const to = Math.min(given.length, from + NUMBERS_A_STEP);
  for (let i = from; i < to; i++) if (positions[i] !== Math.fround(given[i])) return false;
  return true;
}

function hasIndices({ indices }: Geometry, given: ArrayLike<number>, from: number, isReversed: boolean): boolean {
  const [to, last] = [Math.min(given.length, from + NUMBERS_A_STEP), given.length - 1];
  for (let i = from; i < to; i++) if (indices[isReversed ? last - i : i] !== given[i]) return false;
  return true;
}

function* isCopyOf(
  copy: Geometry,
  positions: ArrayLike<number>,
  indices: ArrayLike<number>,
  isReversed: boolean,
): Steps<boolean> {
  if (copy.positions.length !== positions.length || copy.indices.length !== indices.length) return false;
  for (let from = 0; from < Math.max(positions.length, indices.length); from += NUMBERS_A_STEP) {
    if (!hasPositions(copy, positions, from) || !hasIndices(copy, indices, from, isReversed)) return false;
    yield;
  }
  return true;
}

function surfacesOf({ material, subMeshes }: Mesh, count: number, isReversed: boolean): SubMesh[] {
  const { subMaterials } = (material ?? {}) as Partial<MultiMaterial>;
  if (!subMaterials) return [{ start: 0, count, materialName: material?.name }];
  const surfaces = subMeshes.map(({ indexStart, indexCount, materialIndex }) => ({
    start: isReversed ? count - indexStart - indexCount : indexStart,
    count: indexCount,
    materialName: subMaterials[materialIndex]?.name,
  }));
  return surfaces.sort((a, b) => a.start - b.start);
}

/**
 * Copies the triangles of a scene's meshes. A copy stays the same object while its triangles do, so its Havok shape is
 * built once. Babylon does not mark every change of a buffer, so the numbers are compared.
 */
export class SceneGeometries {
  private readonly copies = new WeakMap<object, Map<string, Geometry>>();

  *of(mesh: Mesh): Steps<Geometry | undefined> {
    const { geometry } = mesh;
    const positions = mesh.getVerticesData('position');
    if (!geometry || !positions?.length) return undefined;
    const own = mesh.getIndices();
    const indices = own?.length ? own : new Uint32Array(positions.length / 3).map((_, i) => i);
    const isCounterClockwise =
      (mesh.material?.sideOrientation ?? mesh.sideOrientation) === Constants.MATERIAL_CounterClockWiseSideOrientation;
    // Reversing the index list flips the winding of every triangle.
    const isReversed = isCounterClockwise !== mesh.getScene().useRightHandedSystem;
    const surfaces = surfacesOf(mesh, indices.length, isReversed);

    // Clones share their buffers, and may have other materials.
    const copies = this.copies.get(geometry) ?? new Map<string, Geometry>();
    const key = `${isReversed} ${mesh.material?.name}`;
    const known = copies.get(key);
    const isSame = known && (yield* isCopyOf(known, positions, indices, isReversed));
    if (isSame && isEqual(known.surfaces, surfaces)) return known;
    const copy = { positions: Float32Array.from(positions), indices: Uint32Array.from(indices), surfaces };
    if (isReversed) copy.indices.reverse();
    this.copies.set(geometry, copies.set(key, copy));
    return copy;
  }
}
