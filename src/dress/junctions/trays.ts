import { advance, angleBetween, cross, distance, dot, heading, negate, normalize, reject } from '../../math/vec3.js';
import { scale, subtract, type Vec3 } from '../../math/vec3.js';
import { isLadder } from '../../project/styles.js';
import { spanSolids } from '../../route/run-solids.js';
import { spansOf, type Span } from '../../route/spans.js';
import { ladderOf, rungSpacing } from '../tray.js';
import { reachWithin, type Port, type FittingBuilder } from './fitting-builder.js';

/** The radius of a rail where it turns into a branch, in widths of the tray. */
const CORNER = 0.3;
const TIGHT_CORNER = 0.02;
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

export const liesInOnePlane = ({ ports }: FittingBuilder): boolean =>
  ports.every(({ pipe, up }) => isLadder(pipe) && dot(up, ports[0].up) > SAME_PLANE);

/** A ladder fitting: the rails open and turn into each arm, and the branches' cables turn to join those of the run. */
export function makeTrayHub(builder: FittingBuilder): void {
  const { ports } = builder;
  const [lead] = ports;
  const { up, outward } = lead;
  const far = ports
    .slice(1)
    .reduce((best, port) => (dot(port.outward, outward) < dot(best.outward, outward) ? port : best));
  const corner = (builder.isCompact ? TIGHT_CORNER : CORNER) * lead.run.size;
  const reaches = new Map(
    ports.map((port) => [port, reachWithin(port, builder.crotchOf(port) + corner + port.mouth.half)]),
  );
  const sideOf = (port: Port): Vec3 => cross(port.up, port.outward);
  const entryOf = (port: Port, x: number, y = 0): Entry => ({
    point: advance(advance(advance(builder.point, port.outward, reaches.get(port)!), sideOf(port), x), port.up, y),
    inward: negate(port.outward),
  });
  const ladder = ladderOf(lead.run);
  builder.list(ports.length > 2 ? `tray ${builder.shapeName}` : builder.findRun() ? 'tray reducer' : 'tray corner');

  const bearing = (port: Port): number => Math.atan2(dot(port.outward, sideOf(lead)), dot(port.outward, outward));
  const round = ports.toSorted((a, b) => bearing(a) - bearing(b));
  round.forEach((port, i) => {
    const next = round[(i + 1) % round.length];
    const [from, to] = [entryOf(port, ladderOf(port.run).rails[1].x), entryOf(next, ladderOf(next.run).rails[0].x)];
    const [rail, spans] = [ladder.rails[0], spansBetween(from, to, up, corner)];
    builder.sweep({ ...rail, x: 0 }, spans);
    const section = { round: false, width: rail.width, height: rail.height, bendRadius: corner };
    builder.fitting.solids.push(...spans.flatMap((span) => spanSolids(span, section)));
  });

  // A strand's x counts across the pipe's own run, which may point either way along its port.
  const farCables = ladderOf(far.run).cables.map(({ x }) => x * far.way);
  const leadCables = ladder.cables.toSorted((a, b) => (a.x - b.x) * lead.way);
  farCables.sort((a, b) => b - a);
  leadCables.forEach((cable, i) => {
    const [from, to] = [entryOf(lead, cable.x * lead.way, cable.y), entryOf(far, farCables[i], cable.y)];
    builder.sweep({ ...cable, x: 0, y: 0 }, spansBetween(from, to, up, Infinity));
  });

  for (const port of ports) {
    const { cables, rung } = ladderOf(port.run);
    const reach = reaches.get(port)!;
    const isBranch = port !== lead && port !== far;
    for (const cable of isBranch ? cables : []) {
      const across = scale(sideOf(port), cable.x * port.way);
      const main = dot(across, lead.outward) > dot(across, far.outward) ? lead : far;
      const toward = Math.sign(dot(sideOf(main), port.outward)) * main.way;
      const nearest = ladderOf(main.run).cables.at(toward > 0 ? -1 : 0)!;
      const [from, to] = [entryOf(port, cable.x * port.way, cable.y), entryOf(main, nearest.x * main.way, nearest.y)];
      builder.sweep({ ...cable, x: 0, y: 0 }, spansBetween(from, to, up, corner).slice(0, 2));
    }
    // A branch's first rung lies where the rail was, and carries the ends of the run's.
    const first = isBranch ? Math.min(reach, builder.crotchOf(port) - ladder.rails[0].width / 2) : 0;
    const count = Math.max(1, Math.round((reach - first) / rungSpacing(port.run)));
    builder.draw(port, 0, (jig) => {
      const [width, height, length] = rung.size;
      for (let i = 0; i < count; i++) {
        const z = first + ((i + (isBranch ? 0 : 0.5)) * (reach - first)) / count;
        const opening = isBranch && i === 0 ? Math.min(2 * corner, lead.room, far.room) : 0;
        jig.put('box', port.run.palette.body, [0, rung.y, z], [width + opening, height * (isBranch ? 0.9 : 1), length]);
      }
      jig.encloseInBox();
    });
    const { width, height } = port.run.section;
    const to = advance(builder.point, port.outward, reach);
    if (reach > 0)
      builder.fitting.solids.push({
        kind: 'box',
        from: builder.point,
        to,
        up: port.up,
        width,
        height,
      });
    builder.close(port, reach);
  }
}
