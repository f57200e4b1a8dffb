import { boundsOfPoints } from '../../math/bounds.js';
import { advance, angleBetween, cross, dot, heading, normalize, rotateAbout, add, type Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import { sectionOf, type Section } from '../../project/section.js';
import type { Centreline } from '../centreline.js';

/** Of the largest round pipe's size: the gap that lets neighbouring flanges pass. */
const FLANGE_ROOM = 0.7;
const MIN_GAP = 0.05;

/** The even gap between a bundle's pipes. */
export function gapOf(pipes: Pipe[]): number {
  const rooms = pipes.map((pipe) =>
    Math.max(pipe.clearance + 0.01, sectionOf(pipe).round ? FLANGE_ROOM * pipe.diameter : 0),
  );
  return Math.max(MIN_GAP, ...rooms);
}

/** Metres past the even gap up to which pipes that start in a row keep their own spacing. */
const LOOSEST_ROW = 0.3;
/** Metres up to which such pipes keep their centres level too, and stand on saddles. */
const TALLEST_SADDLE = 0.12;
const IN_A_ROW = 0.001;

/** The pipes' widths side by side, with the even gap: where each centre is, measured from the middle. */
function evenLanes(pipes: Pipe[]): number[] {
  const gap = gapOf(pipes);
  const widths = pipes.map((pipe) => sectionOf(pipe).width);
  let edge = -widths.reduce((total, width) => total + width, gap * (pipes.length - 1)) / 2;
  return widths.map((width) => (edge += width + gap) - gap - width / 2);
}

/** As `evenLanes`, for pipes that start close together in a level row; shifting those would only add small kinks. */
function ownLanes(pipes: Pipe[], starts: Vec3[]): number[] | undefined {
  const { min, max } = boundsOfPoints(starts);
  const axes = [0, 1, 2].filter((axis) => max[axis] - min[axis] > IN_A_ROW);
  if (axes.length !== 1 || axes[0] === 1) return undefined;
  const [axis] = axes;
  const lanes = starts.map((start) => start[axis] - (min[axis] + max[axis]) / 2);
  const order = [...lanes.keys()].sort((a, b) => lanes[a] - lanes[b]);
  const gaps = order
    .slice(1)
    .map(
      (index, i) =>
        lanes[index] - lanes[order[i]] - (sectionOf(pipes[index]).width + sectionOf(pipes[order[i]]).width) / 2,
    );
  return gaps.every((gap) => gap >= gapOf(pipes) - IN_A_ROW && gap <= gapOf(pipes) + LOOSEST_ROW) ? lanes : undefined;
}

/** Where pipes lie across a trunk, by their starts in the trunk's space. */
export class Lanes {
  /** The one flat section that holds them. Its corners leave the innermost pipe room for its own elbows. */
  readonly section: Section;
  private readonly own?: number[];

  constructor(
    private readonly pipes: Pipe[],
    starts: Vec3[],
  ) {
    const sections = pipes.map(sectionOf);
    this.own = ownLanes(pipes, starts);
    const width =
      2 * Math.max(...(this.own ?? evenLanes(pipes)).map((across, i) => Math.abs(across) + sections[i].width / 2));
    const height = Math.max(...sections.map((section) => section.height));
    const bendRadius = Math.max(
      ...sections.map((section) => section.bendRadius + Math.max(width, height) / 2 - section.width / 2),
    );
    this.section = { round: false, width, height, bendRadius, hasSquareCorners: true };
  }

  /** Each pipe's metres across and above the trunk's centreline, given their order across it. Unless they keep a row of their own, undersides line up. */
  offsets(order: number[]): [across: number, above: number][] {
    const { pipes, own, section } = this;
    const even = evenLanes(order.map((index) => pipes[index]));
    const sorted = own?.map((across) => (own[order[0]] > 0 ? -across : across)).sort((a, b) => a - b);
    const keepsOwn = own && order.every((index, i) => Math.abs(Math.abs(own[index]) - Math.abs(sorted![i])) < IN_A_ROW);
    const dips = pipes.map((pipe) => (section.height - sectionOf(pipe).height) / 2);
    const keepsLevel = keepsOwn && Math.max(...dips) <= TALLEST_SADDLE;
    return dips.map((dip, index) => [(keepsOwn ? sorted! : even)[order.indexOf(index)], keepsLevel ? 0 : -dip]);
  }
}

/** The top of the section on each straight. */
export function upsOf({ points, up }: Pick<Centreline, 'points' | 'up'>): Vec3[] {
  const ups = [up];
  for (let i = 1; i + 1 < points.length; i++) {
    const [inward, outward] = [heading(points[i - 1], points[i]), heading(points[i], points[i + 1])];
    ups.push(rotateAbout(ups[i - 1], normalize(cross(inward, outward)), angleBetween(inward, outward)));
  }
  return ups;
}

/** The line that keeps an offset from the trunk. Each corner lies on the trunk's mitre, so lanes nest and never cross. */
export function laneBeside(trunk: Pick<Centreline, 'points' | 'up'>, [across, above]: [number, number]): Vec3[] {
  const { points } = trunk;
  const ups = upsOf(trunk);
  return points.map((point, i) => {
    const straight = Math.max(i - 1, 0);
    const forward = heading(points[straight], points[straight + 1]);
    const offset = advance(advance([0, 0, 0], cross(ups[straight], forward), across), ups[straight], above);
    if (i === 0 || i === points.length - 1) return add(point, offset);
    const mitre = add(forward, heading(point, points[i + 1]));
    return advance(add(point, offset), forward, -dot(offset, mitre) / dot(forward, mitre));
  });
}
