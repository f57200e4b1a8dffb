import { decode } from 'fast-png';
import type { Vec3 } from '../../../src/math/vec3.js';
import type { Editor } from '../support/editor.js';

type Color = [red: number, green: number, blue: number];

export const isRed = ([red, green, blue]: Color) => red > 90 && red > 1.8 * Math.max(green, blue);
export const isBlue = ([red, green, blue]: Color) => blue > 90 && blue > 1.8 * red && blue > green;

/** What the canvas shows, once it has settled. */
export async function pictureOf(editor: Editor) {
  await editor.settle();
  const clip = (await editor.page.locator('canvas').boundingBox())!;
  const { data, width, height, channels } = decode(await editor.page.screenshot({ clip }));
  const colorOf = (index: number) => [...data.subarray(index * channels, index * channels + 3)] as Color;
  return {
    async colorAt(world: Vec3): Promise<Color> {
      const { x, y } = await editor.screenPoint(world);
      return colorOf(Math.floor(y - clip.y) * width + Math.floor(x - clip.x));
    },
    count(test: (color: Color, index: number) => boolean): number {
      let count = 0;
      for (let index = 0; index < width * height; index++) if (test(colorOf(index), index)) count++;
      return count;
    },
    colorOf,
    width,
  };
}
