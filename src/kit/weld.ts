import { boundsOfPositions } from '../math/bounds.js';
import { distance } from '../math/vec3.js';

/** Vertices that are closer than this share of the shape's size are one. */
const WELD = 2e-5;

/** For each vertex, the first that lies in the same place. Seams and hard edges then no longer split the surface. */
export function weld(positions: Float32Array): Uint32Array {
  const { min, max } = boundsOfPositions(positions);
  const perCell = 1 / (WELD * distance(min, max) || 1);
  const cells = new Int32Array(positions.length);
  for (let at = 0; at < cells.length; at++) cells[at] = (positions[at] - min[at % 3]) * perCell + 0.5;
  const firsts = new Uint32Array(positions.length / 3);
  // A Map would take most of the time of recognising a part, so this is a hash table with open addressing.
  const table = new Int32Array(2 ** Math.ceil(Math.log2(2 * firsts.length + 2))).fill(-1);
  for (let vertex = 0; vertex < firsts.length; vertex++) {
    const x = cells[vertex * 3];
    const y = cells[vertex * 3 + 1];
    const z = cells[vertex * 3 + 2];
    let slot = (Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791)) >>> 4;
    for (; ; slot++) {
      const other = table[(slot &= table.length - 1)];
      if (other < 0) table[slot] = vertex;
      else if (cells[other * 3] !== x || cells[other * 3 + 1] !== y || cells[other * 3 + 2] !== z) continue;
      firsts[vertex] = table[slot];
      break;
    }
  }
  return firsts;
}
