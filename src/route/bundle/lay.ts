// Lays the pipes of a bundle along a trunk, and checks them as they would be drawn.
import { NO_HIT } from '../../collision/havok.js';
import { boundsOfSolid, type Solid } from '../../collision/solid.js';
import { intersects } from '../../math/bounds.js';
import { nearestBetween, nearestOnPolyline } from '../../math/segments.js';
import { distance, dot, heading, length, negate, reject, subtract, UP, type Vec3 } from '../../math/vec3.js';
import { cornersOf } from '../centreline-through.js';
import type { Centreline } from '../centreline.js';
import type { RouteContext } from '../context.js';
import { inspect, misfitOf, NO_LEAD_OUT, worldCentreline, type Clash } from '../inspect.js';
import { runSolids } from '../run-solids.js';
import type { BundleEnd, Outlet } from './ends.js';
import { withFall } from './fall.js';
import { fansAt, type Fan } from './fans.js';
import { gapOf, isOneGroup, narrowestGap, sizeOf, type Arrangement } from './lanes.js';
import { laneBeside, pointsOf, reachesOf, reversedLane, reversedTrunk, type Lane, type TrunkLine } from './nest.js';

/** The pipes' lines in the bundle's space and in the world's, and the bends that their fans add to the trunk's. */
export interface Laid {
  lines: Vec3[][];
  centrelines: Centreline[];
  fanBends: number;
}

export type LaneClash = Clash & { isLevel?: boolean };

/** Ends that stand apart are gathered within this many metres, and twice their width. */
const GATHERED_WITHIN = 4;
/** How many fans are tried at one end for each at the other, and how many pairs in all. */
const MAX_FANS = 24;
const MAX_PAIRS = 72;
/** The sine by which a tray or duct may lean sideways on a level run. */
const MAX_LEAN = 0.1;

/** Where two pipes of a bundle come within `gap` of each other. */
function clashAmong(contexts: RouteContext[], centrelines: Centreline[], gap: number): Vec3 | undefined {
  const runs = centrelines.map((line, i) =>
    runSolids(line, contexts[i].section, gap / 2).map((solid) => ({ solid, bounds: boundsOfSolid(solid) })),
  );
  const meeting = (a: Solid, b: Solid): Vec3 | undefined => {
    const nearest = nearestBetween(a.from, a.to, b.from, b.to);
    const meets =
      a.kind === 'box' || b.kind === 'box'
        ? contexts[0].obstacles.world.solids.hit(a, b) !== NO_HIT
        : nearest.gap < a.radius + b.radius;
    return meets ? nearest.point : undefined;
  };
  const earlier: (typeof runs)[number] = [];
  for (const run of runs) {
    for (const one of run) {
      for (const other of earlier) {
        const point = intersects(one.bounds, other.bounds) && meeting(one.solid, other.solid);
        if (point) return contexts[0].toLocal(point);
      }
    }
    earlier.push(...run);
  }
  return undefined;
}

/** Where a tray or duct would lie on its side. */
function leanOf(context: RouteContext, line: Centreline): Vec3 | undefined {
  if (context.section.round) return undefined;
  const up = context.directionToWorld(UP);
  const leaning = reachesOf(line).find(({ side }) => Math.abs(dot(side, up)) > MAX_LEAN);
  return leaning && context.toLocal(leaning.from);
}

/** Finds the plainest fans that join a trunk's lanes to the pipes' ends. A missing end leaves the lanes open there. */
class Laying {
  private readonly trunks: TrunkLine[];
  private readonly outlets: (Outlet[] | undefined)[];
  private readonly length: number;
  /** The air that the pipes keep between them. Ends may stand closer than their clearance. */
  private readonly gap: number;

  constructor(
    private readonly contexts: RouteContext[],
    private readonly trunk: TrunkLine,
    private readonly offsets: Arrangement,
    private readonly ends: (BundleEnd | undefined)[],
    private readonly mostBends: number,
  ) {
    this.trunks = [reversedTrunk(trunk), trunk];
    const lastReaches = this.trunks.map((line) => reachesOf(line).at(-1)!);
    this.length = lastReaches[0].distance + lastReaches[0].length;
    this.outlets = ends.map((end, side) => end?.points.map((_, i) => end.outlet(i, negate(lastReaches[side].forward))));
    const gaps = ends.flatMap((end, side) =>
      end ? narrowestGap(end.sections, end.arrangement(lastReaches[side])) : [],
    );
    this.gap = Math.max(Math.min(...gaps, ...contexts.map(({ clearance }) => clearance)), 0) / 2;
  }

  lay(): Laid | LaneClash {
    const lanes = this.offsets.map((offset) => laneBeside(this.trunk, offset));
    // The end that is nearer to its lanes has the fewer fans worth trying.
    const outer = this.misalignmentAt(0, lanes) <= this.misalignmentAt(1, lanes) ? 0 : 1;
    let first: LaneClash | undefined;
    let pairs = 0;
    for (const one of this.fansAt(outer, lanes)) {
      // A fan that begins beyond a clash cannot cure it.
      let latest = Infinity;
      for (const other of this.fansAt(1 - outer, one.lanes())) {
        if (other.begins > latest) continue;
        const outcome = this.check(other.lanes());
        if ('lines' in outcome) return { ...outcome, fanBends: one.bends + other.bends };
        first ??= outcome;
        if (++pairs === MAX_PAIRS) return first;
        const clashAt = this.distanceAlong(1 - outer, outcome.point) + this.slack;
        if (other.begins > clashAt) latest = clashAt;
      }
    }
    return first ?? { point: this.trunk.points.at(-1)! };
  }

