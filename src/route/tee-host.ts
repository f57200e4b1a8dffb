import { boundsOfPoints, containsAround, type Bounds } from '../math/bounds.js';
import { isEqual } from '../math/equal.js';
import { distance, dot, heading, steady, subtract, type Vec3 } from '../math/vec3.js';
import type { Pipe } from '../project/pipe.js';
import { sectionOf, type Section } from '../project/section.js';
import { isLadder } from '../project/styles.js';
import type { Centreline } from './centreline.js';
import { liesOn, ON_THE_LINE } from './meeting.js';
import { pointAt, spansOfRoute, type Span } from './spans.js';
import type { TeeStretch } from './tee-room.js';

/** The distance from a tee's centre to each of its three ends, in sizes of the larger pipe. */
export const TEE_REACH = 1;
/** A branch leaves within this sine of square to its host, which lets a sloped host take one. */
export const NEARLY_SQUARE = 0.26;
/** The length that is kept free for a host's end fitting, in sizes of the host. */
const END_ROOM = 1.5;

/** An end of a branch, and the corner after it. */
type BranchEnd = [end: Vec3, next: Vec3];

/** The stretches that were found on a straight, and what they depend on. */
interface Found {
  isOnBranch: boolean;
  branchSize: number;
  ends: BranchEnd[];
  stretches: TeeStretch[];
}

interface Range {
  from: number;
  to: number;
}

/** What is left of `from`..`to` outside the taken ranges, which it sorts. */
function freeRanges(from: number, to: number, taken: Range[]): Range[] {
  const ranges: Range[] = [];
  for (const range of taken.sort((a, b) => a.from - b.from)) {
    if (from <= Math.min(range.from, to)) ranges.push({ from, to: Math.min(range.from, to) });
    from = Math.max(from, range.to);
  }
  if (from <= to) ranges.push({ from, to });
  return ranges;
}

function endsOn(span: Span, ends: BranchEnd[]): BranchEnd[] {
  const last = pointAt(span, span.length);
  return ends.filter((end) => liesOn(end[0], span.point, last));
}

/** A routed pipe that branches may join. */
export class Host {
  readonly section: Section;
  private readonly spans: readonly Span[];
  private readonly bounds: Bounds;
  private readonly ends: BranchEnd[];
  /** By span: the stretches last found on it. Each later branch of a tree asks again, and so does each edit. */
  private readonly known: (Found | undefined)[];

  constructor(
    readonly pipe: Pipe,
    readonly centreline: Centreline,
  ) {
    const { points } = centreline;
    this.section = sectionOf(pipe);
    this.spans = spansOfRoute(centreline);
    this.known = this.spans.map(() => undefined);
    this.bounds = boundsOfPoints(points);
    this.ends = [
      [points[0], points[1]],
      [points.at(-1)!, points.at(-2)!],
    ];
  }

  /** Adds to a list where it has room for a tee, between those that the `branches` have on it. */
  addStretches(list: TeeStretch[], branchSize: number, branches: Host[], isOnBranch: boolean): void {
    const { spans, pipe } = this;
    const near: BranchEnd[] = [];
    for (const branch of branches) {
      if (branch === this) continue;
      for (const end of branch.ends) if (containsAround(this.bounds, end[0], end[0], -ON_THE_LINE)) near.push(end);
    }
    const outlet = pipe.startOn === undefined ? 0 : spans.length - 1;
    for (let i = 0; i < spans.length; i++) {
      const span = spans[i];
      // A fitter would not take a further branch from the last drop to an outlet.
      if (span.bend || (isOnBranch && i === outlet && Math.abs(span.forward[1]) > NEARLY_SQUARE)) continue;
      const ends = near.length > 0 ? endsOn(span, near) : near;
      let found = this.known[i];
      if (found?.isOnBranch !== isOnBranch || found.branchSize !== branchSize || !isEqual(found.ends, ends))
        found = this.known[i] = {
          isOnBranch,
          branchSize,
          ends,
          stretches: this.stretchesOn(span, isOnBranch, branchSize, ends),
        };
      for (const stretch of found.stretches) list.push(stretch);
    }
  }

  private stretchesOn(span: Span, isOnBranch: boolean, branchSize: number, ends: BranchEnd[]): TeeStretch[] {
    const { pipe, spans } = this;
    const { width, height } = this.section;
    const { point, forward, up } = span;
    const size = Math.max(width, height);
    const reach = Math.max(TEE_REACH * Math.max(size, branchSize), pipe.kitRoom?.teeReach ?? 0);
    const along = (place: Vec3): number => dot(subtract(place, point), forward);
    const tees = ends.map(({ 0: end, 1: next }) => ({ end, next, at: along(end) }));
    const taken = tees.map(({ at }) => ({ from: at - 2.2 * reach, to: at + 2.2 * reach }));
    for (const { entry, exit } of this.centreline.crossings) {
      if (liesOn(entry, point, pointAt(span, span.length)))
        taken.push({ from: along(entry) - reach - size, to: along(exit) + reach + size });
    }
    const head = reach + (span === spans[0] ? END_ROOM * size : 0);
    const tail = span.length - (reach + (span === spans.at(-1) ? END_ROOM * size : 0));
    const kitReach = pipe.kitRoom && pipe.kitRoom.teeReach + (branchSize < 0.95 * size ? pipe.diameter / 2 : 0);
    const sidesOnly = isLadder(pipe);
    const stretchOf = (from: Vec3, to: Vec3, onlyToward?: Vec3): TeeStretch => ({
      from,
      to,
      onlyToward,
      host: pipe.name,
      kitReach,
      isOnBranch,
      forward,
      up,
      width,
      height,
      sidesOnly,
    });
    const endAt = (metres: number): Vec3 => steady(pointAt(span, metres));
    const stretches = freeRanges(head, tail, taken).map(({ from, to }) => stretchOf(endAt(from), endAt(to)));
    if (tees.length === 0) return stretches;
    // A tee that is not yet a cross has room for a branch opposite its own.
    const inOrder = tees.toSorted((a, b) => a.at - b.at);
    const isCross = (i: number): boolean =>
      i > 0 && i < inOrder.length && distance(inOrder[i].end, inOrder[i - 1].end) < ON_THE_LINE;
    const lone = new Set(inOrder.filter(({ at }, i) => at >= head && at <= tail && !isCross(i) && !isCross(i + 1)));
    for (const tee of tees) if (lone.has(tee)) stretches.push(stretchOf(tee.end, tee.end, heading(tee.next, tee.end)));
    return stretches;
  }
}
