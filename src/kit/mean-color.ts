import type { LevelImage, LevelMaterial } from '../level/level.js';
import type { ModelMesh } from '../level/model.js';
import { length } from '../math/vec3.js';
import { faceNormal } from './kit-mesh.js';

interface Pixels {
  width: number;
  height: number;
  /** A value from 0 to 1, in sRGB. */
  read(pixel: number, channel: number): number;
}

const GAMMA = 2.2;

async function decode({ bytes, mimeType }: LevelImage): Promise<Pixels | undefined> {
  if (mimeType === 'image/jpeg') {
    const { width, height, data } = (await import('jpeg-js')).default.decode(bytes, { useTArray: true });
    return { width, height, read: (pixel, channel) => data[pixel * 4 + channel] / 255 };
  }
  const png = await import('fast-png');
  const picture = png.decode(bytes);
  const { width, height, palette, depth } = picture;
  const data = palette ? png.convertIndexedToRgb(picture) : picture.data;
  const [channels, full] = [data.length / (width * height), depth === 16 ? 65535 : 255];
  return { width, height, read: (pixel, channel) => data[pixel * channels + (channels < 3 ? 0 : channel)] / full };
}

/** The colour of some meshes as seen from afar, as `#rrggbb`. A picture that cannot be decoded counts as grey. */
export async function meanColor(meshes: ModelMesh[]): Promise<string> {
  const sum = [0, 0, 0];
  let total = 0;
  for (const { geometry } of meshes) {
    const { indices, uvs, surfaces = [] } = geometry;
    for (const { start, count, material } of surfaces) {
      const { color, image, pbr }: Partial<LevelMaterial> = material ?? {};
      // A metal looks darker than paint of the same colour.
      const dimming = pbr && !pbr.metallicRoughness ? 1 - pbr.metallic / 2 : 1;
      const pixels = image && (await decode(image).catch(() => undefined));
      for (let first = start; first < start + count; first += 3) {
        const area = length(faceNormal(geometry, first));
        const texel = (axis: number, size: number): number => {
          const uv = [0, 1, 2].reduce((mean, i) => mean + uvs![indices[first + i] * 2 + axis] / 3, 0);
          return Math.floor((uv - Math.floor(uv)) * size) % size;
        };
        const pixel = pixels && uvs ? texel(1, pixels.height) * pixels.width + texel(0, pixels.width) : 0;
        total += area;
        for (let channel = 0; channel < 3; channel++) {
          const shade = pixels ? pixels.read(pixel, channel) ** GAMMA : image ? 0.2 : 1;
          sum[channel] += area * dimming * shade * (color?.[channel] ?? 0.5);
        }
      }
    }
  }
  const hex = sum.map((value) => Math.round(255 * Math.min(1, value / total || 0) ** (1 / GAMMA)));
  return `#${hex.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}
