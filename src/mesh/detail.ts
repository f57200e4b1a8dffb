import type { Piece, RigidPiece, SweptPiece, Trim } from '../dress/piece.js';
import { glows } from '../look/shading-inputs.js';
import { isSameSection } from '../look/stations.js';
import { axisLength } from '../look/tile-fit.js';
import { clamp } from '../math/scalar.js';
import type { PartMesh } from '../parts/part-mesh.js';
import type { Part, PartModel } from '../parts/part.js';
import { CABLE_SIDES, isRoundProfile, TAPERED_RAIL_SIDES, type ProfileName } from '../parts/profiles.js';
import { exactSides, MAX_SIDES, MIN_SIDES, sidesFor } from '../parts/sides.js';
import { TIER_ERRORS, type Tier } from '../project/tiers.js';
import { flushSeatOf, ROUNDING } from './flush.js';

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
/** The error in metres above which built-in parts and profiles are. */
const DISTANT_FROM = 0.017;
/** The smallest nut that the low tier models, in errors. One so large is the end of a valve, and part of its outline. */
const MIN_LOW_FASTENER = 4.5;
/** The low tier leaves out a band that stands less than this many errors proud of its pipe. */
const LOW_FLUSH = 0.65;
/** The share of the low tier's error that a part which shows its rim takes. */
const RIM_ERROR = 0.5;
/** The share of the error that some parts take at the lower tiers, because they are few and their outline shows. */
const TRIM_ERRORS: Partial<Record<Trim, number>> = { socket: 0.33, ferrule: 0.33, mount: 0.2, vents: 0.5 };
/** The same for a cable's plug, which is so small that one share would leave it square at the low tier. */
const PLUG_ERRORS = { low: 0.25, medium: 0.5 };
/** The fewest sides of a hung cable, whose outline would look lumpy with three. */
const HUNG_CABLE_SIDES = 4;
/** The radius, in errors, from which a pipe with four sides would show its corners. */
const ROUND_FROM = 1.6;
/** The same for eight sides. Such a pipe takes twelve, which the other tiers give it anyway. */
const ROUNDER_FROM = 8;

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

/** The sides of a ring that may have to meet another. */
const sharedSides = (radius: number, error: number, tier: Tier): number =>
  sidesFor(radius, error, tier === 'low' && radius < ROUND_FROM * error ? 4 : MIN_SIDES);

/** The sides of a ring that has to meet no other. */
const freeSides = (radius: number, error: number): number => clamp(Math.ceil(exactSides(radius, error)), 3, MAX_SIDES);

/** From a distance, a tray's rails are plain bars. */
export const profileAt = ({ profile }: SweptPiece, { tier, tubeError }: Detail): ProfileName =>
  profile === 'rail' && tier === 'low' && tubeError > DISTANT_FROM ? 'duct' : profile;

export function sidesOfSweep({ profile, width, sides = 0, sway }: SweptPiece, detail: Detail): number {
  const { tier, tubeError, keepsSides } = detail;
  if (profile === 'cable' && tier !== 'high') {
    const least = sway && tubeError <= DISTANT_FROM ? HUNG_CABLE_SIDES : 0;
    return clamp(freeSides(width / 2, tubeError), least, CABLE_SIDES);
  }
  if (!isRoundProfile(profile)) return profile === 'rail' && tier !== 'high' ? TAPERED_RAIL_SIDES : 0;
  if (sides >= MIN_FIXED_SIDES && keepsSides) return sides;
  const least = tier === 'low' && width / 2 >= ROUNDER_FROM * tubeError ? 12 : 0;
  const needed = Math.max(least, sharedSides(width / 2, tubeError, tier));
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
    // A conduit's rings of light lie just proud of its collars, however wide those are.
    isSleeve ||= glows(tube);
    isSleeve ||= standOff > ROUNDING && standOff < (SLEEVE_TOLERANCE * tube.width) / 2 - ROUNDING;
    if (Math.abs(standOff) > (WRAP_TOLERANCE * tube.width) / 2 + ROUNDING) continue;
    if (!isDecal) return sidesOfSweep(tube, detail);
    if (standOff > 0 && tier === 'high') return sidesFor(radius, Math.min(standOff, error));
  }
  return tier === 'high' || isSleeve || isDecal ? sharedSides(radius, error, tier) : freeSides(radius, error);
}

