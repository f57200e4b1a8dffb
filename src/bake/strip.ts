import type { Vec3 } from '../math/vec3.js';
import type { MeshSize, MeshWriter } from './flat-mesh.js';
import { POINT_SIZE, type Outline } from './outline.js';
import { CENTRE, newRing, ringAt, rollBetween, rollRing, shareCentre, SIDE, towardOf, UP } from './ring.js';
import type { Ring, Sweep } from './ring.js';

/** Sweeps of one outline that meet end to end, and so share their rings. */
export interface Strip {
  outline: Outline;
  sweeps: Sweep[];
  /** Metres by which an edge may cut across a bend. */
  error: number;
}

/** Even the coarsest elbow keeps two steps. */
const WIDEST_STEP = Math.PI / 4;
const ROUNDING = 1e-6;

/** The rings that a sweep adds. A straight that another follows adds none. */
function ringsOf({ outline, sweeps, error }: Strip, index: number): number {
  const { bend, length } = sweeps[index];
  if (!bend) return index + 1 < sweeps.length && !sweeps[index + 1].bend ? 0 : 1;
  const outerRadius = length / bend.angle + outline.reach;
  const step = Math.min(WIDEST_STEP, 2 * Math.acos(Math.max(0, 1 - error / outerRadius)));
  return Math.max(1, Math.ceil(bend.angle / step - ROUNDING));
}

/** A bend tighter than its outline folds through itself. The folded triangles lie inside the tube, and are left out. */
const isFolded = ({ reach }: Outline, { bend, length }: Sweep): boolean => !!bend && length <= bend.angle * reach;

/** The triangles between two rings of a folded bend, counted from the first ring's first vertex. */
function foldedBand({ points, count, faces }: Outline, { bend, length }: Sweep): Uint32Array {
  const { angle, toward } = bend!;
  const advances = (point: number): boolean => {
    const inward = points[point * POINT_SIZE] * Math.cos(toward) + points[point * POINT_SIZE + 1] * Math.sin(toward);
    return length / angle - inward > ROUNDING;
  };
  const band: number[] = [];
  for (const point of faces) {
    if (advances(point + 1)) band.push(point, point + 1, count + point + 1);
    if (advances(point)) band.push(point, count + point + 1, count + point);
  }
  return Uint32Array.from(band);
}

export function sizeOfStrip(strip: Strip): MeshSize {
  const { outline, sweeps } = strip;
  const size = { vertices: outline.count, indices: 0 };
  sweeps.forEach((sweep, index) => {
    const rings = ringsOf(strip, index);
    size.vertices += rings * outline.count;
    size.indices += rings * (isFolded(outline, sweep) ? foldedBand(outline, sweep).length : outline.faces.length * 6);
  });
  return size;
}

function writeRing(writer: MeshWriter, { points }: Outline, ring: Ring, distance: number, origin: Vec3): void {
  const { positions, normals, uvs } = writer.mesh;
  const sideX = ring[SIDE];
  const sideY = ring[SIDE + 1];
  const sideZ = ring[SIDE + 2];
  const upX = ring[UP];
  const upY = ring[UP + 1];
  const upZ = ring[UP + 2];
  const centreX = ring[CENTRE] - origin[0];
  const centreY = ring[CENTRE + 1] - origin[1];
  const centreZ = ring[CENTRE + 2] - origin[2];
  let vertex = writer.vertexCount;
  for (let from = 0; from < points.length; from += POINT_SIZE, vertex++) {
    const x = points[from];
    const y = points[from + 1];
    const nx = points[from + 2];
    const ny = points[from + 3];
    const at = vertex * 3;
    positions[at] = centreX + x * sideX + y * upX;
    positions[at + 1] = centreY + x * sideY + y * upY;
    positions[at + 2] = centreZ + x * sideZ + y * upZ;
    normals[at] = nx * sideX + ny * upX;
    normals[at + 1] = nx * sideY + ny * upY;
    normals[at + 2] = nx * sideZ + ny * upZ;
    uvs[vertex * 2] = distance;
    uvs[vertex * 2 + 1] = points[from + 4];
  }
  writer.vertexCount = vertex;
}

const [ring, firstRing] = [newRing(), newRing()];

/** A loop that leaves its plane comes back rolled. This is the least roll that makes a round one's seam meet. */
function closingRoll({ outline: { symmetry }, sweeps }: Strip): number {
  ringAt(firstRing, sweeps[0], 0);
  ringAt(ring, sweeps[sweeps.length - 1], 1);
  if (!symmetry || !shareCentre(ring, firstRing)) return 0;
  const roll = rollBetween(ring, firstRing);
  return roll - symmetry * Math.round(roll / symmetry);
}

/** Writes a strip measured from `origin`. Its U is metres along the run, and its V goes from 0 to 1 round it. */
export function writeStrip(writer: MeshWriter, strip: Strip, origin: Vec3): void {
  const { outline, sweeps } = strip;
  const [first, last] = [sweeps[0], sweeps[sweeps.length - 1]];
  const rollPerMetre = closingRoll(strip) / (last.distance + last.length - first.distance);
  writeRing(writer, outline, ringAt(ring, first, 0), first.distance, origin);
  for (let index = 0; index < sweeps.length; index++) {
    const sweep = sweeps[index];
    const rings = ringsOf(strip, index);
    const fold = isFolded(outline, sweep) && foldedBand(outline, sweep);
    const toward = towardOf(sweep);
    for (let step = 1; step <= rings; step++) {
      const distance = sweep.distance + (sweep.length * step) / rings;
      ringAt(ring, sweep, step / rings, toward);
      if (rollPerMetre !== 0) rollRing(ring, rollPerMetre * (distance - first.distance));
      if (fold) writer.addIndices(fold, writer.vertexCount - outline.count);
      else writer.addBand(outline.faces, outline.count);
      writeRing(writer, outline, ring, distance, origin);
    }
  }
}
