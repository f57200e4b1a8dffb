import type { LevelImage } from '../../level/level.js';
import type { SheetMaterial } from '../../look/trim-sheet.js';
import type { Steps } from '../../math/steps.js';
import { add, formatPoint, subtract, type Vec3 } from '../../math/vec3.js';
import type { FileInParts } from '../bake-job.js';
import { plainWord } from '../names.js';
import type { Scene, SceneMaterial } from '../scene.js';
import type { Triangles } from '../../mesh/flat-mesh.js';
import type { Textures } from '../textures.js';
import type { Exporter } from './exporter.js';
import { endingOf, mtlKitLines, unpackMaps, type UnpackedByPbr } from './kit-materials.js';

const LINES_PER_YIELD = 20_000;
/** An OBJ has about this many lines for each vertex. */
const LINES_PER_VERTEX = 4.5;
/** Of the three lines that hold a position, a UV and a normal. */
const BYTES_PER_VERTEX = 78;

const MAP_KEYWORDS: Record<string, string> = {
  color: 'map_Kd',
  roughness: 'map_Pr',
  metalness: 'map_Pm',
  normal: 'map_Bump',
  glow: 'map_Ke',
};

/** Rounds to six decimals. That also avoids exponents, which some readers reject. */
const short = (value: number): number => Math.round(value * 1e6) / 1e6;

/** The lines of one shape. `before` counts the positions, UVs and normals of the shapes before it. */
function* shapeLines(
  { positions, uvs, normals, indices }: Triangles,
  [x, y, z]: Vec3,
  before: number[],
): Generator<string> {
  for (let at = 0; at < positions.length; at += 3) {
    yield `v ${short(positions[at] + x)} ${short(positions[at + 1] + y)} ${short(positions[at + 2] + z)}`;
  }
  // V runs upward in an OBJ.
  for (let at = 0; uvs && at < uvs.length; at += 2) yield `vt ${short(uvs[at])} ${short(1 - uvs[at + 1])}`;
  for (let at = 0; normals && at < normals.length; at += 3) {
    yield `vn ${short(normals[at])} ${short(normals[at + 1])} ${short(normals[at + 2])}`;
  }
  const [position, uv, normal] = before.map((count) => count + 1);
  const corner = (index: number): string =>
    normals ? `${position + index}/${uvs ? uv + index : ''}/${normal + index}` : `${position + index}`;
  for (let at = 0; at < indices.length; at += 3) {
    yield `f ${corner(indices[at])} ${corner(indices[at + 1])} ${corner(indices[at + 2])}`;
  }
}

function* objLines({ meshes, materials, mapOrigin }: Scene, mtlName: string, fileOrigin: Vec3): Generator<string> {
  yield `# Pipewright: metres, Y up\nmtllib ${mtlName}`;
  if (mapOrigin) yield `# origin ${add(mapOrigin, fileOrigin).join(' ')}`;
  const before = [0, 0, 0];
  for (const { name, origin, primitives } of meshes) {
    yield `o ${name}`;
    for (const shape of primitives) {
      yield `usemtl ${materials[shape.material].name}\ns ${shape.uvs ? 1 : 'off'}`;
      yield* shapeLines(shape, subtract(origin, fileOrigin), before);
      [shape.positions, shape.uvs, shape.normals].forEach((values, kind) => {
        if (values) before[kind] += shape.positions.length / 3;
      });
    }
  }
}

/** Encodes in batches, as a large OBJ is longer than a string may be. */
function* encodeLines(lines: Iterable<string>): Steps<FileInParts['parts']> {
  const chunks: FileInParts['parts'] = [];
  const batch: string[] = [];
  const flush = (): number => chunks.push(new TextEncoder().encode(`${batch.splice(0).join('\n')}\n`));
  for (const line of lines) {
    if (batch.length === LINES_PER_YIELD) {
      flush();
      yield;
    }
    batch.push(line);
  }
  flush();
  return chunks;
}

