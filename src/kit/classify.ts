import { add, cross, distance, dot, length, normalize, reject, scale, subtract } from '../math/vec3.js';
import { takesPorts, type KitRole } from '../project/kit-file.js';
import { girthOf, leanOf, plainStretch } from './barrel.js';
import { cutAt, pointsOf, radiusOf, wallsAround } from './cross-section.js';
import type { Shape } from './kit-mesh.js';
import { ringMountOf } from './loose-mesh.js';
import { seenFrom, type Opening } from './openings.js';

export interface Classified {
  role: KitRole;
  ports: Opening[];
  note?: string;
}

/** The cosine within which two openings are parallel: about 3°. */
const PARALLEL = 0.9985;
/** Ends that differ by more than this ratio make a reducer. */
const SAME_SIZE = 0.88;
/** A straight is nowhere wider than this many times its ends. */
const STRAIGHT_SWELL = 1.15;
/** A part with a band round it that is longer than this many of its faces is a straight all the same. */
const LONGEST_COLLAR = 4;
/** In diameters of its wider end. */
const LONGEST_REDUCER = 3;

/** Tells a straight from a short ring, or a tube with a window. `local` is seen from the first port. */
function classifyTube(local: Shape, ports: Opening[], radius: number): Classified {
  const span = distance(ports[0].at, ports[1].at);
  const [from, to] = plainStretch(local, -span, 0);
  const middle = cutAt(local, (from + to) / 2);
  const isClosed = [middle, cutAt(local, -0.501 * span)].every((cuts) => wallsAround(cuts, 2 * radius).every(Boolean));
  const diameter = 2 * radiusOf(pointsOf(middle));
  if (!isClosed || span < diameter / 2) return { role: 'in-line', ports };
  return { role: 'straight', ports: ports.map((port) => ({ ...port, diameter })) };
}

/** Tells a straight from a valve or a collar. */
function classifyInLine(shape: Shape, ports: Opening[]): Classified {
  const [first, second] = ports;
  const local = seenFrom(shape, first);
  const radius = (STRAIGHT_SWELL * first.face) / 2;
  const span = distance(first.at, second.at);
  if (girthOf(local) > radius) {
    const [x, y] = leanOf(local, Math.max(radius, 0.8 * girthOf(local)));
    const leans = Math.hypot(x, y) >= radius / 2;
    if (!leans)
      return span < LONGEST_COLLAR * first.face ? { role: 'in-line', ports } : classifyTube(local, ports, radius);
    if (span < first.face / 2) return { role: 'support', ports: [{ ...first, ...ringMountOf(shape, ports) }] };
    const stem = normalize(add(scale(cross(first.up, first.facing), x), scale(first.up, y)));
    return { role: 'valve', ports: first.symmetry ? ports : ports.map((port) => ({ ...port, up: stem })) };
  }
  return classifyTube(local, ports, radius);
}

/** Two ends in line that differ make a reducer, unless one is only a socket, or the closed back of a cap. */
function classifyUnequal(shape: Shape, ports: Opening[]): Classified {
  const [wide, narrow] = ports;
  const span = distance(wide.at, narrow.at);
  const [from, to] = plainStretch(seenFrom(shape, wide), -span, 0);
  if (span > LONGEST_REDUCER * wide.face && to - from > 0.7 * span) return classifyInLine(shape, ports);
  const isOneBore = narrow.diameter > SAME_SIZE * wide.diameter;
  if (isOneBore) return narrow.isHollow ? { role: 'in-line', ports } : { role: 'cap', ports: [wide] };
  return { role: 'reducer', ports };
}

/** What a part with at least one opening is. Its ports come back with the widest first. */
export function classify(shape: Shape, openings: Opening[]): Classified {
  const ports = openings.toSorted((a, b) =>
    Math.min(a.face, b.face) > SAME_SIZE * Math.max(a.face, b.face) ? 0 : b.face - a.face,
  );
  if (ports.length > 2 && ports.every(({ facing }) => Math.abs(dot(facing, ports[0].facing)) > PARALLEL))
    return { role: 'unused', ports, note: 'Its openings are all parallel.' };
  if (ports.length !== 2) {
    const role = (['cap', 'tee', 'cross'] as const).find((one) => takesPorts(one, ports.length));
    return role ? { role, ports } : { role: 'unused', ports, note: `It has ${ports.length} openings.` };
  }
  const [first, second] = ports;
  const cosine = dot(first.facing, second.facing);
  if (cosine > PARALLEL) return { role: 'u-bend', ports };
  if (cosine > -PARALLEL) return { role: 'elbow', ports };
  if (length(reject(subtract(second.at, first.at), first.facing)) > first.face / 5) return { role: 'offset', ports };
  return second.face < SAME_SIZE * first.face ? classifyUnequal(shape, ports) : classifyInLine(shape, ports);
}
