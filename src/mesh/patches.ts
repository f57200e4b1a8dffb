import type { Piece, SweptPiece } from '../dress/piece.js';
import { cutSweep, sliceOf } from '../look/cut-sweep.js';
import { isSameSection } from '../look/stations.js';
import type { Placement } from '../look/trim-sheet.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { PartMesh } from '../parts/part-mesh.js';
import { skippedRings } from './cable-rings.js';
import { crossSectionOf, type CrossSection } from './cross-section.js';
import { indexOfSection, meshOfPiece, profileAt, sidesOfSweep, tubesOf, type Detail, type Tubes } from './detail.js';
import type { MeshSize } from './flat-mesh.js';
import { isSameRing, newRing, ringAt, type Ring } from './ring.js';
import { sizeOfStrip, type Strip } from './strip.js';

/** The pieces of one pipe, or of the part of it that lies in one chunk, with their places on the trim sheets. */
export interface Segment {
  pieces: readonly Piece[];
  placements: readonly Placement[];
  /** The pieces of the whole pipe, where the segment is only a part of it. */
  whole?: readonly Piece[];
  /** Strips are cut at this many metres, so that they fit across a lightmap. */
  maxStripLength?: number;
  /** Strips are also cut so that they span no more U than this, which limits the precision that their UVs need. */
  maxUSpan?: number;
}

/** A part, or a strip of swept pieces, with one placement on the trim sheet. */
export interface Patch extends MeshSize {
  /** The part's piece, or the strip's first. */
  piece: Piece;
  placement: Placement;
  source: PartMesh | Strip;
}

interface JoinedSweeps {
  sweeps: SweptPiece[];
  placement: Placement;
  end: Ring;
}

/** A tray's rails and cables are interleaved, so a piece may continue any of this many recent strips. */
const LATEST_STRIPS = 16;
const SAME_DISTANCE = 1e-4;
/** The share of the error by which a hose's rings are spaced. It is thick enough for each corner to show. */
const HOSE_ERROR = 0.4;

const isSamePlacement = (a: Placement, b: Placement): boolean =>
  a === b || (a.material === b.material && a.uu === b.uu && a.u0 === b.u0 && a.vv === b.vv && a.v0 === b.v0);

/** Cuts a straight into equal lengths of at most `longest`. */
function cutToLength(piece: SweptPiece, longest: number): SweptPiece[] {
  const count = Math.ceil(piece.length / longest);
  const length = piece.length / count;
  return Array.from({ length: count }, (_, cut) => sliceOf(piece, length * cut, length * (cut + 1)));
}

const start = newRing();

function findStripBefore(
  strips: JoinedSweeps[],
  piece: SweptPiece,
  placement: Placement,
  longestStrip: number,
): JoinedSweeps | undefined {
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

/** Joins a segment's swept pieces into strips. With `cuts`, a strip ends wherever its stretch on the sheet does. */
function joinSweeps(segment: Segment, cuts: boolean): JoinedSweeps[] {
  const { pieces, placements, maxStripLength = Infinity, maxUSpan = Infinity } = segment;
  const strips: JoinedSweeps[] = [];
  function append(piece: SweptPiece, placement: Placement, longest: number): void {
    let strip = findStripBefore(strips, piece, placement, longest);
    if (!strip) strips.push((strip = { sweeps: [], placement, end: newRing() }));
    strip.sweeps.push(piece);
    ringAt(strip.end, piece, 1);
  }
  function add(piece: SweptPiece, placement: Placement): void {
    const longest = Math.min(maxStripLength, maxUSpan / Math.abs(placement.uu));
    if (piece.bend || piece.length <= longest) append(piece, placement, longest);
    else for (const cut of cutToLength(piece, longest)) append(cut, placement, longest);
  }
  pieces.forEach((piece, index) => {
    if ('part' in piece) return;
    const { stretches } = placements[index];
    if (cuts && stretches) for (const cut of cutSweep(piece, stretches)) add(...cut);
    else add(piece, placements[index]);
  });
  return strips;
}

/** Moves U by whole repeats of the sheet, which changes nothing on screen, so that it is near 0 at `u`. */
function centred(placement: Placement, u: number): Placement {
  const repeats = Math.round(placement.uu * u + placement.u0);
  return repeats === 0 ? placement : { ...placement, u0: placement.u0 - repeats };
}

/** Plans the triangles of segments and counts them exactly, without writing any. It keeps what segments share. */
export class PatchPlanner {
  private readonly crossSections = new Map<string, CrossSection>();
  private readonly joined = new WeakMap<Segment, { cut?: JoinedSweeps[]; uncut?: JoinedSweeps[]; tubes: Tubes }>();

  constructor(private readonly assets: AssetLibrary) {}

  patchesOf(segment: Segment, detail: Detail): Patch[] {
    const { strips, tubes } = this.join(segment, detail.tier !== 'low');
    const sections = tubes.sections.map((piece) => this.crossSectionFor(piece, detail));
    const patches = strips.map(({ sweeps, placement }): Patch => {
      const first = sweeps[0];
      const last = sweeps[sweeps.length - 1];
      const section = sections[indexOfSection(tubes.sections, first)];
      const sagError = first.profile === 'round' ? HOSE_ERROR * detail.tubeError : detail.tubeError;
      const skipped = first.sway && skippedRings(sweeps, section.reach, sagError);
      const source = { section, sweeps, error: detail.tubeError, skipped };
      const { vertices, indices } = sizeOfStrip(source);
      const middle = (first.distance + last.distance + last.length) / 2;
      return { piece: first, placement: centred(placement, middle), source, vertices, indices };
    });
    segment.pieces.forEach((piece, index) => {
      const source = 'part' in piece && meshOfPiece(piece, this.assets.part(piece.part), tubes, detail);
      if (!source) return;
      // A glowing part's U is its distance along the run. Any other lies within the sheet already.
      const own = segment.placements[index];
      const placement = piece.finish.surface === 'glow' ? centred(own, 0) : own;
      patches.push({ piece, placement, source, vertices: source.positions.length / 3, indices: source.indices.length });
    });
    return patches;
  }

  private join(segment: Segment, cuts: boolean): { strips: JoinedSweeps[]; tubes: Tubes } {
    if (!this.joined.has(segment)) this.joined.set(segment, { tubes: tubesOf(segment.whole ?? segment.pieces) });
    const known = this.joined.get(segment)!;
    return { strips: (known[cuts ? 'cut' : 'uncut'] ??= joinSweeps(segment, cuts)), tubes: known.tubes };
  }

  private crossSectionFor(piece: SweptPiece, detail: Detail): CrossSection {
    const { width, height } = piece;
    const profile = profileAt(piece, detail);
    const sides = sidesOfSweep(piece, detail);
    const key = `${profile} ${width} ${height} ${sides}`;
    if (!this.crossSections.has(key)) this.crossSections.set(key, crossSectionOf(profile, width, height, sides));
    return this.crossSections.get(key)!;
  }
}