/** The OBJ, its MTL and their textures. An OBJ has one origin, which lies at the world point `fileOrigin`. */
function* writeObj(
  name: string,
  scene: Scene,
  textures: Textures,
  unpacked: UnpackedByPbr,
  fileOrigin: Vec3,
): Steps<FileInParts[]> {
  // An OBJ cannot name a file that holds a space.
  const stem = plainWord(name);
  const pictureName = (sheet: SheetMaterial, map: string): string => `${stem}-${sheet.name}-${map}.png`;
  const kitPictures = new Map<LevelImage, string>();
  const kitPictureName = (image: LevelImage): string =>
    kitPictures.get(image) ??
    kitPictures.set(image, `${stem}-kit-${kitPictures.size + 1}.${endingOf(image)}`).get(image)!;
  const materialLines = (material: SceneMaterial): string[] => {
    if ('kit' in material) return mtlKitLines(material.kit, unpacked.get(material.kit.pbr), kitPictureName);
    if ('color' in material) return [`Kd ${material.color.slice(0, 3).join(' ')}`, `d ${material.color[3]}`];
    if ('plain' in material) {
      const { color, roughness, metalness, emissive = [0, 0, 0] } = material.plain;
      return [
        `Kd ${color.map(short).join(' ')}`,
        `Ke ${emissive.map(short).join(' ')}`,
        `Pr ${roughness}`,
        `Pm ${metalness}`,
      ];
    }
    const maps = [...textures.get(material.sheet)!.keys()];
    const lines = maps.map((map) => `${MAP_KEYWORDS[map]} ${pictureName(material.sheet, map)}`);
    return [
      'Kd 1 1 1',
      'Ks 0.5 0.5 0.5',
      'Ns 100',
      'illum 2',
      ...(maps.includes('glow') ? ['Ke 1 1 1'] : []),
      ...lines,
    ];
  };
  const mtl = scene.materials.flatMap((material) => [`newmtl ${material.name}`, ...materialLines(material), '']);
  return [
    { name: `${name}.obj`, parts: yield* encodeLines(objLines(scene, `${stem}.mtl`, fileOrigin)) },
    { name: `${stem}.mtl`, parts: yield* encodeLines(mtl) },
    ...[...kitPictures].map(([{ bytes }, name]) => ({ name, parts: [new Uint8Array(bytes)] })),
    ...[...textures].flatMap(([sheet, maps]) =>
      [...maps].map(([map, bytes]) => ({ name: pictureName(sheet, map), parts: [bytes] })),
    ),
  ];
}

export const obj: Exporter = {
  maxVertices: 5_000_000,
  lacks: {
    lightmapUvs: 'An OBJ holds one UV set, so it has no lightmap UVs.',
    instances: 'An OBJ cannot hold instances, so repeated items are merged.',
  },
  hasSideFiles: true,
  holdsTangents: false,
  maps: {
    color: ['baseColor', 0, 1, 2],
    roughness: ['orm', 1],
    metalness: ['orm', 2],
    normal: ['normal', 0, 1, 2],
    glow: ['emissive', 0, 1, 2],
  },
  meshBytes: ({ vertices, indices }) => vertices * BYTES_PER_VERTEX + indices * (3 * String(vertices).length + 3),
  async write({ stem, scene, textures, vertices, options: { pivot }, progress }) {
    // An OBJ has no nodes to hold each mesh's pivot, so the whole file moves with its first mesh.
    const origin: Vec3 = pivot === 'world' ? [0, 0, 0] : scene.meshes[0].origin;
    const pauses = (vertices * LINES_PER_VERTEX) / LINES_PER_YIELD;
    const unpacked = await unpackMaps(scene.materials);
    const files = await progress.run('Writing', pauses, writeObj(stem, scene, await textures(), unpacked, origin));
    const isUnread = scene.materials.some(
      (one) => 'kit' in one && one.kit.pbr?.metallicRoughness && !unpacked.has(one.kit.pbr),
    );
    const notes = [
      pivot !== 'world' && `Place the OBJ at ${formatPoint(origin)} for it to lie where the pipes do.`,
      isUnread && "A kit's roughness and metalness map cannot be read, and is left out.",
    ];
    return { files, notes: notes.filter((note) => note !== false) };
  },
};
