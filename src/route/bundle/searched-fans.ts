// Joins lanes to ends that face different ways, or have no room for a plain fan, by one search for each pipe.
import { intersects } from '../../math/bounds.js';
import type { Steps } from '../../math/steps.js';
import { advance, distance, heading, negate, type Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import { cornersOf } from '../centreline-through.js';
import type { Centreline } from '../centreline.js';
import { RouteContext, type Obstacles } from '../context.js';
import { findRoute } from '../find-route.js';
import { inspect, worldCentreline, type LeadOut } from '../inspect.js';
import { isNoRoute, noRoute, type NoRoute } from '../no-route.js';
import type { SearchWork } from '../route.js';
import { endSolids, runSolids } from '../run-solids.js';
import { pipeSolidOf, type PipeSolid } from '../solid-index.js';
import type { BundleEnd } from './ends.js';

const MAX_FAN_STEPS = 60_000;
/** Elbows' reaches that are kept clear before an end or a lane until its own pipe comes: enough to turn aside in. */
const APPROACH = 2;

/** A fan is a plain, short route: what shapes the trunk would only be in its way. */
const PLAIN = { via: [], diagonals: false, expansionLoopEvery: 0, alternative: 0, hugWeight: 0, heightWeight: 0 };

/** The way out of a lane at its start (0) or end (1). */
const mouthOf = (lane: Vec3[], side: number): Vec3 => heading(lane.at(side === 0 ? 1 : -2)!, lane.at(-side)!);

/** Searches from the open ends of some lanes to the pipes' own ends. */
export class SearchedFans {
  private readonly contexts: RouteContext[];
  /** What each pipe takes up so far, by its index. */
  private readonly placed: PipeSolid[][] = [];

  /** `openSides` holds 0 if the lanes stop short of the starts, and 1 if they stop short of the ends. */
  constructor(
    private readonly ends: BundleEnd[],
    private readonly openSides: number[],
    private readonly lanes: Vec3[][],
    private readonly work: SearchWork,
  ) {
    this.contexts = ends[0].contexts;
  }

  *join(roominess: number): Steps<Centreline[] | NoRoute> {
    const { ends, lanes, openSides } = this;
    for (const [index, context] of this.contexts.entries()) {
      const radius = Math.min(context.section.width, context.section.height) / 2;
      const keptClear = (from: Vec3, way: Vec3): PipeSolid =>
        pipeSolidOf(context.pipe.name, {
          kind: 'capsule',
          from: context.toWorld(from),
          to: context.toWorld(advance(from, way, roominess * APPROACH * context.elbowReach)),
          radius,
        });
      this.place(index, lanes[index]);
      for (const side of openSides) {
        const mouth = keptClear(lanes[index].at(-side)!, mouthOf(lanes[index], side));
        this.placed[index].push(mouth, keptClear(ends[side].points[index], ends[side].forcedWay(index)));
      }
    }

    // The pipes that are nearest to their lanes go first, and the others bend round them.
    const gapAt = (i: number): number => distance(ends[openSides[0]].points[i], lanes[i].at(-openSides[0])!);
    const centrelines: Centreline[] = [];
    for (const index of [...lanes.keys()].sort((a, b) => gapAt(a) - gapAt(b))) {
      this.place(index, lanes[index]);
      const centreline = yield* this.joinOne(index);
      if (isNoRoute(centreline)) return centreline;
      centrelines[index] = centreline;
    }
    return centrelines;
  }

  private place(index: number, line: Vec3[]): void {
    const context = this.contexts[index];
    const solids = [...runSolids(worldCentreline(context, line), context.section), ...endSolids(context.pipe)];
    this.placed[index] = solids.map((solid) => pipeSolidOf(context.pipe.name, solid));
  }

  /** A pipe among the other pipes of the bundle, and its own lane if `seesItself`. */
  private among(index: number, pipe: Pipe, seesItself: boolean): RouteContext {
    const { obstacles } = this.contexts[index];
    const siblings = this.placed.flatMap((solids, other) => (other === index && !seesItself ? [] : solids));
    const solidsNear: Obstacles['solidsNear'] = (bounds, filter) => [
      ...obstacles.solidsNear(bounds, filter),
      ...siblings.filter((one) => intersects(one.bounds, bounds)),
    ];
    return new RouteContext(pipe, { world: obstacles.world, footprint: obstacles.footprint, solidsNear });
  }

  private *joinOne(index: number): Steps<Centreline | NoRoute> {
    const own = this.contexts[index];
    const lane = this.lanes[index];
    const plain = {
      ...own.pipe,
      ...PLAIN,
      gridSize: 2 * own.elbowReach,
      bendCost: 4,
      maxSearchSteps: Math.min(own.pipe.maxSearchSteps, MAX_FAN_STEPS),
    };
    const fans: Vec3[][] = [[], []];
    const leadOuts = this.ends.map((end, side): LeadOut => end.outlet(index, negate(mouthOf(lane, side))));
    for (const side of this.openSides) {
      const [point, way] = [lane.at(-side)!, mouthOf(lane, side).with(1, 0) as Vec3];
      const fan: Pipe = side === 0 ? { ...plain, end: point, endDir: way } : { ...plain, start: point, startDir: way };
      // A level fan has nothing to gain by dodging what lies below it.
      const headroom = Math.abs(fan.start[1] - fan.end[1]) > 2 * own.elbowReach ? fan.headroom : 0;
      const found = yield* findRoute(this.among(index, { ...fan, headroom }, true), this.work);
      if (isNoRoute(found)) return found;
      fans[side] = found.centreline.points.map((corner) => own.toLocal(corner));
      this.place(index, cornersOf([...fans[0], ...lane, ...fans[1]]));
      leadOuts[side] = found.legs.at(-side)!.exits[side];
    }
    // The laying has already held the lanes apart, and they may be closer than their clearance.
    const { centreline, clash } = inspect(own, [...fans[0], ...lane, ...fans[1]], leadOuts);
    if (clash) return noRoute(own, 'no-room', clash.point, (at) => `"${own.pipe.name}" has no room near ${at}.`);
    return centreline;
  }
}
