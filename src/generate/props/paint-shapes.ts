import { boundsOfPoints } from '../../math/bounds.js';
import { transformDirection } from '../../math/matrix.js';
import { advance, cross, dot, normalize, subtract, type Vec3 } from '../../math/vec3.js';
import { repeatsPerMetre, type LitPart } from '../finish.js';
import { Random } from '../random.js';
import { byTexture, trianglesOf, type Shape } from './shapes.js';

/** Every piece is shaded as if lit from here, and then tinted by the light where it stands. */
const KEY_LIGHT = normalize([-0.4, 0.75, 0.55]);
const SHADING = { base: 0.6, key: 0.5, sky: 0.1, nearFloor: 0.35, floorReach: 0.45, shapeToShape: 0.07 };

/** Each shape is a little lighter or darker than the rest, and its picture starts at a place of its own. */
interface VariedShape extends Shape {
  tone: number;
  shift: number;
}

function roundedNormal(normal: Vec3, point: Vec3, centre: Vec3 | undefined): Vec3 {
  const outward = centre && (subtract(point, centre).with(1, 0) as Vec3);
  if (!outward || dot(outward, outward) < 1e-12) return normal;
  const spread = Math.hypot(normal[0], normal[2]) * Math.sign(dot(outward, normal));
  return advance([0, normal[1], 0], normalize(outward), spread);
}

/** The axes that a face's picture lies on. Its width follows the longer, as the grain of wood does. */
function pictureAxes(normal: Vec3, points: Vec3[]): number[] {
  const sizes = normal.map(Math.abs);
  const { min, max } = boundsOfPoints(points);
  const facing = sizes.indexOf(Math.max(...sizes));
  return [0, 1, 2].filter((axis) => axis !== facing).sort((a, b) => max[b] - min[b] - (max[a] - min[a]));
}

function shadeAt(height: number, facing: Vec3): number {
  const lit = SHADING.base + SHADING.key * Math.max(0, dot(facing, KEY_LIGHT)) + SHADING.sky * facing[1];
  const nearness = height < 0 ? 0 : Math.max(0, 1 - height / SHADING.floorReach);
  return lit * (1 - SHADING.nearFloor * nearness);
}

function partOf(shapes: VariedShape[]): LitPart {
  const { texture } = shapes[0].finish;
  const repeats = repeatsPerMetre(texture);
  const [colors, uvs]: number[][] = [[], []];
  for (const { finish, faces, matrix, positions, tone, shift } of shapes) {
    let vertex = 0;
    for (const { points, roundAbout } of faces) {
      const normal = normalize(cross(subtract(points[1], points[0]), subtract(points[2], points[0])));
      const [across, down] = pictureAxes(normal, points);
      for (const point of points) {
        const facing = normalize(transformDirection(matrix, roundedNormal(normal, point, roundAbout)));
        const light = texture === 'glow' ? 1 : tone * shadeAt(positions[vertex++ * 3 + 1], facing);
        for (const value of finish.color) colors.push(Math.min(value * light, 1));
        uvs.push(point[across] * repeats + shift, point[down] * repeats + shift);
      }
    }
  }
  return { texture, ...trianglesOf(shapes), colors: new Float32Array(colors), uvs: new Float32Array(uvs) };
}

/** The shapes of a piece as they are drawn, with a part for each texture. */
export function paintShapes(shapes: Shape[]): LitPart[] {
  const random = new Random(2);
  const varied = shapes.map((shape) => ({
    tone: 1 + random.between(-0.5, 0.5) * SHADING.shapeToShape,
    shift: random.next(),
    ...shape,
  }));
  return byTexture(varied).map(partOf);
}