/** A pipe's swept pieces: all of them, those that are straight, and one of each section. */
export interface Tubes {
  all: readonly SweptPiece[];
  straights: readonly SweptPiece[];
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
  return { all, straights: all.filter(({ bend }) => !bend), sections };
}

function lowModelOf(piece: RigidPiece, part: Part, tubes: Tubes, error: number): PartModel | null {
  const { isFastener, band, isOpen, standIn, radius, distant } = part.definition;
  if (isFastener && (radius || widthOf(piece) < MIN_LOW_FASTENER * error)) return null;
  const wrapped = band && piece.trim !== 'ferrule' ? 'round' : piece.part === 'box' && 'duct';
  const seat = wrapped && flushSeatOf(piece, wrapped, tubes.all, LOW_FLUSH * error);
  // A mere strap closes no gap, even where it lies over the end of a straight.
  if (seat && (seat !== 'end' || piece.trim === 'band')) return null;
  if (seat && isOpen) return band!;
  return standIn?.(piece.matrix, error) ?? ((error > DISTANT_FROM && distant) || part.modelAt('low'));
}

function modelOf(piece: RigidPiece, part: Part, tubes: Tubes, detail: Detail): PartModel | null {
  const { tier, error, minWidth } = detail;
  const { isFastener, band, distant, material, radius } = part.definition;
  // A kit's parts are the run itself, so none is left out.
  if (distant && material)
    return tier === 'low' && error > DISTANT_ERROR * axisLength(piece, 0) ? distant : part.modelAt(tier);
  if (minWidth > 0 && widthOf(piece) < minWidth) return null;
  if (tier === 'high' || piece.finish.surface === 'glow') return part.modelAt(tier);
  if (tier === 'low') return lowModelOf(piece, part, tubes, error);
  if (isFastener && !radius && widthOf(piece) < MIN_FASTENER_SIZE - ROUNDING) return null;
  return band && flushSeatOf(piece, 'round', tubes.straights, error) === 'straight' ? band : part.modelAt(tier);
}

/** The share of the error that a part's rings take. */
function errorShareOf({ trim, part, finish }: RigidPiece, { definition }: Part, { tier, error }: Detail): number {
  if (tier === 'high') return 1;
  if (definition.showsRim) return tier === 'low' || part === 'gauge-case' ? RIM_ERROR : 1;
  if (error > DISTANT_FROM) return 1;
  if (trim === 'plug') return PLUG_ERRORS[tier];
  // A ring of light lies between vents, and is as round as they are.
  return (finish.surface === 'glow' ? TRIM_ERRORS.vents : trim && TRIM_ERRORS[trim]) ?? 1;
}

/** The mesh that draws a piece at some detail, or null if the piece is too small to show there. */
export function meshOfPiece(piece: RigidPiece, part: Part, tubes: Tubes, detail: Detail): PartMesh | null {
  const unitRadius = part.definition.radius;
  const radius = unitRadius ? unitRadius * Math.max(axisLength(piece, 0), axisLength(piece, 1)) : 0;
  const model = modelOf(piece, part, tubes, detail);
  if (!model) return null;
  const share = errorShareOf(piece, part, detail);
  const own = share < 1 ? { ...detail, error: share * detail.error } : detail;
  const sides = radius && sidesOfPart(radius, Boolean(piece.decal), tubes.sections, own);
  const mesh = part.mesh(sides, model);
  return mesh.indices.length ? mesh : null;
}
