// The frames that the pipes of a bundle share.
import { clamp } from '../../math/scalar.js';
import { advance, cross, dot, negate, reject, subtract, UP, uprightTo, type Vec3 } from '../../math/vec3.js';
import { addMember, Assembly, type Jig, type Stock } from '../assembly.js';
import type { Connections } from '../connections.js';
import type { Layout } from '../layout.js';
import { DOWN, isRiser, quarterTurns, reachToward, runOf, type Place, type Run } from '../run.js';
import { addLeg, findFooting } from './footing.js';
import { addNut, addStrut } from './single-supports.js';

/** Where one pipe crosses a frame: metres across it and above it, from the first pipe's centreline. */
interface Lane {
  run: Run;
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
}

/** Pipes side by side at about one height, from left to right. */
export interface Row {
  place: Place;
  up: Vec3;
  lanes: Lane[];
}

const PARALLEL = 0.9999;
/** Metres by which undersides may differ and still rest on one bar, the higher on a saddle. */
const TALLEST_SADDLE = 0.12;
/** Metres between neighbours beyond which they have fanned out too far to share a frame. */
const WIDEST_GAP = 0.7;
/** Metres between neighbours that two clips need. */
const NARROWEST_GAP = 0.02;
/** A clip's outside diameter, in pipe diameters. */
const CLIP_SWELL = 1.06;
const THINNEST_STRAP = 0.0025;

const widthOf = (lanes: Lane[]): number => lanes.at(-1)!.x + lanes.at(-1)!.halfWidth - lanes[0].x + lanes[0].halfWidth;
const tallestOf = (lanes: Lane[]): number => 2 * Math.max(...lanes.map(({ halfHeight }) => halfHeight));

/** The side of a frame's steel, which grows with its span and its load. */
const steelSizeOf = (lanes: Lane[]): number =>
  clamp(0.025 + 0.015 * widthOf(lanes) + 0.12 * tallestOf(lanes), 0.03, 0.3);

/** Builds the frames that carry a bundle. They belong to its first pipe. */
export class Rack {
  private readonly others: Run[];

  constructor(
    private readonly layout: Layout,
    siblings: Connections['siblings'],
  ) {
    this.others = siblings.map(({ pipe, line }) => runOf(pipe, line));
  }

  /** The pipes that one frame could carry at a place, if there are two or more. */
  rowAt(place: Place): Row | undefined {
    const { span } = place;
    const ups = isRiser(span) ? quarterTurns(span.forward, span.up) : [uprightTo(span.forward)];
    const rows = ups.map((up) => ({ place, up, lanes: this.lanesAt(place, up) }));
    const [fullest] = rows.sort((a, b) => b.lanes.length - a.lanes.length || unevennessOf(a) - unevennessOf(b));
    return fullest.lanes.length > 1 ? fullest : undefined;
  }

  /** Posts under the row or rods above it; on a riser, arms to the wall behind or before it. */
  onLegs(row: Row, direction: Vec3): Assembly | undefined {
    const { layout } = this;
    const { palette } = layout.run;
    const isHung = direction === UP;
    const name = isHung ? 'bundle trapeze hanger' : direction === DOWN ? 'bundle rack stand' : 'bundle riser bracket';
    const { jig, steel, ends } = this.start(name, row);
    const { assembly, forward } = jig;
    const [left, right] = ends;
    const bar: Stock = { part: 'channel', finish: palette.support, width: steel, height: steel };
    addMember(assembly, bar, advance(left, jig.side, -0.6 * steel), advance(right, jig.side, 0.6 * steel), jig.up);
    const stock: Stock = isHung
      ? { part: 'rod', finish: palette.hardware, width: 0.28 * steel, height: 0.28 * steel }
      : { ...bar, part: 'beam', width: 0.9 * steel, height: 0.9 * steel };
    if (isHung) for (const end of ends) addNut(assembly, stock, advance(end, UP, -0.75 * steel), 1.5 * steel);
    jig.encloseInBox();
    const top = Math.max(...row.lanes.map(({ y, halfHeight }) => y + CLIP_SWELL * halfHeight));
    const least = steel / 2 + (dot(direction, jig.up) > 0 ? top - barTop(row.lanes) : 0);
    const stands = ends.every((from) =>
      addLeg(
        layout,
        assembly,
        { stock, from, direction, up: forward, least },
        findFooting(layout, from, direction, least),
      ),
    );
    return stands ? this.finish(jig, row) : undefined;
  }

  /** An arm under the row, from the wall on one side. */
  onArm(row: Row, direction: Vec3): Assembly | undefined {
    const { layout } = this;
    const { jig, steel, ends } = this.start('bundle wall bracket', row);
    const from = dot(direction, jig.side) > 0 ? ends[0] : ends[1];
    const least = widthOf(row.lanes) + steel;
    const hit = findFooting(layout, from, direction, least);
    const stock: Stock = { part: 'channel', finish: layout.run.palette.support, width: steel, height: steel };
    const arm = { stock, from, direction, up: jig.up, least };
    const stands = hit && addLeg(layout, jig.assembly, arm, hit) && addStrut(layout, jig.assembly, arm, hit, steel);
    return stands ? this.finish(jig, row) : undefined;
  }

