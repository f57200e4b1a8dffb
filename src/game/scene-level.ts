import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Tags } from '@babylonjs/core/Misc/tags.js';
import type { Node } from '@babylonjs/core/node.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { classify, type ContentMesh } from '../level/level-content.js';
import type { Geometry, LevelMesh, Socket } from '../level/level.js';
import type { ModelMesh, ModelNode } from '../level/model.js';
import { labelledNode, uniqueNames } from '../level/node-labels.js';
import { memoize } from '../math/memoize.js';
import type { Steps } from '../math/steps.js';
import { InputError } from '../project/input-error.js';
import { KEEP_OUT, SKY } from '../project/level-entry.js';
import { SceneGeometries } from './scene-geometry.js';

/** The obstacles: a list of meshes, or a function that returns one. */
export type LevelOption = readonly AbstractMesh[] | (() => readonly AbstractMesh[]);

/** Babylon's glTF loader adds this to the name of each part of a mesh that has several materials. */
const PRIMITIVE_SUFFIX = /_primitive\d+$/;

const sourceOf = (mesh: AbstractMesh): Mesh =>
  mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : (mesh as Mesh);

const bodyOf = (node: Node): TransformNode['physicsBody'] | undefined => (node as Partial<TransformNode>).physicsBody;

/** A node with a skeleton or a moving physics body is a character or a prop, and no part of the level. */
function isDynamic(node: Node): boolean {
  const motion = bodyOf(node)?.getMotionType() ?? PhysicsMotionType.STATIC;
  return Boolean((node as Partial<Pick<AbstractMesh, 'skeleton'>>).skeleton) || motion !== PhysicsMotionType.STATIC;
}

/** Reads a node's tag and type from its name, Babylon tags, metadata and glTF extras. */
function modelNodeOf(node: Node, parent?: number): ModelNode {
  const metadata = node.metadata as { gltf?: { extras?: object } } | null;
  const words = `${node.name} ${String(Tags.GetTags(node) ?? '')}`;
  const { tag, type } = labelledNode(words, undefined, { ...metadata, ...metadata?.gltf?.extras });
  const name = node.name.replace(PRIMITIVE_SUFFIX, '');
  return { name, parent, tag, type: type ?? (isDynamic(node) ? 'pawn' : undefined) };
}

/** Whether a mesh is something that a pipe could run into. An invisible one counts if the game collides with it. */
function isObstacle(mesh: AbstractMesh): boolean {
  const isScenery = mesh.infiniteDistance || mesh.billboardMode !== 0 || mesh.getClassName().includes('Line');
  const isSeen = mesh.isVisible && mesh.visibility > 0 && mesh.material?.alpha !== 0;
  const body = bodyOf(mesh);
  const collides = mesh.checkCollisions || (body && !body.shape?.isTrigger);
  return mesh.isEnabled() && (isSeen || Boolean(collides)) && !isScenery;
}

/** Babylon's own list of these matrices is not refreshed when their buffer changes. */
function thinInstancesOf(mesh: AbstractMesh): Matrix[] | undefined {
  if (!mesh.hasThinInstances) return undefined;
  const { matrixData, instancesCount } = sourceOf(mesh)._thinInstanceDataStorage;
  return Array.from({ length: matrixData ? instancesCount : 0 }, (_, i) => Matrix.FromArray(matrixData!, 16 * i));
}

/** The same choice as for a level file: what a player sees, or the collision proxies of a scene that shows nothing. */
function seenAmong(meshes: ContentMesh[], isKeepOut: (mesh: ContentMesh) => boolean): ContentMesh[] {
  const showsNothing = meshes.every(({ unseen, type }) => unseen ?? type === SKY);
  return meshes.filter((mesh) => !mesh.unseen || isKeepOut(mesh) || (showsNothing && mesh.unseen === 'collision'));
}

/** Reads the meshes of a scene as a level, in the space of `root`. Whatever hangs from `root` is left out. */
export class SceneLevel {
  private readonly geometries = new SceneGeometries();
  /** The faces of one material are split off anew at each reading. The first copy is kept, with its Havok shape. */
  private readonly partsOf = memoize<Geometry, Map<string | undefined, Geometry>>(() => new Map());

