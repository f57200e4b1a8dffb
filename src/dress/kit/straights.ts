import type { KitPart } from '../../kit/kit.js';
import { frame } from '../../math/matrix.js';
import { advance } from '../../math/vec3.js';
import type { KitForm } from '../../parts/kit-parts.js';
import type { Span } from '../../route/spans.js';
import type { RigidPiece } from '../piece.js';
import type { Interval } from '../reservations.js';
import type { Run } from '../run.js';
import type { KitItem } from './bends.js';
import { flangeLength, kitPartsFor, kitPieces } from './kit-pieces.js';

/** A length of straight to fill, and what is round it. Distances are in metres along the run. */
export interface Stretch {
  span: Span;
  /** Whether a port waits at each end. If not, the pipe runs on plain into what is there. */
  ends: [boolean, boolean];
  /** Where clamps, labels and the like leave no room for a flange, in order. */
  blocked: Interval[];
  random: (topic: string) => number;
}

/** The least share of its own length to which the last straight is shortened. */
const SHORTEST_SHARE = 0.6;
/** A very thin pipe on a very long run stretches its straights, so as to have no more than about this many. */
const MAX_TILES = 5000;
const MAX_REPEATS = 4;
/** A straight within about this share of what is left takes all of it, which saves a joint. */
const NEAR_ENOUGH = 0.25;

/** A straight at any length. Only its plain middle changes, and it is cut or repeated first so that textures keep their scale. */
function piecesOf(run: Run, part: KitPart, span: Span, [start, end]: Interval, ends: boolean[]): RigidPiece[] {
  const { size } = run;
  const [from, to] = part.plain!;
  const place = (form: KitForm, at: number, stretch = 1): RigidPiece[] => {
    const matrix = frame(advance(span.point, span.forward, at), span.forward, span.up, [size, size, size * stretch]);
    return kitPieces(run, part, form, matrix, span.distance + at);
  };
  if (ends[0] && ends[1] && Math.abs(end - start - part.length * size) < 1e-6 * size) return place([], start);
  const least = 0.01 * size;
  const head = ends[0] && from * size + least < end - start ? from * size : 0;
  const tail = ends[1] && head + (part.length - to) * size + least < end - start ? (part.length - to) * size : 0;
  const middle = end - start - head - tail;
  const ratio = middle / ((to - from) * size);
  const repeats = Math.min(MAX_REPEATS, Math.max(1, Math.round(ratio)));
  const share = 2 ** Math.max(-4, Math.min(0, Math.round(Math.log2(ratio))));
  const middles = Array.from({ length: repeats }, (_, i) =>
    place([from, from + share * (to - from)], start + head + (middle * i) / repeats, ratio / repeats / share),
  );
  return [
    head > 0 ? place([0, from], start) : [],
    ...middles,
    tail > 0 ? place([to, part.length], end - tail) : [],
  ].flat();
}

/** Fills a stretch with the kit's straights, end to end. */
export function tileStretch(run: Run, { span, ends, blocked, random }: Stretch): KitItem[] {
  const straights = kitPartsFor(run, 'straight');
  const lengthOf = ({ length }: KitPart): number => Math.max(length * run.size, run.length / MAX_TILES);
  const shortest = SHORTEST_SHARE * Math.min(...straights.map(lengthOf));
  const flange = flangeLength(run);
  const hasFlanges = straights.some(({ girth, ports }) => girth > 0.51 * Math.hypot(1, ports[0].height ?? 0));
  const obstacles = hasFlanges ? blocked.map((at) => at.map((end) => end - span.distance)) : [];
  const isClear = (from: number, to: number): boolean => obstacles.every(([low, high]) => high <= from || low >= to);
  const pastObstacles = (joint: number): number =>
    obstacles.reduce((at, [low, high]) => (at + flange > low && at - flange < high ? high + flange : at), joint);
  const misfit = (part: KitPart, length: number): number => Math.abs(Math.log(length / lengthOf(part)));

  const tiles: KitItem[] = [];
  for (let start = 0; start < span.length;) {
    const left = span.length - start;
    // Longer straights are likelier, as a fitter would use few joints.
    const lots = straights
      .filter((part) => lengthOf(part) + shortest <= left)
      .map((part) => ({ part, lot: random(`${tiles.length} ${part.name}`) ** (1 / part.length ** 2) }));
    const fitsWhole = straights.some((part) => misfit(part, left) < NEAR_ENOUGH);
    const drawn = fitsWhole ? undefined : lots.sort((a, b) => b.lot - a.lot).at(0)?.part;
    const joint = drawn ? pastObstacles(start + lengthOf(drawn)) : Infinity;
    const isLast = joint > span.length - Math.min(shortest, 2.5 * flange) + 1e-9;
    const end = isLast ? span.length : joint;
    const part = isLast ? straights.reduce((a, b) => (misfit(b, left) < misfit(a, left) ? b : a)) : drawn!;
    const flanged = [start > 0 || (ends[0] && isClear(0, flange)), !isLast || (ends[1] && isClear(end - flange, end))];
    const item = { name: part.name, point: advance(span.point, span.forward, (start + end) / 2), length: end - start };
    tiles.push({ item, pieces: piecesOf(run, part, span, [start, end], flanged) });
    start = end;
  }
  return tiles;
}
