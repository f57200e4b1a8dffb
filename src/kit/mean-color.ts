import type { LevelImage } from '../level/level.js';
import type { ModelMesh } from '../level/model.js';
import { length } from '../math/vec3.js';
import { faceNormal } from './kit-mesh.js';
import { decodePicture, sample } from './pictures.js';

const GAMMA = 2.2;
/** What a picture counts as if it cannot be decoded. */
const UNKNOWN_SHADE = 0.2;

/** The colour of some meshes as seen from afar, as `#rrggbb`. `imageOf` gives a picture to a material that has none. */
export async function meanColor(
  meshes: ModelMesh[],
  imageOf: (materialName?: string) => Promise<LevelImage | undefined>,
): Promise<string> {
  const sum = [0, 0, 0];
  let total = 0;
  for (const { geometry } of meshes) {
    const { indices, uvs, surfaces = [] } = geometry;
    for (const { start, count, material, materialName } of surfaces) {
      const given = await imageOf(materialName);
      const [image, pbr] = [given ?? material?.image, material?.pbr];
      const color = given ? [1, 1, 1] : (material?.color ?? [0.5, 0.5, 0.5]);
      // A metal looks darker than paint of the same colour.
      const dimming = pbr && !pbr.metallicRoughness && !pbr.metalnessMap ? 1 - pbr.metallic / 2 : 1;
      const pixels = image && (await decodePicture(image).catch(() => undefined));
      for (let first = start; first < start + count; first += 3) {
        const area = length(faceNormal(geometry, first));
        const [u, v] = [0, 1].map((axis) =>
          [0, 1, 2].reduce((mean, i) => mean + (uvs?.[indices[first + i] * 2 + axis] ?? 0) / 3, 0),
        );
        total += area;
        for (let channel = 0; channel < 3; channel++) {
          const shade = pixels ? sample(pixels, u, v, channel) ** GAMMA : image ? UNKNOWN_SHADE : 1;
          sum[channel] += area * dimming * shade * color[channel];
        }
      }
    }
  }
  const hex = sum.map((value) => Math.round(255 * Math.min(1, value / total || 0) ** (1 / GAMMA)));
  return `#${hex.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}
