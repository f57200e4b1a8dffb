// Draws a thumbnail in software, so that a panel of fifty parts needs no WebGL contexts.
import { faceNormal, transformPositions, type Shape } from '../../../kit/kit-mesh.js';
import { hexBytes } from '../../../look/color.js';
import { boundsOfPositions } from '../../../math/bounds.js';
import { multiply, placement, transformPoint } from '../../../math/matrix.js';
import { dot, lerp, normalize, type Vec3 } from '../../../math/vec3.js';

export const PICTURE = { width: 252, height: 180 };
const LIGHT = normalize([-0.4, 0.7, 0.6]);

/** Degrees down from level, and round. */
export type ViewAngles = [pitch: number, yaw: number];

export interface ShapeDrawing {
  image: ImageData;
  /** Pixels to a unit of the shape. */
  zoom: number;
  toPicture: (point: Vec3) => [number, number];
  /** The first corner of the triangle that shows at a pixel. */
  triangleAt: (x: number, y: number) => number | undefined;
}

/** For each pixel, the first corner of the nearest triangle, or -1. Positions are in pixels, with Z toward the eye. */
function nearestTriangles({ positions: p, indices }: Shape): Int32Array {
  const { width, height } = PICTURE;
  const nearest = new Int32Array(width * height).fill(-1);
  const depths = new Float32Array(width * height).fill(-Infinity);
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [indices[first] * 3, indices[first + 1] * 3, indices[first + 2] * 3];
    const area = (p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[c] - p[a]) * (p[b + 1] - p[a + 1]);
    const [left, right] = [Math.min(p[a], p[b], p[c]), Math.max(p[a], p[b], p[c])];
    const [top, bottom] = [Math.min(p[a + 1], p[b + 1], p[c + 1]), Math.max(p[a + 1], p[b + 1], p[c + 1])];
    for (let y = Math.ceil(top); area !== 0 && y <= bottom; y++) {
      for (let x = Math.ceil(left); x <= right; x++) {
        const ofA = ((p[b] - x) * (p[c + 1] - y) - (p[c] - x) * (p[b + 1] - y)) / area;
        const ofB = ((p[c] - x) * (p[a + 1] - y) - (p[a] - x) * (p[c + 1] - y)) / area;
        const ofC = 1 - ofA - ofB;
        const depth = ofA * p[a + 2] + ofB * p[b + 2] + ofC * p[c + 2];
        if (Math.min(ofA, ofB, ofC) < -1e-6 || depth <= depths[y * width + x]) continue;
        depths[y * width + x] = depth;
        nearest[y * width + x] = first;
      }
    }
  }
  return nearest;
}

/** `fill` is the share of the picture that the shape takes. */
export function drawShape(
  { positions, indices }: Shape,
  [pitch, yaw]: ViewAngles,
  color: string,
  fill: number,
): ShapeDrawing {
  const { width, height } = PICTURE;
  const view = multiply(placement([0, 0, 0], [pitch, 0, 0]), placement([0, 0, 0], [0, yaw, 0]));
  const turned = { positions: transformPositions(positions, view), indices };
  const { min, max } = boundsOfPositions(turned.positions);
  const zoom = fill * Math.min(width / (max[0] - min[0]), height / (max[1] - min[1]));
  const [x, y] = lerp(min, max, 0.5);
  const toPixels = placement([width / 2 - zoom * x, height / 2 + zoom * y, 0], [0, 0, 0], [zoom, -zoom, zoom]);
  const nearest = nearestTriangles({ positions: transformPositions(turned.positions, toPixels), indices });
  const image = new ImageData(width, height);
  const [red, green, blue] = hexBytes(color);
  nearest.forEach((first, pixel) => {
    if (first < 0) return;
    const normal = normalize(faceNormal(turned, first));
    const shade = 0.45 + 0.75 * Math.max(0, Math.sign(normal[2]) * dot(normal, LIGHT));
    image.data.set([red * shade, green * shade, blue * shade, 255], pixel * 4);
  });
  return {
    image,
    zoom,
    toPicture: (point) => transformPoint(toPixels, transformPoint(view, point)).slice(0, 2) as [number, number],
    triangleAt(column, row) {
      const first = nearest[Math.round(row) * width + Math.round(column)];
      return first >= 0 ? first : undefined;
    },
  };
}
