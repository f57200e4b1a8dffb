import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Tags } from '@babylonjs/core/Misc/tags.js';
import type { Node } from '@babylonjs/core/node.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { Geometry, LevelMesh } from '../level/level.js';
import { labelledNode, uniqueNames } from '../level/node-labels.js';

type Labels = Partial<Pick<LevelMesh, 'tag' | 'type'>>;

/** Babylon's glTF loader adds this to the name of each part of a mesh that has several materials. */
const PRIMITIVE_SUFFIX = /_primitive\d+$/;

const sourceOf = (mesh: AbstractMesh): Mesh =>
  mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : (mesh as Mesh);

/** A node with a skeleton or a moving physics body is a character or a prop, and no part of the level. */
function isDynamic(node: Node): boolean {
  const { skeleton, physicsBody } = node as Partial<Pick<AbstractMesh, 'skeleton' | 'physicsBody'>>;
  return Boolean(skeleton) || (physicsBody?.getMotionType() ?? PhysicsMotionType.STATIC) !== PhysicsMotionType.STATIC;
}

/** Reads a node's tag and type from its name, Babylon tags, metadata and glTF extras, or inherits them. */
function labelsOf(node: Node | null): Labels {
  if (!node) return {};
  const metadata = node.metadata as { gltf?: { extras?: object } } | null;
  const own = labelledNode(`${node.name} ${String(Tags.GetTags(node) ?? '')}`, undefined, {
    ...metadata,
    ...metadata?.gltf?.extras,
  });
  const inherited = labelsOf(node.parent);
  return { tag: own.tag ?? inherited.tag, type: own.type ?? (isDynamic(node) ? 'pawn' : inherited.type) };
}

/** Whether a mesh is something that a pipe could run into. An invisible one counts if the game collides with it. */
export function isObstacle(mesh: AbstractMesh): boolean {
  const isScenery = mesh.infiniteDistance || mesh.billboardMode !== 0 || mesh.getClassName().includes('Line');
  const collides = mesh.checkCollisions || Boolean((mesh as Partial<TransformNode>).physicsBody);
  return mesh.isEnabled() && (mesh.isVisible || collides) && !isScenery;
}

const isSame = (a: ArrayLike<number>, b: ArrayLike<number>): boolean =>
  a.length === b.length && Array.prototype.every.call(a, (value, i) => value === b[i]);

/** Reads a scene's meshes as a level. A mesh's triangles are copied once, so that its Havok shape is built once. */
export class SceneLevel {
  private readonly geometries = new WeakMap<object, Geometry>();

  /** `worldToLocal` transforms world points into the space of the pipes' parent node. Empty `nodes` are sockets. */
  read(meshes: readonly AbstractMesh[], worldToLocal: Matrix, nodes: readonly TransformNode[] = []): LevelMesh[] {
    const level = this.readMeshes(meshes, worldToLocal);
    const empties = nodes.filter((node) => node.getChildren().length === 0);
    const names = uniqueNames(empties.map(({ name }) => name));
    const sockets = empties.map((node, i) => {
      return { name: names[i], matrix: [...node.computeWorldMatrix(true).multiply(worldToLocal).m], isLoose: true };
    });
    if (level.length > 0) level[0].sockets = sockets;
    return level;
  }

  private readMeshes(meshes: readonly AbstractMesh[], worldToLocal: Matrix): LevelMesh[] {
    return meshes.flatMap((mesh) => {
      const { tag, type = 'static' } = labelsOf(mesh);
      const geometry = tag === 'PipeIgnore' || type === 'pawn' ? undefined : this.geometryOf(sourceOf(mesh));
      if (!geometry) return [];
      const placed = mesh.computeWorldMatrix(true).multiply(worldToLocal);
      const copies = mesh.hasThinInstances ? sourceOf(mesh).thinInstanceGetWorldMatrices() : undefined;
      return (copies?.map((copy) => copy.multiply(placed)) ?? [placed]).map((matrix, i) => {
        const name = `${mesh.name} ${mesh.uniqueId} ${i}`;
        return {
          level: 0,
          name,
          title: mesh.name.replace(PRIMITIVE_SUFFIX, ''),
          geometry,
          matrix: [...matrix.m],
          tag,
          type,
        };
      });
    });
  }

  private geometryOf(mesh: Mesh): Geometry | undefined {
    const { geometry: source } = mesh;
    const known = source && this.geometries.get(source);
    if (known && !mesh.isVertexBufferUpdatable('position')) return known;
    const positions = source && mesh.getVerticesData('position');
    if (!source || !positions) return undefined;
    if (known && isSame(known.positions, Float32Array.from(positions))) return known;

    const own = mesh.getIndices();
    const indices = own?.length ? Uint32Array.from(own) : new Uint32Array(positions.length / 3).map((_, i) => i);
    const isCounterClockwise =
      (mesh.material?.sideOrientation ?? mesh.sideOrientation) === Constants.MATERIAL_CounterClockWiseSideOrientation;
    // Reversing the index list flips the winding of every triangle.
    if (isCounterClockwise !== mesh.getScene().useRightHandedSystem) indices.reverse();
    const geometry = { positions: Float32Array.from(positions), indices };
    this.geometries.set(source, geometry);
    return geometry;
  }
}
