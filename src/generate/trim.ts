import type { Bounds } from '../math/bounds.js';
import { crossSide, SIDES } from './recursive-division.js';
import { BEAM_DEPTH, PILASTER_DEPTH } from './plan.js';
import { alongOf, boxAt, edgeOf, middles, overlapsAny, sizeOf, type Face, type Space, type Trim } from './space.js';

/** Metres. */
const BAY = 3.5;
const PILASTER_WIDTH = 0.4;
const CORNER_ROOM = 1.2;
const BEAM_WIDTH = 0.26;
const COLUMN = 0.44;
/** Skirting along Z is slightly lower, so that the tops do not z-fight where two boards cross in a corner. */
const SKIRTING = { depth: 0.035, alongX: 0.2, alongZ: 0.195 };

/** The middle of each bay between a space's beams. */
export const baysOf = ({ inner, lengthAxis }: Space): number[] =>
  middles(inner.min[lengthAxis], inner.max[lengthAxis], BAY);

function beamLines(space: Space): number[] {
  const bays = baysOf(space);
  return bays.slice(1).map((bay, index) => (bay + bays[index]) / 2);
}

const trim = ({ min, max }: Bounds, seen: number[]): Trim => ({ min, max, seen });

const beamUnderside = ({ inner }: Space): number => inner.max[1] - BEAM_DEPTH;

function addPilaster(space: Space, face: Face, from: number, to: number, height: number): void {
  const box = boxAt(face, [from, to], [0, height], [0, PILASTER_DEPTH]);
  if (overlapsAny(face.claims.solid, box) || overlapsAny(face.claims.clear, box)) return;
  space.pilasters.push(trim(box, [face.side ^ 1, crossSide(face.side), crossSide(face.side) + 1]));
  face.claims.solid.push(box);
  face.breaks.push([from, to]);
}

/** Piers on the outside corners of rooms, and columns at the corners of open halls. */
export function addCornerPosts(space: Space): void {
  const height = beamUnderside(space);
  for (const face of space.faces) {
    // Of the two that meet at a corner, the one along X wraps round it.
    const wrap = alongOf(face.side) === 0 ? PILASTER_DEPTH : 0;
    if (face.corners[0]) addPilaster(space, face, face.from - wrap, face.from + PILASTER_WIDTH, height);
    if (face.corners[1]) addPilaster(space, face, face.to - PILASTER_WIDTH, face.to + wrap, height);
  }
  if (space.kind !== 'hall') return;
  const { inner, walled, claims } = space;
  for (const side of [0, 1]) {
    for (const end of [2, 3].filter((each) => !walled[each] || !walled[side])) {
      const from = end === 2 ? inner.min[2] : inner.max[2] - COLUMN;
      const column = boxAt({ side, at: edgeOf(inner, side) }, [from, from + COLUMN], [0, height], [0, COLUMN]);
      space.pilasters.push(trim(column, SIDES));
      claims.solid.push(column);
      for (const face of space.faces.filter((each) => each.side === side || each.side === end))
        face.breaks.push([column.min[alongOf(face.side)], column.max[alongOf(face.side)]]);
    }
  }
}

/** A pilaster under each end of each beam, where the wall is free. */
export function addPilasters(space: Space): void {
  if (space.kind === 'courtyard') return;
  const lines = beamLines(space);
  for (const face of space.faces.filter(({ side }) => alongOf(side) === space.lengthAxis)) {
    for (const line of lines) {
      const [from, to] = [line - PILASTER_WIDTH / 2, line + PILASTER_WIDTH / 2];
      if (from > face.from + CORNER_ROOM && to < face.to - CORNER_ROOM)
        addPilaster(space, face, from, to, beamUnderside(space));
    }
  }
}

export function skirtingOf({ faces }: Space): Trim[] {
  return faces.flatMap((face) => {
    const height = alongOf(face.side) === 0 ? SKIRTING.alongX : SKIRTING.alongZ;
    const boards: Trim[] = [];
    let from = face.from;
    for (const [start, end] of [...face.breaks.toSorted((a, b) => a[0] - b[0]), [face.to, face.to]]) {
      if (start > from + 1e-6)
        boards.push(trim(boxAt(face, [from, start], [0, height], [0, SKIRTING.depth]), [face.side ^ 1]));
      from = Math.max(from, end);
    }
    return boards;
  });
}

/** A beam round the ceiling's edge, and others across it. A courtyard has only the first, as a cornice. */
export function beamsOf(space: Space): Trim[] {
  const { inner, kind, lengthAxis } = space;
  const up = [beamUnderside(space), inner.max[1]] as const;
  const width = kind === 'hall' ? COLUMN : PILASTER_DEPTH;
  const ring = SIDES.map((side) => {
    const [along, inset] = [alongOf(side), side < 2 ? width : 0];
    const face = { side, at: edgeOf(inner, side) };
    return trim(boxAt(face, [inner.min[along] + inset, inner.max[along] - inset], up, [0, width]), [side ^ 1]);
  });
  if (kind === 'courtyard') return ring;
  const side = lengthAxis === 0 ? 2 : 0;
  const span = [width, sizeOf(inner, 2 - lengthAxis) - width] as const;
  const across = (line: number): Trim =>
    trim(boxAt({ side, at: edgeOf(inner, side) }, [line - BEAM_WIDTH / 2, line + BEAM_WIDTH / 2], up, span), [
      lengthAxis,
      lengthAxis + 1,
    ]);
  return [...ring, ...beamLines(space).map(across)];
}