  /** Axes at the first pipe, and the points of the bar's middle line just beyond the outer pipes. */
  private start(name: string, { place, up, lanes }: Row): { jig: Jig; steel: number; ends: Vec3[] } {
    const steel = steelSizeOf(lanes);
    const jig = new Assembly(this.layout.run, name, place.span, place.along, steel).jig(up);
    const [first, last] = [lanes[0], lanes.at(-1)!];
    const xs = [
      first.x - CLIP_SWELL * first.halfWidth - 1.2 * steel,
      last.x + CLIP_SWELL * last.halfWidth + 1.2 * steel,
    ];
    return { jig, steel, ends: xs.map((x) => jig.point(x, barTop(lanes) - steel / 2, 0)) };
  }

  private finish(jig: Jig, { lanes }: Row): Assembly {
    const steel = steelSizeOf(lanes);
    for (const lane of lanes)
      addClip(jig.at([lane.x, lane.y, 0]), this.layout.run, lane, lane.y - barTop(lanes), steel);
    jig.encloseInBox();
    const carried = lanes.filter(({ run }) => run !== this.layout.run);
    jig.assembly.holds = carried.map(({ run, x, y }) => ({
      pipe: run.pipe.name,
      point: jig.point(x, y, 0),
      half: 1.5 * steel,
    }));
    return jig.assembly;
  }

  private lanesAt({ span, along }: Place, up: Vec3): Lane[] {
    const origin = advance(span.point, span.forward, along);
    const side = cross(up, span.forward);
    const laneOf = (run: Run, straight: Place['span']): Lane => {
      const offset = reject(subtract(straight.point, origin), span.forward);
      const [halfWidth, halfHeight] = [side, up].map((axis) => reachToward(run.section, straight, axis));
      return { run, x: dot(offset, side), y: dot(offset, up), halfWidth, halfHeight };
    };
    const own = laneOf(this.layout.run, span);
    const crossing = this.others.flatMap((run) =>
      run.straights.flatMap((straight) => {
        const at = dot(subtract(origin, straight.point), straight.forward);
        const crosses = at > run.size / 2 && at < straight.length - run.size / 2;
        return crosses && Math.abs(dot(straight.forward, span.forward)) > PARALLEL ? laneOf(run, straight) : [];
      }),
    );
    const level = crossing.filter((lane) => Math.abs(undersideOf(lane) - undersideOf(own)) < TALLEST_SADDLE);
    const lanes = [own, ...level].sort((a, b) => a.x - b.x);
    const areNeighbours = (i: number): boolean => i > 0 && i < lanes.length && canShare(lanes[i - 1], lanes[i]);
    let [from, to] = [lanes.indexOf(own), lanes.indexOf(own) + 1];
    while (areNeighbours(from)) from--;
    while (areNeighbours(to)) to++;
    return lanes.slice(from, to);
  }
}

const undersideOf = ({ y, halfHeight }: Lane): number => y - halfHeight;

const unevennessOf = ({ lanes }: Row): number =>
  Math.max(...lanes.map(undersideOf)) - Math.min(...lanes.map(undersideOf));

function canShare(left: Lane, right: Lane): boolean {
  const gap = right.x - right.halfWidth - left.x - left.halfWidth;
  return gap > NARROWEST_GAP && gap < WIDEST_GAP;
}

/** Round pipes lie in their clips, a little above the bar. */
const barTop = (lanes: Lane[]): number =>
  Math.min(...lanes.map(({ y, halfHeight, run }) => y - halfHeight * (run.section.round ? CLIP_SWELL : 1)));

/** A strap over a round pipe, or a cleat each side of a tray or duct, bolted to the bar that lies `depth` below. */
function addClip(jig: Jig, { palette }: Run, { run, halfWidth, halfHeight }: Lane, depth: number, steel: number): void {
  const { round } = run.section;
  const length = Math.min(0.7 * steel, 1.6 * halfWidth);
  const thickness = round ? Math.max((CLIP_SWELL - 1) * halfWidth, THINNEST_STRAP) : steel / 12;
  const foot = Math.min(0.35 * steel, 0.02);
  const [outside, sole] = [halfWidth + thickness, foot / 5];
  if (round) jig.stack('cylinder', palette.hardware, 2 * outside, -length / 2, length / 2);
  if (depth - halfHeight > thickness / 2) {
    jig.put(
      'box',
      palette.support,
      [0, -(depth + 0.9 * halfHeight) / 2, 0],
      [round ? halfWidth / 2 : 2 * halfWidth, depth - 0.9 * halfHeight, 0.9 * length],
    );
  }
  for (const side of [-1, 1]) {
    jig.put(
      'box',
      palette.hardware,
      [side * (outside - thickness / 2), -depth / 2, 0],
      [thickness, depth, 0.98 * length],
    );
    const base = jig.at([side * (outside + foot / 2), -depth, 0], jig.up, jig.forward);
    base.put('box', palette.hardware, [0, 0, sole / 2], [foot, 0.98 * length, sole]);
    base.stack('nut', palette.hardware, 0.8 * foot, sole, sole + 0.45 * foot);
  }
}

/** The ways from a riser's row to a wall behind or before it. */
export const wallsBehind = ({ up }: Row): Vec3[] => (Math.abs(up[1]) < 0.3 ? [negate(up), up] : []);
