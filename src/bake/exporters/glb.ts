import type { GLTF } from '@gltf-transform/core';
import type { Steps } from '../../math/steps.js';
import { indexArrayFor } from '../../mesh/flat-mesh.js';
import { ENGINE_RULES } from '../engines/index.js';
import type { Scene, SharedMesh } from '../scene.js';

import type { Exporter } from './exporter.js';
import { GLB_MAPS, writeMaterials } from './glb-materials.js';
import { GlbWriter } from './glb-writer.js';

const ATTRIBUTES = [
  ['POSITION', 'positions', 'VEC3'],
  ['NORMAL', 'normals', 'VEC3'],
  ['COLOR_0', 'colors', 'VEC3'],
  ['TEXCOORD_0', 'uvs', 'VEC2'],
  ['TEXCOORD_1', 'lightmapUvs', 'VEC2'],
  ['_SWAY', 'sways', 'SCALAR'],
  ['TANGENT', 'tangents', 'VEC4'],
] as const;

/** Of a position, a normal and a UV. */
const BYTES_PER_VERTEX = 32;
const [BYTES_PER_TANGENT, BYTES_PER_COLOR, BYTES_PER_LIGHTMAP_UV] = [16, 12, 8];
const BYTES_PER_NODE = 200;

/** Game engines drop custom attributes, so the weight is in alpha too. It is 1 where nothing sways, as with no colours. */
function colorsWithSway(sways: Float32Array, colors?: Float32Array): Float32Array {
  const rgba = new Float32Array(4 * sways.length).fill(1);
  sways.forEach((weight, vertex) => {
    if (colors) rgba.set(colors.subarray(3 * vertex, 3 * vertex + 3), 4 * vertex);
    rgba[4 * vertex + 3] = 1 - weight;
  });
  return rgba;
}

function writeMesh(writer: GlbWriter, { name, primitives }: SharedMesh): GLTF.IMesh {
  return {
    name,
    primitives: primitives.map((source) => {
      const attributes: Record<string, number> = {};
      for (const [semantic, key, type] of ATTRIBUTES) {
        if (key === 'colors' && source.sways)
          attributes[semantic] = writer.addAttribute(colorsWithSway(source.sways, source.colors), 'VEC4');
        else if (source[key]) attributes[semantic] = writer.addAttribute(source[key], type, key === 'positions');
      }
      return { attributes, indices: writer.addIndices(source.indices), material: source.material };
    }),
  };
}

/** Each mesh has a node at its pivot, whose children are its instances. */
function* writeNodes(writer: GlbWriter, scene: Scene): Steps<GLTF.IGLTF> {
  const [nodes, meshes, roots]: [GLTF.INode[], GLTF.IMesh[], number[]] = [[], [], []];
  const indices = new Map<SharedMesh, number>();
  const indexOf = (mesh: SharedMesh): number =>
    indices.get(mesh) ?? indices.set(mesh, meshes.push(writeMesh(writer, mesh)) - 1).get(mesh)!;
  for (const mesh of scene.meshes) {
    const { name, origin, primitives, instances = [] } = mesh;
    const node: GLTF.INode = { name };
    roots.push(nodes.push(node) - 1);
    if (origin.some(Boolean)) node.translation = origin;
    if (primitives.length > 0) node.mesh = indexOf(mesh);
    if (instances.length > 0)
      node.children = instances.map((copy) => nodes.push({ ...copy, mesh: indexOf(copy.mesh) }) - 1);
    yield;
  }
  return {
    asset: { generator: 'Pipewright', version: '2.0' },
    scene: 0,
    scenes: [{ nodes: roots, extras: scene.mapOrigin && { origin: scene.mapOrigin } }],
    nodes,
    meshes,
  };
}

export const glb: Exporter = {
  maxVertices: 16_000_000,
  lacks: {},
  hasSideFiles: false,
  holdsTangents: true,
  maps: GLB_MAPS,
  meshBytes: ({ vertices, indices }, { lightmapUvs, textures, materialSlots }) =>
    vertices * (BYTES_PER_VERTEX + (lightmapUvs ? BYTES_PER_LIGHTMAP_UV : 0)) +
    vertices * (materialSlots ? BYTES_PER_TANGENT + BYTES_PER_COLOR : textures ? BYTES_PER_TANGENT : 0) +
    indices * indexArrayFor(vertices).BYTES_PER_ELEMENT +
    BYTES_PER_NODE,
  async write({ stem, scene, textures, options, progress }) {
    const writer = new GlbWriter();
    const document = await progress.run('Writing', scene.meshes.length, writeNodes(writer, scene));
    const parts = writer.write({ ...document, ...writeMaterials(writer, scene.materials, await textures()) });
    const scripts = Object.entries(ENGINE_RULES[options.engine].importFiles({ stem, scene, options }));
    const isMoved = options.pivot === 'world' && scene.meshes.some(({ origin }) => origin.some(Boolean));
    const note = "Pipes lie too far from the world's origin to keep their shape, so their pivot is at their start.";
    return {
      files: [
        { name: `${stem}.glb`, parts },
        ...scripts.map(([name, text]) => ({ name, parts: [new TextEncoder().encode(text)] })),
      ],
      notes: isMoved ? [note] : [],
    };
  },
};
