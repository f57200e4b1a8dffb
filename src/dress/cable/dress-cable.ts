import { frame } from '../../math/matrix.js';
import { cross, distance, heading, lerp, normalize, reject } from '../../math/vec3.js';
import { LINK } from '../../parts/chain-link.js';
import type { Pipe } from '../../project/pipe.js';
import { sectionOf, strandsOf } from '../../project/section.js';
import { sizeLabel } from '../../project/size-label.js';
import { flexOf, shapeOf } from '../../project/styles.js';
import type { Centreline } from '../../route/centreline.js';
import { paletteOf } from '../palette.js';
import type { Dressing } from '../piece.js';
import type { PartEstimate } from '../repeats.js';
import type { Run } from '../run.js';
import type { Surroundings } from '../surroundings.js';
import { sweep } from '../tube.js';
import { strandsAlong, tiesOf, type Strand } from './bunch.js';
import { Course } from './course.js';
import { Hardware } from './hardware.js';
import { swayOf, type Sway } from './sway.js';

const PIECES_BETWEEN_TIES = 20;

/** The metres from one link of a chain to the next. */
const linkPitchOf = ({ diameter }: Pipe): number => diameter * (LINK.length - 2 * LINK.wire);

export function estimateCableParts({ pipe, length, spans }: Run): PartEstimate {
  const isChain = flexOf(pipe)!.body === 'links';
  const ties = strandsOf(pipe) > 1 && pipe.tieEvery > 0 ? length / pipe.tieEvery : 0;
  const repeats = Math.round(isChain ? length / linkPitchOf(pipe) : ties * pipe.strands * PIECES_BETWEEN_TIES);
  return { repeats, parts: repeats + spans.length * strandsOf(pipe), densest: isChain ? 'diameter' : 'tieEvery' };
}

function addStock({ items }: Dressing, pipe: Pipe, course: Course, diameter = pipe.diameter): number {
  const { point } = course.at(course.length / 2);
  const size = sizeLabel({ ...pipe, diameter });
  return items.push({ name: shapeOf(pipe).billName, point, length: course.length, size }) - 1;
}

function addStrand(dressing: Dressing, pipe: Pipe, { line, diameter, color }: Strand, sway: Sway): void {
  const course = new Course(line);
  const item = addStock(dressing, pipe, course, diameter);
  const finish = { ...paletteOf(pipe).rubber, color };
  const profile = flexOf(pipe)!.body === 'cord' ? 'cable' : 'round';
  for (const span of course.spans) {
    const piece = sweep({ profile, finish, width: diameter, height: diameter, x: 0, y: 0 }, span, item);
    piece.sway = [sway(span.distance / course.length), sway((span.distance + span.length) / course.length)];
    dressing.pieces.push(piece);
  }
}

function addLinks(dressing: Dressing, pipe: Pipe, course: Course, sway: Sway): void {
  const item = addStock(dressing, pipe, course);
  // A link reaches past its pitch by its wire at each end, which must not sink into the wall.
  const inset = Math.min(LINK.wire * pipe.diameter, course.length / 4);
  const count = Math.max(1, Math.round((course.length - 2 * inset) / linkPitchOf(pipe)));
  const pitch = (course.length - 2 * inset) / count;
  const finish = paletteOf(pipe).body;
  for (let link = 0; link < count; link++) {
    const [from, { up }, to] = [0, 0.5, 1].map((share) => course.at(inset + (link + share) * pitch));
    if (distance(from.point, to.point) < pitch / 4) continue;
    const forward = heading(from.point, to.point);
    const top = normalize(reject(up, forward));
    // Links lie at 45° to either side, as a chain's do under its own weight.
    const roll = normalize(lerp(top, link % 2 === 0 ? cross(top, forward) : cross(forward, top), 0.5));
    const size = pipe.diameter * LINK.length;
    const matrix = frame(lerp(from.point, to.point, 0.5), forward, roll, [
      size,
      size,
      (size * pitch) / linkPitchOf(pipe),
    ]);
    const weight = sway((link + 0.5) / count);
    dressing.pieces.push({ part: 'chain-link', matrix, finish, distance: link * pitch, item, sway: [weight, weight] });
  }
}

/** Places every piece of a cable, a hose or a chain. */
export function dressCable(pipe: Pipe, line: Centreline, surroundings: Surroundings): Dressing {
  const dressing: Dressing = { pieces: [], items: [], solids: [] };
  const course = new Course(line);
  const holds = (line.holds ?? []).map((hold) => ({ hold, at: course.distanceTo(hold.point) }));
  const held = [0, ...holds.map(({ at }) => at), course.length].sort((a, b) => a - b);
  const ties = tiesOf(pipe, held);
  const sway = swayOf(course, sectionOf(pipe).width / 2, held, surroundings);

  if (flexOf(pipe)!.body === 'links') addLinks(dressing, pipe, course, sway);
  else {
    const bound = [...held, ...ties].sort((a, b) => a - b);
    const alone = { line, diameter: pipe.diameter, color: pipe.color };
    const strands = strandsOf(pipe) > 1 ? strandsAlong(pipe, course, bound, surroundings) : [alone];
    for (const strand of strands) addStrand(dressing, pipe, strand, sway);
  }

  const hardware = new Hardware(dressing, pipe, course, surroundings);
  for (const at of ties) {
    hardware.tie(at);
    dressing.pieces.at(-1)!.sway = [sway(at / course.length), sway(at / course.length)];
  }
  for (const { hold, at } of holds) hardware.hold(hold, at);
  if (pipe.plugs && !line.closed)
    for (const side of ['start', 'end'] as const) hardware.end(side, !!line[`${side}Surface`]);
  return dressing;
}
