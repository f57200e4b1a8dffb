import { Material } from '@babylonjs/core/Materials/material.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { PartMesh } from '../parts/part-mesh.js';

type Triangles = Omit<PartMesh, 'indices'> & { indices: Uint16Array | Uint32Array };

/** A mesh of counter-clockwise triangles that faces outward in a scene of either hand. */
export function createPipeMesh(name: string, triangles: Triangles, root: TransformNode): Mesh {
  const scene = root.getScene();
  const mesh = new Mesh(name, scene, { parent: root });
  const { positions, normals, uvs, indices } = triangles;
  Object.assign(new VertexData(), { positions, normals, uvs, indices }).applyToMesh(mesh);
  mesh.sideOrientation = scene.useRightHandedSystem
    ? Material.CounterClockWiseSideOrientation
    : Material.ClockWiseSideOrientation;
  mesh.isPickable = false;
  mesh.receiveShadows = true;
  return mesh;
}
