import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Geometry, SubMesh } from '../level/level.js';
import { isEqual } from '../math/equal.js';

function hasPositions({ positions }: Geometry, given: ArrayLike<number>): boolean {
  if (positions.length !== given.length) return false;
  for (let i = 0; i < given.length; i++) if (positions[i] !== Math.fround(given[i])) return false;
  return true;
}

function hasIndices({ indices }: Geometry, given: ArrayLike<number>, isReversed: boolean): boolean {
  if (indices.length !== given.length) return false;
  const last = given.length - 1;
  for (let i = 0; i <= last; i++) if (indices[isReversed ? last - i : i] !== given[i]) return false;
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

  of(mesh: Mesh): Geometry | undefined {
    const positions = mesh.getVerticesData('position');
    if (!mesh.geometry || !positions?.length) return undefined;
    const own = mesh.getIndices();
    const indices = own?.length ? own : new Uint32Array(positions.length / 3).map((_, i) => i);
    const isCounterClockwise =
      (mesh.material?.sideOrientation ?? mesh.sideOrientation) === Constants.MATERIAL_CounterClockWiseSideOrientation;
    // Reversing the index list flips the winding of every triangle.
    const isReversed = isCounterClockwise !== mesh.getScene().useRightHandedSystem;
    const surfaces = surfacesOf(mesh, indices.length, isReversed);

    // Clones share their buffers, and may have other materials.
    const copies = this.copies.get(mesh.geometry) ?? new Map<string, Geometry>();
    const key = `${isReversed} ${mesh.material?.name}`;
    const known = copies.get(key);
    const isSame = known && hasPositions(known, positions) && hasIndices(known, indices, isReversed);
    if (isSame && isEqual(known.surfaces, surfaces)) return known;
    const copy = { positions: Float32Array.from(positions), indices: Uint32Array.from(indices), surfaces };
    if (isReversed) copy.indices.reverse();
    this.copies.set(mesh.geometry, copies.set(key, copy));
    return copy;
  }
}
