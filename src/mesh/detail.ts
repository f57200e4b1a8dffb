import type { Piece, RigidPiece, SweptPiece } from '../dress/piece.js';
import { isSameSection } from '../look/stations.js';
import { axisLength } from '../look/tile-fit.js';
import type { Matrix } from '../math/matrix.js';
import { clamp } from '../math/scalar.js';
import type { PartMesh } from '../parts/part-mesh.js';
import type { Part, PartModel } from '../parts/part.js';
import { CABLE_SIDES, isRoundProfile, type ProfileName } from '../parts/profiles.js';
import { exactSides, MAX_SIDES, MIN_SIDES, sidesFor } from '../parts/sides.js';
import { TIER_ERRORS, type Tier } from '../project/tiers.js';

/** How finely pieces become triangles. Lengths are in metres. */
export interface Detail {
  /** Chooses each part's model. */
  tier: Tier;
  /** The chord error of parts: how far a straight edge may lie from the true curve. */
  error: number;
  /** The chord error of swept pieces. */
  tubeError: number;
  /** Whether a pipe's `sides` setting holds where the error would allow fewer. */
  keepsSides: boolean;
  /** Parts that are narrower than this are left out, whatever they are. Only distant LODs use it. */
  minWidth: number;
  /** Raises the sides of each round part, so that a view can draw more of them from one mesh. */
  raiseSides?: (sides: number) => number;
}

export const MIN_FIXED_SIDES = 3;
/** A part whose radius is within this fraction of a tube's radius is treated as wrapping that tube. */
const WRAP_TOLERANCE = 0.1;
/** Within this fraction, a tube could poke through a part unless their corners line up. */
const SLEEVE_TOLERANCE = 0.45;
/** The smallest fastener that the medium tier models. The textures stand for smaller ones. */
const MIN_FASTENER_SIZE = 0.03;
/** The error, in diameters, from which a kit's part is drawn in bare outline. */
const DISTANT_ERROR = 0.15;
const ON_AXIS = 1e-4;
/** Metres. A size that lies on a threshold must fall on the same side once it is rounded, as when baked in place. */
const ROUNDING = 1e-5;

export function detailOf(tier: Tier, maxErrorMm: number = TIER_ERRORS[tier]): Detail {
  const error = maxErrorMm / 1000;
  return { tier, error, tubeError: error, keepsSides: tier !== 'low', minWidth: 0 };
}

/** The longest side of a piece's unit cube. */
export const sizeOf = (piece: RigidPiece): number =>
  Math.max(axisLength(piece, 0), axisLength(piece, 1), axisLength(piece, 2));

/** The middle one of its three sides: how wide a rod or a plate looks. */
function widthOf(piece: RigidPiece): number {
  const x = axisLength(piece, 0);
  const y = axisLength(piece, 1);
  return Math.max(Math.min(x, y), Math.min(Math.max(x, y), axisLength(piece, 2)));
}

const leastSides = (tier: Tier): number => (tier === 'low' ? 4 : MIN_SIDES);

/** The sides of a ring that has to meet no other. */
const freeSides = (radius: number, error: number): number => clamp(Math.ceil(exactSides(radius, error)), 3, MAX_SIDES);

/** The low tier draws a tray's rails as plain bars. */
export const profileAt = ({ profile }: SweptPiece, { tier }: Detail): ProfileName =>
  profile === 'rail' && tier === 'low' ? 'duct' : profile;

export function sidesOfSweep({ profile, width, sides = 0 }: SweptPiece, detail: Detail): number {
  const { tier, tubeError, keepsSides } = detail;
  if (profile === 'cable' && tier !== 'high') return Math.min(CABLE_SIDES, freeSides(width / 2, tubeError));
  if (!isRoundProfile(profile)) return 0;
  if (sides >= MIN_FIXED_SIDES && keepsSides) return sides;
  const needed = sidesFor(width / 2, tubeError, leastSides(tier));
  return sides >= MIN_FIXED_SIDES ? Math.min(sides, needed) : needed;
}

/**
 * A tube must not poke through a part that wraps it, so a cap or strap takes the same number of sides. A label may have
 * any roll, so it takes enough sides to clear the tube's corners.
 */
