import type { Piece, SweptPiece } from '../dress/piece.js';
import type { Placement } from '../look/trim-sheet.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { PartMesh } from '../parts/part-mesh.js';
import { isShown, sidesOfPart, sidesOfSweep, type Detail } from './detail.js';
import type { MeshSize } from './flat-mesh.js';
import { crossSectionOf, type CrossSection } from './cross-section.js';
import { isSameRing, newRing, ringAt, type Ring } from './ring.js';
import { sizeOfStrip, type Strip } from './strip.js';

/** A part, or a strip of swept pieces, with one placement on the trim sheet. */
export interface Patch extends MeshSize {
  /** The part's piece, or the strip's first. */
  piece: Piece;
  placement: Placement;
  source: PartMesh | Strip;
}

interface GrowingStrip extends Strip {
  sweeps: SweptPiece[];
  placement: Placement;
  end: Ring;
}

/** A tray's rails and cables are interleaved, so a piece may continue any of this many recent strips. */
const LATEST_STRIPS = 16;
const SAME_DISTANCE = 1e-4;

const isSameSection = (a: SweptPiece, b: SweptPiece): boolean =>
  a.profile === b.profile && a.width === b.width && a.height === b.height && a.sides === b.sides;

const isSamePlacement = (a: Placement, b: Placement): boolean =>
  a.material === b.material && a.uu === b.uu && a.u0 === b.u0 && a.vv === b.vv && a.v0 === b.v0;

/** Cuts a straight into equal lengths of at most `longest`. */
function cutToLength(piece: SweptPiece, longest: number): SweptPiece[] {
  if (piece.bend || piece.length <= longest) return [piece];
  const count = Math.ceil(piece.length / longest);
  const length = piece.length / count;
  return Array.from({ length: count }, (_, cut) => {
    const matrix = [...piece.matrix];
    for (let axis = 0; axis < 3; axis++) matrix[12 + axis] += matrix[8 + axis] * length * cut;
    return { ...piece, matrix, length, distance: piece.distance + length * cut };
  });
}

const start = newRing();

function findStripBefore(
  strips: GrowingStrip[],
  piece: SweptPiece,
  placement: Placement,
  { longestStrip }: Detail,
): GrowingStrip | undefined {
  ringAt(start, piece, 0);
  for (let index = strips.length - 1; index >= Math.max(0, strips.length - LATEST_STRIPS); index--) {
    const strip = strips[index];
    const last = strip.sweeps[strip.sweeps.length - 1];
    if (!isSameRing(strip.end, start) || !isSameSection(last, piece)) continue;
    const follows = Math.abs(last.distance + last.length - piece.distance) < SAME_DISTANCE;
    const fits = piece.distance + piece.length - strip.sweeps[0].distance <= longestStrip;
    return follows && fits && isSamePlacement(strip.placement, placement) ? strip : undefined;
  }
  return undefined;
}

/** Joins a pipe's swept pieces into strips. `sections` has one piece of each size. */
function joinSweeps(
  pieces: readonly Piece[],
  placements: readonly Placement[],
  detail: Detail,
): { strips: GrowingStrip[]; sections: SweptPiece[] } {
  const strips: GrowingStrip[] = [];
  const sections: SweptPiece[] = [];
  const crossSections: CrossSection[] = [];
  const crossSectionFor = (piece: SweptPiece): CrossSection => {
    const known = sections.findIndex((other) => isSameSection(other, piece));
    if (known >= 0) return crossSections[known];
    sections.push(piece);
    crossSections.push(crossSectionOf(piece.profile, piece.width, piece.height, sidesOfSweep(piece, detail)));
    return crossSections[crossSections.length - 1];
  };
  pieces.forEach((whole, index) => {
    if ('part' in whole) return;
    const placement = placements[index];
    for (const piece of cutToLength(whole, detail.longestStrip)) {
      let strip = findStripBefore(strips, piece, placement, detail);
      if (!strip) {
        strip = { section: crossSectionFor(piece), sweeps: [], error: detail.error, placement, end: newRing() };
        strips.push(strip);
      }
      strip.sweeps.push(piece);
      ringAt(strip.end, piece, 1);
    }
  });
  return { strips, sections };
}

/** Plans one pipe's triangles and counts them exactly, without writing any. */
export function patchesOf(
  pieces: readonly Piece[],
  placements: readonly Placement[],
  detail: Detail,
  assets: AssetLibrary,
): Patch[] {
  const { strips, sections } = joinSweeps(pieces, placements, detail);
  const patches = strips.map((strip): Patch => {
    const { vertices, indices } = sizeOfStrip(strip);
    return { piece: strip.sweeps[0], placement: strip.placement, source: strip, vertices, indices };
  });
  pieces.forEach((piece, index) => {
    if (!('part' in piece)) return;
    const part = assets.part(piece.part);
    if (!isShown(piece, part.definition, detail)) return;
    const source = part.mesh(sidesOfPart(piece, part.definition, sections, detail));
    const [vertices, indices] = [source.positions.length / 3, source.indices.length];
    patches.push({ piece, placement: placements[index], source, vertices, indices });
  });
  return patches;
}
