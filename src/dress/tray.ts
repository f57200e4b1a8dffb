import { frame } from '../math/matrix.js';
import { clamp } from '../math/scalar.js';
import { advance, cross, type Vec3 } from '../math/vec3.js';
import { stationAt } from '../route/spans.js';
import { finishOf } from './palette.js';
import type { Dressing, Finish } from './piece.js';
import { type Run } from './run.js';
import { itemOfSpan, spansLeft, sweep, type Gaps, type Strand } from './tube.js';

const RUNG_SPACING = 0.25;
const SHEATH_COLORS = ['#17181a', '#6d7075', '#c4561b'];
/** Cables from left to right, as a share of the thickest and an index of a colour. Like cables are laid together. */
// prettier-ignore
const CABLES = [[1, 0], [1, 0], [1, 0], [0.62, 2], [0.62, 2], [0.8, 1], [0.5, 1], [0.8, 0], [0.8, 0]];
const END_FACE = 0.001;

export const rungSpacing = ({ size }: Run): number => Math.max(RUNG_SPACING, size / 3);

function cablesOf({ pipe, section }: Pick<Run, 'pipe' | 'section'>, room: number, bed: number): Strand[] {
  const thickest = Math.min(room / 9, (section.height / 2 - bed) * 0.6);
  const laid = pipe.seed % 2 === 1 ? CABLES : [...CABLES].reverse();
  const spare = room - laid.reduce((total, [share]) => total + share * thickest, 0);
  const space = spare / (CABLES.length + 1);
  let edge = -room / 2;
  return laid.map(([share, color], i) => {
    const width = share * thickest;
    const isBundled = i > 0 && laid[i - 1][1] === color;
    const x = edge + (isBundled ? 0.2 : 1.8) * space + width / 2;
    edge = x + width / 2;
    const finish = finishOf('rubber', pipe.wear, SHEATH_COLORS[color]);
    return { profile: 'cable', finish, width, height: width, x, y: bed + width / 2 };
  });
}

/** What a tray's section is made of. Rails and cables are in order of their x. */
export interface Ladder {
  rails: Strand[];
  cables: Strand[];
  rung: { y: number; size: Vec3 };
}

export function ladderOf(run: Pick<Run, 'pipe' | 'section' | 'palette'>): Ladder {
  const { width, height } = run.section;
  const railWidth = Math.min(width / 10, clamp(height / 4, 0.02, 0.08));
  const rungHeight = Math.min(height / 6, railWidth);
  const y = 0.04 * height + (rungHeight - height) / 2;
  const rails = [-1, 1].map((side): Strand => {
    const x = (side * (width - railWidth)) / 2;
    return { profile: 'rail', finish: run.palette.body, width: railWidth, height, x, y: 0 };
  });
  const cables = cablesOf(run, width - 2 * railWidth, y + rungHeight / 2);
  return { rails, cables, rung: { y, size: [width - railWidth, rungHeight, 1.3 * railWidth] } };
}

/** Adds a ladder tray: two rails, their rungs, and the cables that lie on them. */
export function addTray(dressing: Dressing, run: Run, gaps: Gaps): void {
  const spans = spansLeft(run, gaps);
  const { pieces, items } = dressing;
  const { rails, cables, rung } = ladderOf(run);
  const strands = [...rails, ...cables];

  const firstItem = items.length;
  for (const span of spans) items.push(itemOfSpan(run, span));
  for (const strand of strands) spans.forEach((span, i) => pieces.push(sweep(strand, span, firstItem + i)));

  const put = (part: string, finish: Finish, i: number, along: number, [x, y]: number[], size: Vec3): void => {
    const { point, forward, up } = stationAt(spans[i], along);
    const matrix = frame(advance(advance(point, cross(up, forward), x), up, y), forward, up, size);
    pieces.push({ part, matrix, finish, distance: spans[i].distance + along, item: firstItem + i });
  };
  spans.forEach(({ length }, i) => {
    const count = Math.round(length / rungSpacing(run));
    for (let k = 0; k < count; k++)
      put('box', run.palette.body, i, ((k + 0.5) * length) / count, [0, rung.y], rung.size);
  });

  if (run.line.closed || spans.length === 0) return;
  const last = spans.length - 1;
  for (const { profile, finish, x, y, ...size } of strands) {
    const part = profile === 'rail' ? 'box' : 'cylinder';
    put(part, finish, 0, END_FACE / 2, [x, y], [size.width, size.height, END_FACE]);
    put(part, finish, last, spans[last].length - END_FACE / 2, [x, y], [size.width, size.height, END_FACE]);
  }
}