function sidesOfPart(radius: number, isDecal: boolean, tubes: readonly SweptPiece[], detail: Detail): number {
  const { tier, error } = detail;
  let isSleeve = false;
  for (let i = 0; i < tubes.length; i++) {
    const tube = tubes[i];
    if (!isRoundProfile(tube.profile)) continue;
    const standOff = radius - tube.width / 2;
    isSleeve ||= standOff > ROUNDING && standOff < (SLEEVE_TOLERANCE * tube.width) / 2 - ROUNDING;
    if (Math.abs(standOff) > (WRAP_TOLERANCE * tube.width) / 2 + ROUNDING) continue;
    if (!isDecal) return sidesOfSweep(tube, detail);
    if (standOff > 0 && tier === 'high') return sidesFor(radius, Math.min(standOff, error));
  }
  return tier === 'high' || isSleeve || isDecal ? sidesFor(radius, error, leastSides(tier)) : freeSides(radius, error);
}

const alongAxis = (matrix: Matrix, axis: number, x: number, y: number, z: number): number =>
  matrix[axis * 4] * x + matrix[axis * 4 + 1] * y + matrix[axis * 4 + 2] * z;

/** Whether a round part is a band on an unbroken straight, and stands less than `error` proud of it. */
function liesFlushOn(piece: RigidPiece, radius: number, tube: SweptPiece, error: number): boolean {
  if (radius - tube.width / 2 > error + ROUNDING || tube.bend || !isRoundProfile(tube.profile)) return false;
  const { matrix, length } = tube;
  const part = piece.matrix;
  const x = part[12] - matrix[12];
  const y = part[13] - matrix[13];
  const z = part[14] - matrix[14];
  if (Math.abs(alongAxis(matrix, 0, x, y, z)) + Math.abs(alongAxis(matrix, 1, x, y, z)) > ON_AXIS) return false;
  const half = axisLength(piece, 2) / 2;
  const along = alongAxis(matrix, 2, x, y, z);
  const isParallel = Math.abs(alongAxis(matrix, 2, part[8], part[9], part[10])) > 2 * half - ON_AXIS;
  return isParallel && along - half > ON_AXIS && along + half < length - ON_AXIS;
}

/** A pipe's swept pieces: all of them, and one of each section. */
export interface Tubes {
  all: readonly SweptPiece[];
  sections: readonly SweptPiece[];
}

export function indexOfSection(sections: readonly SweptPiece[], piece: SweptPiece): number {
  let index = sections.length - 1;
  while (index >= 0 && !isSameSection(sections[index], piece)) index--;
  return index;
}

export function tubesOf(pieces: readonly Piece[]): Tubes {
  const all = pieces.filter((piece) => 'profile' in piece);
  const sections: SweptPiece[] = [];
  for (const piece of all) if (indexOfSection(sections, piece) < 0) sections.push(piece);
  return { all, sections };
}

function modelOf(piece: RigidPiece, part: Part, radius: number, tubes: Tubes, detail: Detail): PartModel | null {
  const { tier, error, minWidth } = detail;
  const { isFastener, band, distant } = part.definition;
  // A kit's parts are the run itself, so none is left out.
  if (distant) return tier === 'low' && error > DISTANT_ERROR * axisLength(piece, 0) ? distant : part.modelAt(tier);
  if (minWidth > 0 && widthOf(piece) < minWidth) return null;
  if (tier === 'high' || piece.finish.surface === 'glow') return part.modelAt(tier);
  if (isFastener && (tier === 'low' || (radius === 0 && widthOf(piece) < MIN_FASTENER_SIZE - ROUNDING))) return null;
  if (band && tubes.all.some((tube) => liesFlushOn(piece, radius, tube, error))) return tier === 'low' ? null : band;
  return part.modelAt(tier);
}

/** The mesh that draws a piece at some detail, or null if the piece is too small to show there. */
export function meshOfPiece(piece: RigidPiece, part: Part, tubes: Tubes, detail: Detail): PartMesh | null {
  const unitRadius = part.definition.radius;
  const radius = unitRadius ? unitRadius * Math.max(axisLength(piece, 0), axisLength(piece, 1)) : 0;
  const model = modelOf(piece, part, radius, tubes, detail);
  if (!model) return null;
  const sides = radius && sidesOfPart(radius, Boolean(piece.decal), tubes.sections, detail);
  const mesh = part.mesh(detail.raiseSides?.(sides) ?? sides, model);
  return mesh.indices.length ? mesh : null;
}
