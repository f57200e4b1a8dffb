// Decides which meshes are details of another, such as its flanges, bolts or wheel, and which are parts of their own.
import { boundsOfPoints, boundsOfPositions, expand, intersects } from '../math/bounds.js';
import { distance, dot, heading, lerp, normalize, subtract } from '../math/vec3.js';
import { faceNormal, pointAt } from './kit-mesh.js';
import type { Opening } from './openings.js';
import type { PartGroup } from './part-group.js';
import { lengthOf, overlapOf, slabsOf, thicknessOf } from './slabs.js';

/** Meshes touch within this share of the smaller one's length. */
const TOUCH = 0.03;
/** A tube under this share of another's bore is a bolt or a stem, unless it is long. */
const THIN = 0.6;
const LONGEST_DETAIL = 3;
/** A part that is longer than this many of its faces carries details at its ends only; the rest are supports. */
const LONG_PART = 4;
const FLANGE_SWELL = 1.1;

const faceOf = ({ openings }: PartGroup): number => Math.max(0, ...openings.map(({ face }) => face));

const isStraight = (ends: Opening[]): boolean =>
  ends.length === 2 && ends.every(({ at, facing }, i) => dot(facing, heading(ends[1 - i].at, at)) > 0.99);

/** Whether a mesh is a length of pipe, and not a ring or a disc. */
const isBody = (group: PartGroup): boolean =>
  group.hasNamedPorts ??
  group.openings.some((a) => group.openings.some((b) => distance(a.at, b.at) > faceOf(group) / 2));

/** The port of `host` on which `group` sits, as where a kit is shown assembled. */
const portUnder = (group: PartGroup, host: PartGroup): Opening | undefined =>
  host.openings.find((port) =>
    group.openings.some(
      ({ at, facing, face }) =>
        dot(facing, port.facing) < -0.9 && distance(at, port.at) < Math.min(face, port.face) / 4,
    ),
  );

/** Whether a straight tube ends inside another and across it, as the branch of a tee that is not welded to its run. */
function isBranch({ openings }: PartGroup, host: PartGroup): boolean {
  if (!isStraight(openings) || !isStraight(host.openings)) return false;
  return openings.some(
    ({ at, facing, face }) =>
      face < FLANGE_SWELL * faceOf(host) &&
      Math.abs(dot(facing, host.openings[0].facing)) < 0.9 &&
      overlapOf(slabsOf(at), host.slabs) >= 0 &&
      host.openings.every((port) => distance(port.at, at) > 0.6 * face),
  );
}

/** Whether a triangle of the host passes through the bounds of a mesh. The hollow of a bend is within its slabs too. */
function meetsSurface({ shape: own }: PartGroup, { shape }: PartGroup, play: number): boolean {
  const bounds = expand(boundsOfPositions(own.positions), play);
  const [middle, radius] = [lerp(bounds.min, bounds.max, 0.5), distance(bounds.min, bounds.max) / 2];
  for (let first = 0; first < shape.indices.length; first += 3) {
    const corners = [0, 1, 2].map((corner) => pointAt(shape.positions, shape.indices[first + corner]));
    if (!intersects(boundsOfPoints(corners), bounds)) continue;
    if (Math.abs(dot(normalize(faceNormal(shape, first)), subtract(middle, corners[0]))) < radius) return true;
  }
  return false;
}

/** `areKin` says that the file puts the two under a node of their own. */
function isDetailOf(group: PartGroup, host: PartGroup, areKin: boolean): boolean {
  const [size, face] = [lengthOf(group.slabs), faceOf(host)];

  const port = portUnder(group, host);
  const isSolidBar = isStraight(group.openings) && !group.openings.some(({ isHollow }) => isHollow);
  const mayBeDetail = areKin || isSolidBar || !isBody(group);
  if (!isBody(host)) return !port && mayBeDetail && size < (areKin && !isBody(group) ? 1 : 0.5) * lengthOf(host.slabs);
  const isRod = mayBeDetail && faceOf(group) < THIN * face && size < LONGEST_DETAIL * face;
  if (isBody(group)) return !port && (isRod || isBranch(group, host));
  // What sits on a port is a cap or a coupling, unless it is the flange that the port lacks.
  if (port) return group.openings.length > 1 && port.face < FLANGE_SWELL * port.diameter;
  const isAtAnEnd = host.openings.some(({ at }) => overlapOf(slabsOf(at), group.slabs) > -face);
  return areKin || isAtAnEnd || lengthOf(host.slabs) < LONG_PART * face;
}

/**
 * The part that a mesh is a detail of, if any. `kinship` is higher for meshes that are closer in the file's hierarchy,
 * and 0 for those that share nothing.
 */
export function hostOf(
  group: PartGroup,
  others: PartGroup[],
  kinship: (other: PartGroup) => number,
): PartGroup | undefined {
  if (group.hasNamedPorts) return undefined;
  const play = TOUCH * lengthOf(group.slabs);
  const touched = others.filter((other) => {
    if (other === group || overlapOf(group.slabs, other.slabs) < -play) return false;
    const areKin = kinship(other) > 0;
    return isDetailOf(group, other, areKin) && (areKin || meetsSurface(group, other, play));
  });
  const rank = (host: PartGroup): number => 2 * kinship(host) + Number(isBody(host));
  const best = Math.max(...touched.map(rank));
  const depthIn = ({ slabs }: PartGroup): number => overlapOf(group.slabs, slabs);
  const closest = touched.filter((host) => rank(host) === best);
  const widest = Math.max(...closest.map(faceOf));
  const [first, second] = closest
    .filter((host) => faceOf(host) >= THIN * widest)
    .sort((a, b) => depthIn(b) - depthIn(a));
  if (!second) return first;
  // Many kits have all their parts at the origin, where each touches every other.
  const areStacked = overlapOf(first.slabs, second.slabs) > thicknessOf(second.slabs) / 2;
  const isClearlyFirst = depthIn(first) - depthIn(second) > thicknessOf(group.slabs) / 4;
  return isClearlyFirst && !areStacked ? first : undefined;
}