  /** Metres by which a place on a lane may be out from the same place on the trunk. */
  private get slack(): number {
    return 2 * Math.max(...this.offsets.map((offset, i) => sizeOf(offset) + this.contexts[i].section.bendRadius));
  }

  private distanceAlong(side: number, point: Vec3): number {
    const nearest = nearestOnPolyline(this.trunks[side].points, point);
    const reach = reachesOf(this.trunks[side])[nearest.segment];
    return reach.distance + distance(reach.from, nearest.point);
  }

  private misalignmentAt(side: number, lanes: Lane[]): number {
    const { forward } = reachesOf(this.trunks[side]).at(-1)!;
    const gaps = this.ends[side]?.points.map((point, i) =>
      reject(subtract(point, lanes[i].corners.at(-side)!), forward),
    );
    return Math.max(...(gaps?.map(length) ?? [0]));
  }

  private roomsOf(index: number): [number, number] {
    return this.outlets.map((outlets) => outlets?.[index].room ?? 0) as [number, number];
  }

  private *fansAt(side: number, lanes: Lane[]): Generator<Fan> {
    const { contexts } = this;
    const end = this.ends[side];
    if (!end) {
      yield { bends: 0, begins: Infinity, lanes: () => lanes };
      return;
    }
    const facing = (some: Lane[]): Lane[] => (side === 0 ? some.map(reversedLane) : some);
    const reaches = reachesOf(this.trunks[side]);
    const last = reaches.at(-1)!;
    // Risers stand where their ends are, so ends on a floor come together only after them.
    const riser = Math.abs(dot(last.forward, UP)) * last.length;
    const fans = fansAt({
      reaches,
      lanes: facing(lanes),
      ends: end.points,
      sections: end.sections,
      rooms: contexts.map((_, i) => (side === 0 ? this.roomsOf(i).reverse() : this.roomsOf(i)) as [number, number]),
      pitch: Math.max(...contexts.map(({ size }) => size)) + gapOf(contexts.map(({ pipe }) => pipe)),
      mostBends: this.mostBends,
      earliest: isOneGroup(end.sections, end.arrangement(last))
        ? -Infinity
        : this.length - riser - GATHERED_WITHIN - 4 * end.spread,
    });
    let count = 0;
    for (const fan of fans) {
      yield { bends: fan.bends, begins: fan.begins, lanes: () => facing(fan.lanes()) };
      if (++count === MAX_FANS) return;
    }
  }

  /** The arithmetic comes before the casts. */
  private check(lanes: Lane[]): Omit<Laid, 'fanBends'> | LaneClash {
    const { contexts } = this;
    const lines: Vec3[][] = [];
    for (const [i, { pipe, section }] of contexts.entries()) {
      const level = cornersOf(pointsOf(lanes[i]));
      const line = pipe.slope > 0 ? withFall(level, pipe.slope) : level;
      const point = line
        ? (this.reversalOf(lanes[i]) ?? misfitOf(line, section.bendRadius, this.roomsOf(i)))
        : level[0];
      if (point) return { point };
      lines.push(line!);
    }
    const drawn = lines.map((line, i) => worldCentreline(contexts[i], line));
    const point =
      drawn.map((line, i) => leanOf(contexts[i], line)).find(Boolean) ?? clashAmong(contexts, drawn, this.gap);
    if (point) return { point };
    const centrelines: Centreline[] = [];
    for (const [i, context] of contexts.entries()) {
      const leadOuts = this.outlets.map((outlets) => outlets?.[i] ?? NO_LEAD_OUT);
      const { centreline, clash } = inspect(context, lines[i], leadOuts);
      if (clash) return { ...clash, isLevel: !clash.pipe };
      centrelines.push(centreline);
    }
    return { lines, centrelines };
  }

  /** On the inside of a tight turn, a lane's straight can shrink past nothing and run backward. */
  private reversalOf({ corners }: Lane): Vec3 | undefined {
    const { points } = this.trunk;
    return points.find(
      (point, k) => k > 0 && !(dot(heading(corners[k - 1], corners[k]), heading(points[k - 1], point)) > 0),
    );
  }
}

/**
 * Lays pipes at some offsets from a trunk and leads them to their ends, or says where the plainest way clashes. Each
 * end's fan may add `mostBends` to a pipe.
 */
export const layAlong = (
  contexts: RouteContext[],
  trunk: TrunkLine,
  offsets: Arrangement,
  ends: (BundleEnd | undefined)[],
  mostBends = Infinity,
): Laid | LaneClash => new Laying(contexts, trunk, offsets, ends, mostBends).lay();
