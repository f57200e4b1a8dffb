import { advance, angleBetween, cross, distance, dot, heading, negate, normalize, reject } from '../../math/vec3.js';
import { scale, subtract, type Vec3 } from '../../math/vec3.js';
import { isLadder } from '../../project/styles.js';
import { spansOf, type Span } from '../../route/spans.js';
import { ladderOf, rungSpacing } from '../tray.js';
import { reachWithin, type Limb, type Workpiece } from './workpiece.js';

/** The radius of a rail where it turns into a branch, in widths of the tray. */
const CORNER = 0.3;
/** Trays whose tops lean apart by more than about 15° share no plane. */
const SAME_PLANE = 0.96;

/** Where a rail or cable comes into the fitting. */
interface Entry {
  point: Vec3;
  inward: Vec3;
}

/** The way from one entry to another: round the corner where their lines cross, or else straight. */
function spansBetween(from: Entry, to: Entry, up: Vec3, longestCorner: number): Span[] {
  const between = subtract(to.point, from.point);
  const turn = dot(cross(from.inward, to.inward), up);
  const [first, second] = [to.inward, from.inward].map((other) => dot(cross(between, other), up) / turn);
  const gap = distance(from.point, to.point);
  if (gap < 1e-6) return [];
  const hasCorner = Math.abs(turn) > 0.05 && Math.min(first, second) > gap / 100 && Math.max(first, second) < 4 * gap;
  const points = hasCorner ? [from.point, advance(from.point, from.inward, first), to.point] : [from.point, to.point];
  const reach = Math.min(first, distance(points[1], to.point), longestCorner);
  const radii = hasCorner ? [0, reach / Math.tan(angleBetween(from.inward, negate(to.inward)) / 2), 0] : [0, 0];
  return spansOf({ points, radii, closed: false, up: normalize(reject(up, heading(points[0], points[1]))) });
}

export const liesInOnePlane = ({ limbs }: Workpiece): boolean =>
  limbs.every(({ pipe, up }) => isLadder(pipe) && dot(up, limbs[0].up) > SAME_PLANE);

/** A ladder fitting: the rails open and turn into each arm, and the branches' cables turn to join those of the run. */
export function makeTrayHub(work: Workpiece): void {
  const { limbs } = work;
  const [lead] = limbs;
  const { up, outward } = lead;
  const far = limbs
    .slice(1)
    .reduce((best, limb) => (dot(limb.outward, outward) < dot(best.outward, outward) ? limb : best));
  const reaches = new Map(
    limbs.map((limb) => [limb, reachWithin(limb, work.crotchOf(limb) + CORNER * lead.run.size + limb.mouth.half)]),
  );
  const sideOf = (limb: Limb): Vec3 => cross(limb.up, limb.outward);
  const entryOf = (limb: Limb, x: number, y = 0): Entry => ({
    point: advance(advance(advance(work.point, limb.outward, reaches.get(limb)!), sideOf(limb), x), limb.up, y),
    inward: negate(limb.outward),
  });
  const ladder = ladderOf(lead.run);
  const corner = CORNER * lead.run.size;
  work.list(limbs.length > 2 ? `tray ${work.shapeName}` : work.findRun() ? 'tray reducer' : 'tray corner');

  const bearing = (limb: Limb): number => Math.atan2(dot(limb.outward, sideOf(lead)), dot(limb.outward, outward));
  const round = limbs.toSorted((a, b) => bearing(a) - bearing(b));
  round.forEach((limb, i) => {
    const next = round[(i + 1) % round.length];
    const [from, to] = [entryOf(limb, ladderOf(limb.run).rails[1].x), entryOf(next, ladderOf(next.run).rails[0].x)];
    work.sweep({ ...ladder.rails[0], x: 0 }, spansBetween(from, to, up, corner));
  });

  // A strand's x counts across the pipe's own run, which may point either way along its limb.
  const farCables = ladderOf(far.run).cables.map(({ x }) => x * far.way);
  const leadCables = ladder.cables.toSorted((a, b) => (a.x - b.x) * lead.way);
  farCables.sort((a, b) => b - a);
  leadCables.forEach((cable, i) => {
    const [from, to] = [entryOf(lead, cable.x * lead.way, cable.y), entryOf(far, farCables[i], cable.y)];
    work.sweep({ ...cable, x: 0, y: 0 }, spansBetween(from, to, up, Infinity));
  });

  for (const limb of limbs) {
    const { cables, rung } = ladderOf(limb.run);
    const reach = reaches.get(limb)!;
    const isBranch = limb !== lead && limb !== far;
    for (const cable of isBranch ? cables : []) {
      const across = scale(sideOf(limb), cable.x * limb.way);
      const main = dot(across, lead.outward) > dot(across, far.outward) ? lead : far;
      const toward = Math.sign(dot(sideOf(main), limb.outward)) * main.way;
      const nearest = ladderOf(main.run).cables.at(toward > 0 ? -1 : 0)!;
      const [from, to] = [entryOf(limb, cable.x * limb.way, cable.y), entryOf(main, nearest.x * main.way, nearest.y)];
      work.sweep({ ...cable, x: 0, y: 0 }, spansBetween(from, to, up, corner).slice(0, 2));
    }
    // A branch's first rung lies where the rail was, and carries the ends of the run's.
    const first = isBranch ? Math.min(reach, work.crotchOf(limb) - ladder.rails[0].width / 2) : 0;
    const count = Math.max(1, Math.round((reach - first) / rungSpacing(limb.run)));
    work.draw(limb, 0, (jig) => {
      const [width, height, length] = rung.size;
      for (let i = 0; i < count; i++) {
        const z = first + ((i + (isBranch ? 0 : 0.5)) * (reach - first)) / count;
        const opening = isBranch && i === 0 ? Math.min(2 * corner, lead.room, far.room) : 0;
        jig.put('box', limb.run.palette.body, [0, rung.y, z], [width + opening, height * (isBranch ? 0.9 : 1), length]);
      }
      jig.encloseInBox();
    });
    const { width, height } = limb.run.section;
    const to = advance(work.point, limb.outward, reach);
    if (reach > 0)
      work.fitting.solids.push({ kind: 'box', from: work.point, to, up: limb.up, width: width + 2 * corner, height });
    work.close(limb, reach);
  }
}
