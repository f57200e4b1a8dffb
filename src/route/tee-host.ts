import { boundsOfPoints, distanceTo, type Bounds } from '../math/bounds.js';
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

/** What the stretches of a host depend on. */
type Request = [isOnBranch: boolean, branchSize: number, ends: BranchEnd[]];

/** What is left of `from`..`to` outside the taken ranges. */
function freeRanges(from: number, to: number, taken: { from: number; to: number }[]): [number, number][] {
  const ranges: [number, number][] = [];
  for (const range of taken.toSorted((a, b) => a.from - b.from)) {
    if (from <= Math.min(range.from, to)) ranges.push([from, Math.min(range.from, to)]);
    from = Math.max(from, range.to);
  }
  if (from <= to) ranges.push([from, to]);
  return ranges;
}

/** A routed pipe that branches may join. */
export class Host {
  readonly section: Section;
  private readonly spans: readonly Span[];
  private readonly bounds: Bounds;
  private readonly ends: BranchEnd[];
  /** By straight: the stretches last found on it. Each later branch of a tree asks again, and so does each edit. */
  private readonly known = new Map<Span, { request: Request; stretches: TeeStretch[] }>();

  constructor(
    readonly pipe: Pipe,
    readonly centreline: Centreline,
  ) {
    const { points } = centreline;
    this.section = sectionOf(pipe);
    this.spans = spansOfRoute(centreline);
    this.bounds = boundsOfPoints(points);
    this.ends = [
      [points[0], points[1]],
      [points.at(-1)!, points.at(-2)!],
    ];
  }

  /** Where it has room for a tee, between those that the `branches` have on it. */
  stretchesFor(branchSize: number, branches: Host[], isOnBranch: boolean): TeeStretch[] {
    const { spans, pipe } = this;
    const near: BranchEnd[] = [];
    for (const branch of branches) {
      if (branch === this) continue;
      for (const end of branch.ends) if (distanceTo(this.bounds, end[0]) < ON_THE_LINE) near.push(end);
    }
    const lastSpan = spans.at(pipe.startOn === undefined ? 0 : -1);
    const stretches: TeeStretch[] = [];
    for (const span of spans) {
      // A fitter would not take a further branch from the last drop to an outlet.
      if (span.bend || (isOnBranch && span === lastSpan && Math.abs(span.forward[1]) > NEARLY_SQUARE)) continue;
      const last = pointAt(span, span.length);
      const request: Request = [isOnBranch, branchSize, near.filter(([end]) => liesOn(end, span.point, last))];
      if (!isEqual(this.known.get(span)?.request, request))
        this.known.set(span, { request, stretches: this.stretchesOn(span, last, request) });
      stretches.push(...this.known.get(span)!.stretches);
    }
    return stretches;
  }

  private stretchesOn(span: Span, last: Vec3, [isOnBranch, branchSize, ends]: Request): TeeStretch[] {
    const { pipe, spans } = this;
    const { width, height } = this.section;
    const { point, forward, up } = span;
    const size = Math.max(width, height);
    const reach = Math.max(TEE_REACH * Math.max(size, branchSize), pipe.kitRoom?.teeReach ?? 0);
    const along = (place: Vec3): number => dot(subtract(place, point), forward);
    const tees = ends.map(([end, next]) => ({ end, next, at: along(end) }));
    const taken = tees.map(({ at }) => ({ from: at - 2.2 * reach, to: at + 2.2 * reach }));
    for (const { entry, exit } of this.centreline.crossings) {
      if (liesOn(entry, point, last)) taken.push({ from: along(entry) - reach - size, to: along(exit) + reach + size });
    }
    const head = reach + (span === spans[0] ? END_ROOM * size : 0);
    const tail = span.length - (reach + (span === spans.at(-1) ? END_ROOM * size : 0));
    const kitReach = pipe.kitRoom && pipe.kitRoom.teeReach + (branchSize < 0.95 * size ? pipe.diameter / 2 : 0);
    const [host, sidesOnly] = [pipe.name, isLadder(pipe)];
    const stretchOf = (from: Vec3, to: Vec3, onlyToward?: Vec3): TeeStretch => ({
      from,
      to,
      onlyToward,
      host,
      kitReach,
      isOnBranch,
      forward,
      up,
      width,
      height,
      sidesOnly,
    });
    const endAt = (metres: number): Vec3 => steady(pointAt(span, metres));
    const stretches = freeRanges(head, tail, taken).map(([from, to]) => stretchOf(endAt(from), endAt(to)));
    // A tee that is not yet a cross has room for a branch opposite its own.
    const inOrder = tees.toSorted((a, b) => a.at - b.at);
    const isCross = (i: number): boolean =>
      i > 0 && i < inOrder.length && distance(inOrder[i].end, inOrder[i - 1].end) < ON_THE_LINE;
    const lone = new Set(inOrder.filter(({ at }, i) => at >= head && at <= tail && !isCross(i) && !isCross(i + 1)));
    for (const tee of tees) if (lone.has(tee)) stretches.push(stretchOf(tee.end, tee.end, heading(tee.next, tee.end)));
    return stretches;
  }
}
