import type { SweptPiece } from '../dress/piece.js';
import type { UvMap } from '../look/tile-fit.js';
import type { Vec3 } from '../math/vec3.js';
import type { MeshWriter } from './flat-mesh.js';
import type { CrossSection } from './cross-section.js';

/** The path of a swept piece, without its profile. */
export type Sweep = Pick<SweptPiece, 'matrix' | 'length' | 'bend' | 'distance' | 'sway'>;

/** The frame of a ring of vertices: its X axis, Y axis and centre, as three numbers each. */
export type Ring = number[];
const SIDE = 0;
const UP = 3;
const CENTRE = 6;

/** A typed array of this size would lie outside V8's heap, and take much longer to make. */
export const newRing = (): Ring => [NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN];

const SAME_PLACE = 1e-4;
const SAME_AXIS = 1e-3;

/** The unit vector in a profile's plane that a bend curves toward. */
export const towardOf = ({ bend }: Sweep): [x: number, y: number] | undefined =>
  bend && [Math.cos(bend.toward), Math.sin(bend.toward)];

/** Sets `ring` to the one that lies a fraction of the way along a sweep. `toward` may be given, to save finding it. */
export function ringAt(ring: Ring, sweep: Sweep, fraction: number, toward?: [x: number, y: number]): Ring {
  const { matrix, length, bend } = sweep;
  if (!bend || fraction === 0) {
    for (let axis = 0; axis < 3; axis++) {
      ring[SIDE + axis] = matrix[axis];
      ring[UP + axis] = matrix[4 + axis];
      ring[CENTRE + axis] = matrix[12 + axis] + matrix[8 + axis] * length * fraction;
    }
    return ring;
  }
  const towardX = toward ? toward[0] : Math.cos(bend.toward);
  const towardY = toward ? toward[1] : Math.sin(bend.toward);
  const sin = Math.sin(bend.angle * fraction);
  const versine = 1 - Math.cos(bend.angle * fraction);
  const radius = length / bend.angle;
  for (let axis = 0; axis < 3; axis++) {
    const forward = matrix[8 + axis];
    const inward = towardX * matrix[axis] + towardY * matrix[4 + axis];
    const inwardChange = -versine * inward - sin * forward;
    ring[SIDE + axis] = matrix[axis] + towardX * inwardChange;
    ring[UP + axis] = matrix[4 + axis] + towardY * inwardChange;
    ring[CENTRE + axis] = matrix[12 + axis] + radius * (sin * forward + versine * inward);
  }
  return ring;
}

const probe = newRing();

/** The point of the centreline that lies a fraction of the way along a sweep. */
export function centreAlong(sweep: Sweep, fraction: number): Vec3 {
  ringAt(probe, sweep, fraction);
  return [probe[CENTRE], probe[CENTRE + 1], probe[CENTRE + 2]];
}

/** Turns a ring about its own axis, from X toward Y. */
export function rollRing(ring: Ring, radians: number): void {
  const cos = Math.cos(radians);
  const sin = Math.sin(radians);
  for (let axis = 0; axis < 3; axis++) {
    const side = ring[SIDE + axis];
    ring[SIDE + axis] = cos * side + sin * ring[UP + axis];
    ring[UP + axis] = cos * ring[UP + axis] - sin * side;
  }
}

function agree(a: Ring, b: Ring, from: number, to: number, tolerance: number): boolean {
  for (let i = from; i < to; i++) if (Math.abs(a[i] - b[i]) > tolerance) return false;
  return true;
}

export const shareCentre = (a: Ring, b: Ring): boolean => agree(a, b, CENTRE, CENTRE + 3, SAME_PLACE);

export const isSameRing = (a: Ring, b: Ring): boolean => shareCentre(a, b) && agree(a, b, SIDE, CENTRE, SAME_AXIS);

/** The roll that takes one ring to another in the same plane. */
export function rollBetween(from: Ring, to: Ring): number {
  const along = (axis: number): number =>
    from[axis] * to[SIDE] + from[axis + 1] * to[SIDE + 1] + from[axis + 2] * to[SIDE + 2];
  return Math.atan2(along(UP), along(SIDE));
}

/** U runs straight along a strip, so a ring's tangents are all alike. */
function writeTangents(tangents: Float32Array, first: number, end: number, ring: Ring, { uu, vv }: UvMap): void {
  const way = uu < 0 ? -1 : 1;
  const x = way * (ring[SIDE + 1] * ring[UP + 2] - ring[SIDE + 2] * ring[UP + 1]);
  const y = way * (ring[SIDE + 2] * ring[UP] - ring[SIDE] * ring[UP + 2]);
  const z = way * (ring[SIDE] * ring[UP + 1] - ring[SIDE + 1] * ring[UP]);
  const toUnit = 1 / Math.sqrt(x * x + y * y + z * z);
  const sign = vv < 0 ? -way : way;
  for (let at = first * 4; at < end * 4; at += 4) {
    tangents[at] = x * toUnit;
    tangents[at + 1] = y * toUnit;
    tangents[at + 2] = z * toUnit;
    tangents[at + 3] = sign;
  }
}

function writeUvs(uvs: Float32Array, first: number, around: Float32Array, u: number, vv: number, v0: number): void {
  for (let point = 0, at = first * 2, count = around.length; point < count; point++, at += 2) {
    uvs[at] = u;
    uvs[at + 1] = vv * around[point] + v0;
  }
}

function writePoints({ mesh, vertexCount }: MeshWriter, section: CrossSection, ring: Ring, origin: Vec3): void {
  const { positions, normals } = mesh;
  const { count, points, normals2d } = section;
  const sideX = ring[SIDE];
  const sideY = ring[SIDE + 1];
  const sideZ = ring[SIDE + 2];
  const upX = ring[UP];
  const upY = ring[UP + 1];
  const upZ = ring[UP + 2];
  const centreX = ring[CENTRE] - origin[0];
  const centreY = ring[CENTRE + 1] - origin[1];
  const centreZ = ring[CENTRE + 2] - origin[2];
  for (let point = 0, at = vertexCount * 3; point < count; point++, at += 3) {
    const x = points[point * 2];
    const y = points[point * 2 + 1];
    const nx = normals2d[point * 2];
    const ny = normals2d[point * 2 + 1];
    positions[at] = centreX + x * sideX + y * upX;
    positions[at + 1] = centreY + x * sideY + y * upY;
    positions[at + 2] = centreZ + x * sideZ + y * upZ;
    normals[at] = nx * sideX + ny * upX;
    normals[at + 1] = nx * sideY + ny * upY;
    normals[at + 2] = nx * sideZ + ny * upZ;
  }
}

/** Writes a section's vertices, measured from `origin`. `map` must keep U along the run. */
export function writeRing(
  writer: MeshWriter,
  section: CrossSection,
  ring: Ring,
  distance: number,
  origin: Vec3,
  map: UvMap,
): void {
  const { mesh, vertexCount: first } = writer;
  writePoints(writer, section, ring, origin);
  writeUvs(mesh.uvs, first, section.around, map.uu * distance + map.u0, map.vv, map.v0);
  if (mesh.lightmapUvs) writeUvs(mesh.lightmapUvs, first, section.around, distance, 1, 0);
  if (mesh.tangents) writeTangents(mesh.tangents, first, first + section.count, ring, map);
  writer.vertexCount += section.count;
}
