import { boundsOfSolid } from '../../collision/solid.js';
import { include, intersects } from '../../math/bounds.js';
import type { Steps } from '../../math/steps.js';
import { advance, cross, dot, heading, negate, subtract, type Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import type { Found } from '../attempt.js';
import type { Centreline } from '../centreline.js';
import { isRefusal, refuse, type Refusal } from '../failure.js';
import { inspect, worldCentreline } from '../inspect.js';
import { RouteFinder, type RouteOptions } from '../route-finder.js';
import { routingOf, type Routing } from '../routing.js';
import { endSolids, runSolids } from '../run-solids.js';
import { Site, type Obstacles, type PipeSolid } from '../site.js';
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

const looseEnd = (site: Site, side: (typeof SIDES)[number]): LooseEnd => ({
  site,
  point: site.pipe[side],
  direction: site.pipe[`${side}Dir`],
});

/** The room that a pipe needs before each of its ends that can be left only one way. */
function approachesOf(site: Site, approach: number): PipeSolid[] {
  return SIDES.map((side) => {
    const from = site.toWorld(site.pipe[side]);
    const to = advance(from, forcedWay(looseEnd(site, side)), approach * site.elbowReach);
    const radius = Math.min(site.section.width, site.section.height) / 2;
    return { owner: site.pipe.name, solid: { kind: 'capsule', from, to, radius } };
  });
}

/** Routes one trunk for several pipes, lays each in its lane, and joins the lanes to the pipes' own ends. */
class BundleFinder {
  readonly sites: Site[];
  private readonly lanes: Lanes;
  readonly counts = { steps: 0, gridSize: 0 };
  /** What each pipe takes up so far, by its index. */
  private placed: PipeSolid[][] = [];

  constructor(
    private readonly pipes: Pipe[],
    private readonly obstacles: Obstacles,
    private readonly options: RouteOptions,
  ) {
    this.sites = pipes.map((pipe) => new Site(pipe, obstacles));
    this.lanes = new Lanes(
      pipes,
      this.sites.map((site) => this.sites[0].toLocal(site.toWorld(site.pipe.start))),
    );
  }

  *route(): Steps<Centreline[] | Refusal> {
    let refusal: Refusal | undefined;
    for (const roominess of ROOMINESS) {
      const trunk = yield* this.findTrunk(roominess);
      if (isRefusal(trunk)) return refusal ?? trunk;
      const centrelines = yield* this.spread(trunk.centreline, roominess * APPROACH);
      if (Array.isArray(centrelines)) return centrelines;
      refusal ??= centrelines;
    }
    return refusal!;
  }

  private *find(site: Site, options: RouteOptions = {}): Steps<Found | Refusal> {
    const finder = new RouteFinder(site, options);
    const outcome = yield* finder.route();
    this.counts.steps += finder.budget.used;
    this.counts.gridSize = Math.max(this.counts.gridSize, finder.gridSize);
    include(this.sites[0].footprint, site.footprint);
    return outcome;
  }

  private *findTrunk(roominess: number): Steps<Found | Refusal> {
    const { pipes, sites, obstacles } = this;
    const { section } = this.lanes;
    // As a tray, the trunk stays level side up, so the pipes keep their order and their undersides stay down.
    const leader: Pipe = {
      ...pipes[0],
      style: 'tray',
      clearance: Math.max(...pipes.map(({ clearance }) => clearance)),
    };
    const scout = new Site(leader, obstacles, section);
    const ends = SIDES.map((side) => sites.map((site) => looseEnd(site, side)));
    const centres = ends.map((loose) => centroidOf(loose.map(({ site, point }) => scout.toLocal(site.toWorld(point)))));
    const start = gather(scout, ends[0], leader.via[0] ?? centres[1], roominess);
    const behind: Vec3 = [centres[0][0], (start?.point ?? centres[0])[1], centres[0][2]];
    const end = gather(scout, ends[1], leader.via.at(-1) ?? behind, roominess);
    include(sites[0].footprint, scout.footprint);
    if (!start || !end)
      return refuse(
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
    return yield* this.find(new Site(pipe, obstacles, section), this.options);
  }

  /** The pipes' indices from one side of the trunk to the other, as their ends stand. */
  private orderAcross(trunk: Centreline): number[] {
    const { points } = trunk;
    const ups = upsOf(trunk);
    const sides = [
      cross(ups[0], heading(points[0], points[1])),
      cross(ups.at(-1)!, heading(points.at(-2)!, points.at(-1)!)),
    ];
    const across = this.sites.map((site) => [
      dot(site.toWorld(site.pipe.start), sides[0]),
      dot(site.toWorld(site.pipe.end), sides[1]),
    ]);
    return this.pipes
      .map((_, i) => i)
      .sort((a, b) => Math.round(1000 * (across[a][0] - across[b][0])) || across[a][1] - across[b][1]);
  }

  private place(index: number, worldPoints: Vec3[]): void {
    const site = this.sites[index];
    const centreline = worldCentreline(
      site,
      worldPoints.map((point) => site.toLocal(point)),
    );
    this.placed[index] = [...runSolids(centreline, site.section), ...endSolids(site.pipe)].map((solid) => ({
      owner: site.pipe.name,
      solid,
    }));
  }

  /** A pipe among the other pipes of the bundle, and its own lane if `seesItself`. */
  private among(index: number, pipe: Pipe, seesItself: boolean): Site {
    const siblings = this.placed.flatMap((solids, other) => (other === index && !seesItself ? [] : solids));
    const solidsNear: Obstacles['solidsNear'] = (bounds) => [
      ...this.obstacles.solidsNear(bounds),
      ...siblings.filter(({ solid }) => intersects(boundsOfSolid(solid), bounds)),
    ];
    return new Site(pipe, { ...this.obstacles, solidsNear });
  }

  private *spread(trunk: Centreline, approach: number): Steps<Centreline[] | Refusal> {
    const { pipes, sites } = this;
    const offsets = this.lanes.offsets(this.orderAcross(trunk));
    const lanes = pipes.map((_, index) => laneBeside(trunk, offsets[index]));
    const withMouths = (index: number): Vec3[] => {
      const lane = lanes[index];
      const mouth = (end: Vec3, inner: Vec3): Vec3 =>
        advance(end, heading(inner, end), approach * sites[index].elbowReach);
      return [mouth(lane[0], lane[1]), ...lane, mouth(lane.at(-1)!, lane.at(-2)!)];
    };
    this.placed = [];
    for (const [index, site] of sites.entries()) {
      this.place(index, withMouths(index));
      this.placed[index].push(...approachesOf(site, approach));
    }

    const centrelines: Centreline[] = [];
    for (const index of this.straightestFirst(lanes, trunk)) {
      this.place(index, lanes[index]);
      const centreline = yield* this.join(index, lanes[index]);
      if (isRefusal(centreline)) return centreline;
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
    const shifts = this.sites.map((site, i) =>
      Math.abs(dot(subtract(site.toWorld(site.pipe.start), lanes[i][0]), side)),
    );
    return shifts.map((_, i) => i).sort((a, b) => shifts[a] - shifts[b]);
  }

  private *join(index: number, worldLane: Vec3[]): Steps<Centreline | Refusal> {
    const own = this.sites[index];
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
    const found: Found[] = [];
    for (const fan of fans) {
      // A level fan has nothing to gain by dodging what lies below it.
      const headroom = Math.abs(fan.start[1] - fan.end[1]) > 2 * own.elbowReach ? fan.headroom : 0;
      const outcome = yield* this.find(this.among(index, { ...fan, headroom }, true));
      if (isRefusal(outcome)) return outcome;
      found.push(outcome);
    }
    const [head, tail] = found.map(({ centreline }) => centreline.points.map((point) => own.toLocal(point)));
    const site = this.among(index, own.pipe, false);
    const leadOuts = [found[0].legs[0].exits[0], found[1].legs[0].exits[1]];
    const { centreline, clash } = inspect(site, [...head, ...lane, ...tail], leadOuts);
    markSurfaces(site, centreline);
    include(this.sites[0].footprint, site.footprint);
    return clash
      ? refuse(site, 'no-room', clash.point, (at) => `"${own.pipe.name}" has no room in its lane near ${at}.`)
      : centreline;
  }
}

/** Routes pipes side by side. The first one's vias, space and search settings steer the trunk. */
export function* routeBundle(pipes: Pipe[], obstacles: Obstacles, options: RouteOptions = {}): Steps<Routing[]> {
  const castsBefore = obstacles.world.totals.casts;
  const finder = new BundleFinder(pipes, obstacles, options);
  const outcome = yield* finder.route();
  const counts = { ...finder.counts, casts: obstacles.world.totals.casts - castsBefore };
  if (Array.isArray(outcome)) return finder.sites.map((site, i) => routingOf(site, { centreline: outcome[i] }, counts));
  const blockers = outcome.blockers?.filter((name) => pipes.every((pipe) => pipe.name !== name));
  const refusal = { ...outcome, blockers, message: `Bundle "${pipes[0].bundle}": ${outcome.message}` };
  return finder.sites.map((site) => routingOf(site, refusal, counts));
}
