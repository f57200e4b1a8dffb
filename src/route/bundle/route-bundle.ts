import { intersects } from '../../math/bounds.js';
import type { Steps } from '../../math/steps.js';
import { advance, cross, dot, heading, negate, subtract, type Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import type { Centreline } from '../centreline.js';
import { RouteContext, type Obstacles } from '../context.js';
import { findRoute, type SearchAids } from '../find-route.js';
import type { FoundRoute } from '../grid-search.js';
import { inspect, worldCentreline } from '../inspect.js';
import { isNoRoute, noRoute, type NoRoute } from '../no-route.js';
import { routeOf } from '../report.js';
import type { Route } from '../route.js';
import { endSolids, runSolids } from '../run-solids.js';
import { pipeSolidOf, type PipeSolid } from '../solid-index.js';
import { markSurfaces } from '../terminal.js';
import { centroidOf, forcedWay, gather, type LooseEnd } from './gather.js';
import { laneBeside, Lanes, upsOf } from './lanes.js';

/** How much longer the fans are made each time that one has no room. */
const ROOMINESS = [1, 1.6, 2.5];

const MAX_FAN_STEPS = 60_000;
/** Elbows' reaches that are kept clear before an end or a lane until its own pipe comes: enough to turn aside in. */
const APPROACH = 2;

/** A fan is a plain, short route: what shapes the trunk would only be in its way. */
const PLAIN = { via: [], diagonals: false, expansionLoopEvery: 0, alternative: 0, hugWeight: 0, heightWeight: 0 };

const SIDES = ['start', 'end'] as const;

const looseEnd = (context: RouteContext, side: (typeof SIDES)[number]): LooseEnd => ({
  context,
  point: context.pipe[side],
  direction: context.pipe[`${side}Dir`],
});

/** The room that a pipe needs before each of its ends that can be left only one way. */
function approachesOf(context: RouteContext, approach: number): PipeSolid[] {
  return SIDES.map((side) => {
    const from = context.toWorld(context.pipe[side]);
    const to = advance(from, forcedWay(looseEnd(context, side)), approach * context.elbowReach);
    const radius = Math.min(context.section.width, context.section.height) / 2;
    return pipeSolidOf(context.pipe.name, { kind: 'capsule', from, to, radius });
  });
}

/** Routes one trunk for several pipes, lays each in its lane, and joins the lanes to the pipes' own ends. */
class BundleSearch {
  readonly contexts: RouteContext[];
  private readonly lanes: Lanes;
  readonly counts = { steps: 0, gridSize: 0 };
  /** What each pipe takes up so far, by its index. */
  private placed: PipeSolid[][] = [];

  constructor(
    private readonly pipes: Pipe[],
    private readonly obstacles: Obstacles,
    private readonly aids: SearchAids,
  ) {
    this.contexts = pipes.map((pipe) => new RouteContext(pipe, obstacles));
    this.lanes = new Lanes(
      pipes,
      this.contexts.map((context) => this.contexts[0].toLocal(context.toWorld(context.pipe.start))),
    );
  }

  *route(): Steps<Centreline[] | NoRoute> {
    let failed: NoRoute | undefined;
    for (const roominess of ROOMINESS) {
      const trunk = yield* this.findTrunk(roominess);
      if (isNoRoute(trunk)) return failed ?? trunk;
      const centrelines = yield* this.spread(trunk.centreline, roominess * APPROACH);
      if (Array.isArray(centrelines)) return centrelines;
      failed ??= centrelines;
    }
    return failed!;
  }

  private *findTrunk(roominess: number): Steps<FoundRoute | NoRoute> {
    const { pipes, contexts, obstacles } = this;
    const { section } = this.lanes;
    // As a tray, the trunk stays level side up, so the pipes keep their order and their undersides stay down.
    const leader: Pipe = {
      ...pipes[0],
      style: 'tray',
      clearance: Math.max(...pipes.map(({ clearance }) => clearance)),
    };
    const scout = new RouteContext(leader, obstacles, section);
    const ends = SIDES.map((side) => contexts.map((context) => looseEnd(context, side)));
    const centres = ends.map((loose) =>
      centroidOf(loose.map(({ context, point }) => scout.toLocal(context.toWorld(point)))),
    );
    const start = gather(scout, ends[0], leader.via[0] ?? centres[1], roominess);
    const behind: Vec3 = [centres[0][0], (start?.point ?? centres[0])[1], centres[0][2]];
    const end = gather(scout, ends[1], leader.via.at(-1) ?? behind, roominess);
    if (!start || !end)
      return noRoute(
        scout,
        'no-room',
        centres[start ? 1 : 0],
        (at) => `Its pipes have no room to come together near ${at}.`,
      );
    const pipe: Pipe = {
      ...leader,
      start: start.point,
      startDir: start.direction,
      end: end.point,
      endDir: end.direction,
    };
    return yield* findRoute(new RouteContext(pipe, obstacles, section), this.counts, this.aids);
  }

  /** The pipes' indices from one side of the trunk to the other, as their ends stand. */
  private orderAcross(trunk: Centreline): number[] {
    const { points } = trunk;
    const ups = upsOf(trunk);
    const sides = [
      cross(ups[0], heading(points[0], points[1])),
      cross(ups.at(-1)!, heading(points.at(-2)!, points.at(-1)!)),
    ];
    const across = this.contexts.map((context) => [
      dot(context.toWorld(context.pipe.start), sides[0]),
      dot(context.toWorld(context.pipe.end), sides[1]),
    ]);
    return this.pipes
      .map((_, i) => i)
      .sort((a, b) => Math.round(1000 * (across[a][0] - across[b][0])) || across[a][1] - across[b][1]);
  }

  private place(index: number, worldPoints: Vec3[]): void {
    const context = this.contexts[index];
    const centreline = worldCentreline(
      context,
      worldPoints.map((point) => context.toLocal(point)),
    );
    this.placed[index] = [...runSolids(centreline, context.section), ...endSolids(context.pipe)].map((solid) =>
      pipeSolidOf(context.pipe.name, solid),
    );
  }

  /** A pipe among the other pipes of the bundle, and its own lane if `seesItself`. */
  private among(index: number, pipe: Pipe, seesItself: boolean): RouteContext {
    const siblings = this.placed.flatMap((solids, other) => (other === index && !seesItself ? [] : solids));
    const solidsNear: Obstacles['solidsNear'] = (bounds) => [
      ...this.obstacles.solidsNear(bounds),
      ...siblings.filter((one) => intersects(one.bounds, bounds)),
    ];
    return new RouteContext(pipe, { ...this.obstacles, solidsNear });
  }

  private *spread(trunk: Centreline, approach: number): Steps<Centreline[] | NoRoute> {
    const { pipes, contexts } = this;
    const offsets = this.lanes.offsets(this.orderAcross(trunk));
    const lanes = pipes.map((_, index) => laneBeside(trunk, offsets[index]));
    const withMouths = (index: number): Vec3[] => {
      const lane = lanes[index];
      const mouth = (end: Vec3, inner: Vec3): Vec3 =>
        advance(end, heading(inner, end), approach * contexts[index].elbowReach);
      return [mouth(lane[0], lane[1]), ...lane, mouth(lane.at(-1)!, lane.at(-2)!)];
    };
    this.placed = [];
    for (const [index, context] of contexts.entries()) {
      this.place(index, withMouths(index));
      this.placed[index].push(...approachesOf(context, approach));
    }

    const centrelines: Centreline[] = [];
    for (const index of this.straightestFirst(lanes, trunk)) {
      this.place(index, lanes[index]);
      const centreline = yield* this.join(index, lanes[index]);
      if (isNoRoute(centreline)) return centreline;
      this.place(index, centreline.points);
      centrelines[index] = {
        ...centreline,
        trunk: { points: trunk.points, up: trunk.up, offset: offsets[index] },
      };
    }
    return centrelines;
  }

  /** The pipes that are nearly in line with their lanes go first, and the others bend round them. */
  private straightestFirst(lanes: Vec3[][], trunk: Centreline): number[] {
    const side = cross(trunk.up, heading(trunk.points[0], trunk.points[1]));
    const shifts = this.contexts.map((context, i) =>
      Math.abs(dot(subtract(context.toWorld(context.pipe.start), lanes[i][0]), side)),
    );
    return shifts.map((_, i) => i).sort((a, b) => shifts[a] - shifts[b]);
  }

  private *join(index: number, worldLane: Vec3[]): Steps<Centreline | NoRoute> {
    const own = this.contexts[index];
    const lane = worldLane.map((point) => own.toLocal(point));
    const plain = {
      ...own.pipe,
      ...PLAIN,
      slope: this.pipes[0].slope,
      gridSize: 2 * own.elbowReach,
      bendCost: 4,
      maxSearchSteps: Math.min(own.pipe.maxSearchSteps, MAX_FAN_STEPS),
    };
    const levelled = (direction: Vec3): Vec3 => [direction[0], 0, direction[2]];
    const fans: Pipe[] = [
      { ...plain, end: lane[0], endDir: negate(levelled(heading(lane[0], lane[1]))) },
      { ...plain, start: lane.at(-1)!, startDir: levelled(heading(lane.at(-2)!, lane.at(-1)!)) },
    ];
    const found: FoundRoute[] = [];
    for (const fan of fans) {
      // A level fan has nothing to gain by dodging what lies below it.
      const headroom = Math.abs(fan.start[1] - fan.end[1]) > 2 * own.elbowReach ? fan.headroom : 0;
      const outcome = yield* findRoute(this.among(index, { ...fan, headroom }, true), this.counts);
      if (isNoRoute(outcome)) return outcome;
      found.push(outcome);
    }
    const [head, tail] = found.map(({ centreline }) => centreline.points.map((point) => own.toLocal(point)));
    const context = this.among(index, own.pipe, false);
    const leadOuts = [found[0].legs[0].exits[0], found[1].legs[0].exits[1]];
    const { centreline, clash } = inspect(context, [...head, ...lane, ...tail], leadOuts);
    markSurfaces(context, centreline);
    return clash
      ? noRoute(context, 'no-room', clash.point, (at) => `"${own.pipe.name}" has no room in its lane near ${at}.`)
      : centreline;
  }
}

/** Routes pipes side by side. The first one's vias, space and search settings steer the trunk. */
export function* routeBundle(pipes: Pipe[], obstacles: Obstacles, aids: SearchAids): Steps<Route[]> {
  const search = new BundleSearch(pipes, obstacles, aids);
  const outcome = yield* search.route();
  const { counts } = search;
  if (Array.isArray(outcome))
    return search.contexts.map((context, i) => routeOf(context, { centreline: outcome[i] }, counts));
  const blockers = outcome.blockers?.filter((name) => pipes.every((pipe) => pipe.name !== name));
  const failed = { ...outcome, blockers, message: `Bundle "${pipes[0].bundle}": ${outcome.message}` };
  return search.contexts.map((context) => routeOf(context, failed, counts));
}
