import { Document, WebIO, type Material } from '@gltf-transform/core';
import { encode } from 'fast-png';
import { boxModel } from '../../../src/level/box-model.js';
import type { Vec3 } from '../../../src/math/vec3.js';

/** Metres. */
export const BAY = 8;
const [HEIGHT, WALL] = [4, 0.2];

/**
 * A GLB of a roofless hall, `bays` square, from the origin toward +X and +Z. It has walls on its -X and -Z sides, and
 * in each bay a pillar and a stack of crates. On the -Z wall hangs a poster that is red above and blue below.
 */
export async function hallGlb(bays: number): Promise<Uint8Array> {
  const document = new Document();
  const [buffer, scene] = [document.createBuffer(), document.createScene()];
  const accessor = (type: 'SCALAR' | 'VEC2' | 'VEC3', values: Float32Array | Uint32Array) =>
    document.createAccessor().setBuffer(buffer).setType(type).setArray(values.slice());
  const { positions, indices } = boxModel([1, 1, 1]).meshes[0].geometry;
  const uvs = Float32Array.from({ length: 16 }, (_, i) => 0.5 + positions[(i >> 1) * 3 + (i % 2)] * (i % 2 ? -1 : 1));
  const cube = (material: Material | null) =>
    document
      .createMesh()
      .addPrimitive(
        document
          .createPrimitive()
          .setAttribute('POSITION', accessor('VEC3', positions))
          .setAttribute('TEXCOORD_0', accessor('VEC2', uvs))
          .setIndices(accessor('SCALAR', indices))
          .setMaterial(material),
      );
  const plain = cube(null);
  const add = (name: string, centre: Vec3, size: Vec3, mesh = plain) =>
    scene.addChild(document.createNode(name).setMesh(mesh).setTranslation(centre).setScale(size));

  const side = bays * BAY;
  add('floor', [side / 2, -WALL / 2, side / 2], [side, WALL, side]);
  add('north wall', [side / 2, HEIGHT / 2, -WALL / 2], [side, HEIGHT, WALL]);
  add('west wall', [-WALL / 2, HEIGHT / 2, side / 2], [WALL, HEIGHT, side]);
  const data = Uint8Array.of(255, 0, 0, 0, 0, 255);
  const picture = document.createTexture().setMimeType('image/png');
  picture.setImage(encode({ width: 1, height: 2, channels: 3, data }));
  add('poster', [2, 2.5, 0], [2, 2, 0.1], cube(document.createMaterial().setBaseColorTexture(picture)));
  for (let bay = 0; bay < bays * bays; bay++) {
    const [x, z] = [(bay % bays) * BAY, Math.floor(bay / bays) * BAY];
    add(`pillar ${bay + 1}`, [x + 4, HEIGHT / 2, z + 4], [1, HEIGHT, 1]);
    for (const tier of [0, 1]) add(`crate ${bay + 1}.${tier}`, [x + 1, tier + 0.5, z + 3 + tier / 4], [1, 1, 1]);
  }
  return new WebIO().writeBinary(document);
}
