import { swayAt } from '../dress/cable/sway.js';
import { endOf } from '../look/stations.js';
import type { UvMap } from '../look/tile-fit.js';
import type { Vec3 } from '../math/vec3.js';
import type { MeshSize, MeshWriter } from './flat-mesh.js';
import { reachToward, type CrossSection } from './cross-section.js';
import { newRing, ringAt, rollBetween, rollRing, shareCentre, towardOf, writeRing, type Sweep } from './ring.js';

/** Sweeps of one section that meet end to end, and so share their rings. */
export interface Strip {
  section: CrossSection;
  sweeps: Sweep[];
  /** Metres by which an edge may cut across a bend. */
  error: number;
  /** The indices of sweeps that add no ring, because the band to the next ring stays near enough to them. */
  skipped?: ReadonlySet<number>;
}

/** Even the coarsest elbow keeps two steps. */
const MAX_BEND_STEP = Math.PI / 4;
const ROUNDING = 1e-6;

/** The segments that keep the outside of a bend within `error`. Its section reaches `reach` metres from the axis. */
export function bendStepsOf({ bend, length }: Sweep, reach: number, error: number): number {
  const outerRadius = length / bend!.angle + reach;
  const step = Math.min(MAX_BEND_STEP, 2 * Math.acos(Math.max(0, 1 - error / outerRadius)));
  return Math.max(1, Math.ceil(bend!.angle / step - ROUNDING));
}

/** The number of rings that a sweep adds. Consecutive straights are merged, so only the last adds one. */
function ringsOf({ section, sweeps, error, skipped }: Strip, index: number): number {
  if (skipped?.has(index)) return 0;
  if (sweeps[index].bend) return bendStepsOf(sweeps[index], section.reach, error);
  return index + 1 < sweeps.length && !sweeps[index + 1].bend ? 0 : 1;
}

/** A bend tighter than its section folds through itself. The folded triangles lie inside the tube, and are left out. */
const isFolded = ({ reach }: CrossSection, { bend, length }: Sweep): boolean => !!bend && length <= bend.angle * reach;

/** The triangles between two rings of a folded bend, counted from the first ring's first vertex. */
function foldedBand(section: CrossSection, sweep: Sweep): Uint32Array {
  const { count, faces } = section;
  const radius = sweep.length / sweep.bend!.angle;
  const advances = (point: number): boolean => radius - reachToward(section, point, towardOf(sweep)!) > ROUNDING;
  const band: number[] = [];
  for (const point of faces) {
    if (advances(point + 1)) band.push(point, point + 1, count + point + 1);
    if (advances(point)) band.push(point, count + point + 1, count + point);
  }
  return Uint32Array.from(band);
}

export function sizeOfStrip(strip: Strip): MeshSize {
  const { section, sweeps } = strip;
  const size = { vertices: section.count, indices: 0 };
  sweeps.forEach((sweep, index) => {
    const rings = ringsOf(strip, index);
    size.vertices += rings * section.count;
    size.indices += rings * (isFolded(section, sweep) ? foldedBand(section, sweep).length : section.faces.length * 6);
  });
  return size;
}

const [ring, firstRing] = [newRing(), newRing()];

/** A closed loop that is not planar ends with some twist. This is the least roll that closes its seam. */
function closingRoll({ section: { symmetry }, sweeps }: Strip): number {
  ringAt(firstRing, sweeps[0], 0);
  ringAt(ring, sweeps[sweeps.length - 1], 1);
  if (!symmetry || !shareCentre(ring, firstRing)) return 0;
  const roll = rollBetween(ring, firstRing);
  return roll - symmetry * Math.round(roll / symmetry);
}

/** Gives the ring that was just written the weight for sway that a sweep has a fraction of the way along. */
function weighRing(
  { mesh, vertexCount }: MeshWriter,
  { count }: CrossSection,
  { sway }: Sweep,
  fraction: number,
): void {
  if (sway) mesh.sways?.fill(swayAt(sway, fraction), vertexCount - count, vertexCount);
}

const AS_THEY_ARE: UvMap = { uu: 1, uv: 0, u0: 0, vu: 0, vv: 1, v0: 0 };

/** Writes a strip, measured from `origin`. Before `map`, its U is metres along the run, and its V goes 0 to 1 round it. */
export function writeStrip(writer: MeshWriter, strip: Strip, origin: Vec3, map = AS_THEY_ARE): void {
  const { section, sweeps } = strip;
  const first = sweeps[0];
  const rollPerMetre = closingRoll(strip) / (endOf(sweeps[sweeps.length - 1]) - first.distance);
  writeRing(writer, section, ringAt(ring, first, 0), first.distance, origin, map);
  weighRing(writer, section, first, 0);
  for (let index = 0; index < sweeps.length; index++) {
    const sweep = sweeps[index];
    const rings = ringsOf(strip, index);
    const toward = towardOf(sweep);
    const fold = isFolded(section, sweep) && foldedBand(section, sweep);
    for (let step = 1; step <= rings; step++) {
      if (fold) writer.addIndices(fold, writer.vertexCount - section.count);
      else writer.addBand(section.faces, writer.vertexCount - section.count, section.count);
      const distance = sweep.distance + (sweep.length * step) / rings;
      ringAt(ring, sweep, step / rings, toward);
      if (rollPerMetre !== 0) rollRing(ring, rollPerMetre * (distance - first.distance));
      writeRing(writer, section, ring, distance, origin, map);
      weighRing(writer, section, sweep, step / rings);
    }
  }
}