  constructor(
    private readonly root: TransformNode,
    private readonly option?: LevelOption,
  ) {}

  *read(): Steps<LevelMesh[]> {
    const toLocal = Matrix.Invert(this.root.computeWorldMatrix(true));
    const nodes: ModelNode[] = [];
    const labels: (Pick<ModelNode, 'tag' | 'type'> & Pick<LevelMesh, 'groups'>)[] = [];
    const indices = new Map<Node, number>();
    const indexOf = (node: Node): number => {
      if (!indices.has(node)) {
        const parent = node.parent ? indexOf(node.parent) : undefined;
        const [own, inherited] = [modelNodeOf(node, parent), parent === undefined ? {} : labels[parent]];
        const groups = parent === undefined ? [] : [nodes[parent].name, ...inherited.groups!];
        labels.push({ groups, tag: own.tag ?? inherited.tag, type: own.type ?? inherited.type });
        indices.set(node, nodes.push(own) - 1);
      }
      return indices.get(node)!;
    };

    const geometries = new Map<Mesh, Geometry | undefined>();
    const meshes: ModelMesh[] = [];
    for (const mesh of this.candidates()) {
      const node = indexOf(mesh);
      const isLeftOut = mesh.isDisposed() || labels[node].tag === 'PipeIgnore' || labels[node].type === 'pawn';
      if (isLeftOut) continue;
      const source = sourceOf(mesh);
      if (!geometries.has(source)) geometries.set(source, yield* this.geometries.of(source));
      const geometry = geometries.get(source);
      if (!geometry || mesh.isDisposed()) continue;
      const placed = mesh.computeWorldMatrix(true).multiply(toLocal);
      for (const [i, matrix] of (thinInstancesOf(mesh)?.map((copy) => copy.multiply(placed)) ?? [placed]).entries())
        meshes.push({ name: `${mesh.name} ${mesh.uniqueId} ${i}`, node, geometry, matrix: [...matrix.m] });
      yield;
    }

    yield;
    const content = classify({ nodes, meshes, sideFiles: [], warnings: [] });
    yield;
    const used = this.option ? content : seenAmong(content, ({ node }) => labels[node].type === KEEP_OUT);
    const level = used.map((mesh): LevelMesh => {
      const { name, node, matrix } = mesh;
      const tag = nodes[node].tag ?? mesh.tag ?? labels[node].tag;
      const type = nodes[node].type ?? mesh.type ?? labels[node].type ?? 'static';
      const [title, { groups }] = [nodes[node].name, labels[node]];
      return { level: 0, name, title, groups, geometry: this.lastingGeometryOf(mesh), matrix, tag, type };
    });
    if (level.length > 0) level[0].sockets = this.sockets(toLocal);
    return level;
  }

  /** A mesh that was given to `addLODLevel` is drawn in its master's place, and never in its own. */
  private candidates(): AbstractMesh[] {
    const { option, root } = this;
    const listed = typeof option === 'function' ? option() : (option ?? root.getScene().meshes.filter(isObstacle));
    if (typeof listed?.filter !== 'function')
      throw new InputError('"level" must be a list of meshes, such as `node.getChildMeshes()`, or return one');
    return listed.filter((mesh) => !mesh.isBlocked);
  }

  private lastingGeometryOf({ whole, material, geometry }: ContentMesh): Geometry {
    if (!whole) return geometry;
    const parts = this.partsOf(whole.geometry);
    return parts.get(material) ?? parts.set(material, geometry).get(material)!;
  }

  /** Every empty node is a socket. */
  private sockets(toLocal: Matrix): Socket[] {
    const nodes = this.root.getScene().transformNodes;
    const empties = nodes.filter((node) => node.getChildren().length === 0 && !node.isDescendantOf(this.root));
    const names = uniqueNames(empties.map(({ name }) => name));
    return empties.map((node, i) => {
      return { name: names[i], matrix: [...node.computeWorldMatrix(true).multiply(toLocal).m], isLoose: true };
    });
  }
}
