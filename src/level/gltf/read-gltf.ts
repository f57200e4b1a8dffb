import { ArrayItem } from '@babylonjs/loaders/glTF/2.0/glTFLoader.pure.js';
import type { IGLTF, INode } from '@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js';
import { mat4, quat } from 'gl-matrix';
import { IDENTITY, multiply, type Matrix } from '../../math/matrix.js';
import type { LevelFile } from '../level-file.js';
import { checkLimit } from '../limits.js';
import type { ModelNode, ParsedModel, ReadOptions } from '../model.js';
import { labelledNode } from '../node-labels.js';
import { GltfData } from './gltf-data.js';
import { GltfGeometries } from './gltf-geometry.js';

/** The required extensions that we decode, or that leave the triangles alone. */
const UNDERSTOOD =
  /^(KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression|KHR_mesh_quantization|EXT_mesh_gpu_instancing|KHR_node_\w+|[A-Z\d]+_(materials|texture|lights|animation|xmp|audio|physics)\w*)$/;

type Numbers = number[] | Float32Array;

function compose(
  translation: Numbers = [0, 0, 0],
  rotation: Numbers = [0, 0, 0, 1],
  scale: Numbers = [1, 1, 1],
): Matrix {
  return mat4.fromRotationTranslationScale(
    [...IDENTITY],
    quat.normalize([0, 0, 0, 1], rotation),
    translation,
    scale,
  ) as Matrix;
}

interface Visit {
  /** An index into the model's nodes. */
  index: number;
  matrix: Matrix;
}

function rootsOf({ scenes, scene, nodes = [] }: IGLTF): number[] {
  if (scenes?.length) return ArrayItem.Get('/scenes', scenes, scene ?? 0).nodes ?? [];
  return nodes.filter(({ parent }) => parent?.index === -1).map(({ index }) => index);
}

/** Walks the default scene, parents first and in file order, without recursion: a hierarchy may be very deep. */
function walkScene(gltf: IGLTF, nodes: ModelNode[]): Map<INode, Visit> {
  const visits = new Map<INode, Visit>();
  const joints = new Set(gltf.skins?.flatMap((skin) => skin.joints));
  const waiting: { child: number; parent?: Visit }[] = rootsOf(gltf)
    .map((child) => ({ child }))
    .reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const node = ArrayItem.Get('/nodes', gltf.nodes, next.child);
    if (visits.has(node)) throw new Error(`/nodes/${node.index}: it has two parents, or is its own ancestor`);
    const mesh = gltf.meshes?.[node.mesh ?? -1];
    const name = String(node.name || mesh?.name || `node${node.index}`);
    const extras = { ...(mesh?.extras as object), ...(node.extras as object) };
    const local = node.matrix ?? compose(node.translation, node.rotation, node.scale);
    const labelled = labelledNode(name, next.parent?.index, extras);
    const visibility = node.extensions?.KHR_node_visibility as { visible?: boolean } | undefined;
    if (visibility?.visible === false) labelled.unseen = 'hidden';
    const visit = {
      index: nodes.push(labelled) - 1,
      matrix: multiply(next.parent?.matrix ?? IDENTITY, local),
    };
    const isEmpty = !mesh && node.camera === undefined && !joints.has(node.index);
    if (isEmpty && !node.extensions?.KHR_lights_punctual) labelled.socket = visit.matrix;
    visits.set(node, visit);
    for (const child of node.children?.toReversed() ?? []) waiting.push({ child, parent: visit });
  }
  return visits;
}

/** A skinned mesh ignores its own node. It stands in its bind pose, placed as its first joint places it. */
async function skinMatrix(data: GltfData, skin: number, visits: Map<INode, Visit>): Promise<Matrix> {
  const { joints, inverseBindMatrices } = ArrayItem.Get('/skins', data.gltf.skins, skin);
  const joint = visits.get(ArrayItem.Get('/nodes', data.gltf.nodes, joints[0]))?.matrix ?? IDENTITY;
  if (inverseBindMatrices === undefined) return joint;
  return multiply(joint, [...(await data.floats(inverseBindMatrices, 'MAT4')).subarray(0, 16)]);
}

async function instanceMatrices(data: GltfData, attributes: Record<string, number>): Promise<Matrix[]> {
  const { count } = data.accessor(Object.values(attributes)[0]);
  checkLimit(data.file.name, 'meshes', count);
  const column = async (name: string, size: number): Promise<(index: number) => Float32Array | undefined> => {
    const values = name in attributes ? await data.floats(attributes[name], `VEC${size}`) : undefined;
    return (index) => values?.subarray(index * size, (index + 1) * size);
  };
  const [translation, rotation, scale] = [
    await column('TRANSLATION', 3),
    await column('ROTATION', 4),
    await column('SCALE', 3),
  ];
  return Array.from({ length: count }, (_, index) => compose(translation(index), rotation(index), scale(index)));
}

/** Reads the default scene of a glTF or GLB file, with a mesh for each node or instance. */
export async function readGltf(file: LevelFile, options: ReadOptions): Promise<ParsedModel> {
  const data = await GltfData.open(file);
  const unknown = data.gltf.extensionsRequired?.find((name) => !UNDERSTOOD.test(name));
  if (unknown) throw file.error(`it needs the extension ${unknown}, which Pipewright does not read`);

  const model: ParsedModel = { nodes: [], meshes: [] };
  const visits = walkScene(data.gltf, model.nodes);
  const geometries = new GltfGeometries(data, options);
  for (const [node, visit] of visits) {
    if (options.art) model.nodes[visit.index].matrix = visit.matrix;
    if (node.mesh === undefined) continue;
    const geometry = await geometries.read(node.mesh);
    const world = node.skin === undefined ? visit.matrix : await skinMatrix(data, node.skin, visits);
    const instancing = node.extensions?.EXT_mesh_gpu_instancing as { attributes: Record<string, number> } | undefined;
    const matrices = instancing
      ? (await instanceMatrices(data, instancing.attributes)).map((local) => multiply(world, local))
      : [world];
    for (const matrix of matrices) model.meshes.push({ node: visit.index, geometry, matrix });
    checkLimit(file.name, 'meshes', model.meshes.length);
  }
  return model;
}
