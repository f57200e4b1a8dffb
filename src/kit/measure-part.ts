import { boundsOfPositions } from '../math/bounds.js';
import {
  advance,
  angleBetween,
  distance,
  dot,
  length,
  normalize,
  reject,
  scale,
  subtract,
  type Vec3,
} from '../math/vec3.js';
import type { KitPort, KitRole } from '../project/kit-file.js';
import { girthOf, leanOf, plainStretch } from './barrel.js';
import { pointAt, type Shape } from './kit-mesh.js';
import type { KitPart, Turn } from './kit.js';

const ALONG: Vec3 = [0, 0, 1];
/** Diameters by which the axes of a part's ports may miss each other. */
export const AXIS_PLAY = 0.03;

/** Nothing if the two ports do not lie on the legs of one corner. */
function turnOf({ positions }: Shape, { at, facing, height = 0 }: KitPort): Turn | undefined {
  const angle = angleBetween(ALONG, facing);
  const inward = normalize(reject(facing, ALONG));
  const exit = dot(at, inward) / Math.sin(angle);
  const legs: Turn['legs'] = [at[2] - exit * Math.cos(angle), exit];
  const reach = Math.min(...legs);
  if (!(reach > 0 && distance(advance(scale(ALONG, legs[0]), facing, exit), at) < AXIS_PLAY)) return undefined;
  const radius = reach / Math.tan(angle / 2);
  const centre = advance(scale(ALONG, legs[0] - reach), inward, radius);
  let bulge = 0;
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const point = pointAt(positions, vertex);
    const offset = subtract(point, centre);
    const inPlane = Math.hypot(offset[2], dot(offset, inward));
    const fromArc = Math.sqrt(Math.max(0, dot(offset, offset) - inPlane ** 2) + (inPlane - radius) ** 2);
    const leg = offset[2] < 0 ? point : dot(offset, facing) > 0 ? subtract(point, at) : undefined;
    bulge = Math.max(bulge, leg ? length(reject(leg, leg === point ? ALONG : facing)) : fromArc);
  }
  // A duct's corners stand further from the arc than its sides do, and need no more room for that.
  return { angle, inward, legs, bulge: bulge - (Math.hypot(1, height) - 1) / 2 };
}

type Measures = Pick<KitPart, 'bounds' | 'length' | 'girth' | 'plain' | 'turn' | 'stem'>;

/** What routing and dressing need to know of a part in its own space. Nothing if its ports do not suit its role. */
export function measurePart(shape: Shape, role: KitRole, ports: KitPort[]): Measures | undefined {
  const bounds = boundsOfPositions(shape.positions);
  const measures = { bounds, length: bounds.max[2], girth: girthOf(shape) };
  if (role === 'elbow') {
    const turn = turnOf(shape, ports[1]);
    return turn && { ...measures, turn };
  }
  if (!['straight', 'valve', 'in-line', 'reducer'].includes(role)) return measures;
  const [x, y, span] = ports[1].at;
  if (Math.hypot(x, y) > AXIS_PLAY || span < AXIS_PLAY) return undefined;
  if (role === 'straight') return { ...measures, length: span, plain: plainStretch(shape, 0, span) };
  const lean = leanOf(shape, 0.8 * measures.girth);
  return { ...measures, length: span, stem: Math.hypot(...lean) > 0.1 ? normalize([...lean, 0]) : [0, 1, 0] };
}
