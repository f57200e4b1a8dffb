import { frame } from '../math/matrix.js';
import { advance, cross, dot, type Vec3 } from '../math/vec3.js';
import type { ProfileName } from '../parts/profiles.js';
import { stationAt, type Span } from '../route/spans.js';
import type { Dressing, Finish, Item, SweptPiece } from './piece.js';
import type { Interval } from './reservations.js';
import { runSpanOf, type Run, type RunSpan } from './run.js';

/** A profile that follows the run, `x` and `y` from its centreline. */
export interface Strand {
  profile: ProfileName;
  finish: Finish;
  width: number;
  height: number;
  x: number;
  y: number;
}

const SHORTEST_TUBE = 1e-4;
const ELBOW_ANGLES = [45, 90];
/** A bend within this many degrees of a standard elbow is listed as one, as on a sloped run. */
const ELBOW_PLAY = 2;

export function sweep({ profile, finish, width, height, x, y }: Strand, span: Span, item: number): SweptPiece {
  const { forward, up, distance, length, bend } = span;
  const side = cross(up, forward);
  const matrix = frame(advance(advance(span.point, side, x), up, y), forward, up);
  const piece: SweptPiece = { profile, matrix, finish, distance, width, height, length, item };
  if (bend) {
    const [across, above] = [dot(bend.inward, side), dot(bend.inward, up)];
    piece.bend = { angle: bend.angle, toward: Math.atan2(above, across) };
    piece.length = Math.max(SHORTEST_TUBE, length - bend.angle * (x * across + y * above));
  }
  return piece;
}

/** Corners and elbows are bought ready-made. Any other bend is made from the pipe, so it has a length. */
function bendItem({ pipe, section }: Run, { angle, radius }: NonNullable<Span['bend']>, point: Vec3): Item {
  const degrees = (angle * 180) / Math.PI;
  const standard = ELBOW_ANGLES.find((elbow) => Math.abs(elbow - degrees) <= ELBOW_PLAY);
  if (!section.round) return { name: `${standard ?? Math.round(degrees)}° ${pipe.style} corner`, point };
  if (standard && pipe.elbowType !== 'bent' && radius > 0.99 * section.bendRadius)
    return { name: `${standard}° ${pipe.elbowType} elbow`, point };
  return { name: `${Math.round(degrees)}° bend`, point, length: angle * radius };
}

export function itemOfSpan(run: Run, span: Span): Item {
  const { point } = stationAt(span, span.length / 2);
  if (span.bend) return bendItem(run, span.bend, point);
  return { name: run.shape.billName, point, length: span.length };
}

function partOf(span: RunSpan, from: number, to: number): RunSpan {
  const part = runSpanOf(span, span.index);
  part.point = advance(span.point, span.forward, from);
  part.distance += from;
  part.length = to - from;
  return part;
}

export type Gaps = Map<RunSpan, Interval[]>;

/** What is left of a run between the gaps that valves and end fittings leave in its straights. */
export function spansLeft({ spans }: Run, gaps: Gaps): Span[] {
  const left: Span[] = [];
  for (const span of spans) {
    const own = gaps.get(span);
    if (!own) {
      left.push(span);
      continue;
    }
    let from = 0;
    for (const gap of own.sort((a, b) => a[0] - b[0])) {
      if (gap[0] - from > SHORTEST_TUBE) left.push(partOf(span, from, gap[0]));
      from = gap[1];
    }
    if (span.length - from > SHORTEST_TUBE) left.push(partOf(span, from, span.length));
  }
  return left;
}

/** Adds a pipe's or duct's run. Under a jacket, only the jacket is drawn. */
export function addTube(dressing: Dressing, run: Run, finish: Finish, gaps: Gaps): void {
  const { round, width, height } = run.section;
  const strand: Strand = { profile: round ? 'round' : 'duct', finish, width, height, x: 0, y: 0 };
  for (const span of spansLeft(run, gaps)) {
    const item = itemOfSpan(run, span);
    const piece = sweep(strand, span, dressing.items.push(item) - 1);
    if (round && run.pipe.sides >= 3) piece.sides = run.pipe.sides;
    dressing.pieces.push(piece);
    if (run.jacketed) dressing.items.push({ name: 'insulation', point: item.point, length: span.length });
  }
}
