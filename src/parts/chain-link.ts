import { advance, scale, UP, type Vec3 } from '../math/vec3.js';
import type { Shape, Vertex } from './shapes.js';

/** A link's length and the thickness of its wire, in widths of the link. */
export const LINK = { length: 1.7, wire: 0.26 };

/** A link of unit length along Z that lies flat in Y. Its wire has `sides`, and each end is made of `steps` pieces. */
export function chainLink(sides: number, steps: number): Shape {
  const wire = LINK.wire / LINK.length / 2;
  const bend = 0.5 / LINK.length - wire;
  const half = 0.5 - bend - wire;
  const rings = [1, -1].flatMap((end) =>
    Array.from({ length: steps + 1 }, (_, step) => {
      const angle = (Math.PI * (step + 0.5)) / (steps + 1);
      const outward: Vec3 = [end * Math.cos(angle), 0, end * Math.sin(angle)];
      return { outward, centre: advance([0, 0, end * half], outward, bend) };
    }),
  );
  const vertices = [...rings, rings[0]].flatMap(({ outward, centre }, ring) =>
    Array.from({ length: sides + 1 }, (_, side): Vertex => {
      const angle = (2 * Math.PI * (side % sides)) / sides;
      const normal = advance(scale(outward, Math.cos(angle)), UP, Math.sin(angle));
      // No corner may rise above those of the finest model, which has six sides.
      const position = advance(centre, normal, wire * Math.min(1, Math.sin(Math.PI / 3) / Math.abs(normal[1])));
      return { position, normal, uv: [ring / rings.length, side / sides] };
    }),
  );
  const indices = rings.flatMap((_, ring) =>
    Array.from({ length: sides }, (_, side) => {
      const [near, far] = [ring * (sides + 1) + side, (ring + 1) * (sides + 1) + side];
      return [near, near + 1, far + 1, near, far + 1, far];
    }).flat(),
  );
  return { vertices, indices };
}

/** A link's outline alone, as two faces back to back. It is light enough for a chain to stay whole in a distant LOD. */
export function linkOutline(): Shape {
  const half = 0.4 / LINK.length;
  const corners = [[0, 0.5], [half, 0.25], [half, -0.25], [0, -0.5], [-half, -0.25], [-half, 0.25]]; // prettier-ignore
  const vertices = [1, -1].flatMap((side) =>
    corners.map(([x, z]): Vertex => ({
      position: [side * x, side * 0.01, z],
      normal: [0, side, 0],
      uv: [z + 0.5, x + 0.5],
    })),
  );
  const indices = [0, corners.length].flatMap((first) =>
    [1, 2, 3, 4].flatMap((i) => [first, first + i, first + i + 1]),
  );
  return { vertices, indices };
}
