import { polylineLength } from '../../math/segments.js';
import type { Steps } from '../../math/steps.js';
import { advance, angleBetween, dot, negate, subtract, type Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import { AXIS_DIRECTIONS, type Direction } from '../../project/setting.js';
import type { Centreline } from '../centreline.js';
import { RouteContext, type Obstacles } from '../context.js';
import type { SearchAids } from '../find-route.js';
import { isNoRoute, noRoute, type NoRoute } from '../no-route.js';
import { routeOf } from '../report.js';
import type { Route, SearchWork } from '../route.js';
import { DIRECTIONS } from '../search/headings.js';
import { savedTrunkOf } from '../steering/saved-legs.js';
import type { SteeringOptions } from '../steering/steered-route.js';
import { markSurfaces } from '../terminal.js';
import { BundleEnd, buriedEndOf, isSteep, SIDES } from './ends.js';
import { gapOf, type Arrangement } from './lanes.js';
import { layAlong } from './lay.js';
import { withRoomForLanes } from './lengthen.js';
import { offsetOf, passesVias, type TrunkLine } from './nest.js';
import { TrunkPlans, type TrunkPlan } from './plans.js';
import { SearchedFans } from './searched-fans.js';
import { withTakeOffs } from './take-offs.js';
import { findTrunk, type Trunk } from './trunk.js';

/** Each time that the lanes do not fit a trunk, the next one gets wider corners and longer fans. */
const ROOMINESS = { laid: [0, 0.5, 1], searched: [1, 1.6, 2.5] };

/** A trunk is a detour at this many times the direct way, and worth packing at this many times one pipe's route. */
const DETOUR = 1.6;
const WORTH_PACKING = 1.3;
/** Metres within which ends that face each other are joined straight, whatever hugging and headroom would like. */
const SHORT_RUN = 2;

/** The length of a way through some points along the axes. */
const squareLength = (points: Vec3[]): number =>
  points
    .slice(1)
    .flatMap((point, i) => subtract(point, points[i]))
    .reduce((sum, step) => sum + Math.abs(step), 0);

/** One way to run a bundle. */
interface Layout {
  trunk: Trunk;
  offsets: Arrangement;
  fans?: { sides: number[]; roominess: number };
  centrelines: Centreline[];
  /** Whether no other trunk is likely to need fewer bends at the ends. */
  isSettled: boolean;
}

/** Tries trunks for a bundle, from those that keep the arrangement of its ends to those that gather its pipes. */
class BundleSearch {
  private readonly contexts: RouteContext[];
  private readonly plans: TrunkPlans;
  private best?: Layout;
  private failure?: NoRoute;

  constructor(
    private readonly ends: BundleEnd[],
    private readonly work: SearchWork,
    private readonly aids: SearchAids & SteeringOptions,
  ) {
    this.contexts = ends[0].contexts;
    this.plans = new TrunkPlans(ends, gapOf(this.contexts.map(({ pipe }) => pipe)));
  }

  *route(): Steps<Layout | NoRoute> {
    const { plans, ends } = this;
    const saved = savedTrunkOf(this.contexts.map(({ pipe }) => pipe));
    const shaped =
      saved && (yield* this.layOn(saved, saved.offsets, saved.fans?.sides ?? [], saved.fans?.roominess ?? 0));
    if (shaped && (this.aids.shapedOnly || !isNoRoute(shaped))) return shaped;
    if (this.offer(this.straightRiser())) return this.best!;
    const kept = plans.kept();
    const packed = plans.packed();
    const sharesWays = ends.every(({ formations }) => formations.length > 0);
    const passable = sharesWays ? yield* this.keepArrangement(kept) : kept;
    const sealed = sharesWays ? yield* this.closeUp(packed) : undefined;
    if (sealed) return sealed;
    const halfSearched = passable.map((plan) => ({ ...plan, formations: plan.formations.with(1 - plan.home!, []) }));
    for (const plan of [...halfSearched.slice(0, 1), { ...packed[0], formations: [[], []] }])
      if (!this.best) yield* this.attempt(plan);
    return this.best ?? this.failure!;
  }

  /** Tries plans until one is settled. Returns those for which a trunk was found. */
  private *keepArrangement(kept: TrunkPlan[]): Steps<TrunkPlan[]> {
    const passable: TrunkPlan[] = [];
    for (const plan of kept) {
      const outcome = yield* this.attempt(plan);
      if (outcome === 'no trunk') continue;
      passable.push(plan);
      let isSettled = outcome === 'settled' && !this.plans.changesShape(plan);
      for (const other of this.plans.reordered(plan)) isSettled ||= (yield* this.attempt(other)) === 'settled';
      if (isSettled || outcome === 'settled') break;
    }
    return passable;
  }

  /**
   * Tries smaller trunks if there is no layout yet, or only one that goes far round an opening that one pipe can pass.
   * Returns the failure if even one pipe is sealed in.
   */
  private *closeUp(packed: TrunkPlan[]): Steps<NoRoute | undefined> {
    const { best, contexts, ends, work } = this;
    const { via, headroom } = contexts[0].pipe;
    const length = !best || best.trunk.isOutdoors ? Infinity : polylineLength(best.trunk.points);
    if (length < DETOUR * (squareLength([ends[0].centre, ...via, ends[1].centre]) + 2 * headroom)) return undefined;
    // With no failure either, no end had an arrangement to keep, and packing is the first thing to try.
    if (best ?? this.failure) {
      const thin = yield* findTrunk(ends, this.plans.thinnest(), 0, work, { memory: this.aids.memory });
      if (isNoRoute(thin) && thin.cause === 'sealed-in' && !best) return thin;
      if (best && (isNoRoute(thin) || thin.isOutdoors || length < WORTH_PACKING * polylineLength(thin.points)))
        return undefined;
    }
    for (const plan of packed) if (this.best === best) yield* this.attempt(plan);
    return undefined;
  }

  /** Keeps a layout if it is the cheapest so far, and says whether to look no further. */
  private offer(layout: Layout | undefined): boolean {
    const { bendCost, gridSize } = this.contexts[0].pipe;
    const costOf = ({ centrelines }: Layout): number =>
      centrelines.reduce((sum, { points }) => sum + polylineLength(points) + points.length * bendCost * gridSize, 0);
    const isBetter = (one: Layout, other: Layout): boolean =>
      (Number(!!one.trunk.isOutdoors) - Number(!!other.trunk.isOutdoors) || costOf(one) - costOf(other)) < 0;
    if (layout && (!this.best || isBetter(layout, this.best))) this.best = layout;
    return layout?.isSettled ?? false;
  }

  /** Ends that face each other up a wall or a shaft, or across a gap, need no search, however their row is turned. */
  private straightRiser(): Layout | undefined {
    const [start, end] = this.ends;
    const { via, alternative } = this.contexts[0].pipe;
    const travel = subtract(end.centre, start.centre);
    const faces = (way: Vec3): boolean => end.formations.some((other) => angleBetween(negate(other.way), way) < 1e-6);
    const formation = start.formations.find(({ way }) => angleBetween(way, travel) < Math.PI / 4 && faces(way));
    if (!formation || alternative > 0) return undefined;
    const rise = dot(travel, formation.way);
    if (!isSteep(formation.way) && rise > SHORT_RUN) return undefined;
    if (Math.hypot(...offsetOf(formation, travel)) > Math.min(rise / 4, 1)) return undefined;
    const trunk = { points: [start.centre, advance(start.centre, formation.way, rise)], up: formation.up };
    if (!passesVias(trunk, via)) return undefined;
    const offsets = start.points.map((point) => offsetOf(formation, subtract(point, start.centre)));
    const laid = layAlong(this.contexts, trunk, offsets, this.ends);
    return 'lines' in laid
      ? { trunk, offsets, centrelines: laid.centrelines, isSettled: laid.fanBends <= 2 }
      : undefined;
  }

  private *attempt(plan: TrunkPlan): Steps<'settled' | 'unsettled' | 'no trunk'> {
    const openSides = [0, 1].filter((side) => plan.formations[side].length === 0);
    const ladder = ROOMINESS[openSides.length > 0 ? 'searched' : 'laid'];
    for (const roominess of ladder) {
      const found = yield* findTrunk(this.ends, plan, roominess, this.work, this.aids);
      if (isNoRoute(found)) {
        // A later search has fewer steps left, and one that runs out of them says less than the failure before it.
        if (!this.failure || (roominess === ladder[0] && found.cause !== 'step-limit')) this.failure = found;
        return roominess === ladder[0] ? 'no trunk' : 'unsettled';
      }
      const offsets = plan.offsetsAlong(found);
      const trunks = withRoomForLanes(found, offsets, this.ends);
      if (openSides.length === 0 && this.offer(this.takingOff(found, trunks[0], offsets))) return 'settled';
      for (const trunk of trunks) {
        const layout = yield* this.layOn(trunk, offsets, openSides, roominess);
        if (!isNoRoute(layout)) return this.offer(layout) ? 'settled' : 'unsettled';
        this.failure = layout;
      }
      // More room does not put pipes in order.
      if (plan.mayMuddle && !this.plans.keepsOrder(found)) break;
      const meetsLevel = this.failure?.cause === 'too-narrow' && openSides.length === 0;
      if (meetsLevel && roominess === 0 && !plan.hasSquareCorners) {
        const outcome = yield* this.attempt({ ...plan, hasSquareCorners: true });
        if (outcome !== 'no trunk') return outcome;
      }
    }
    return 'unsettled';
  }

  /** The layout, if there is one, whose risers at the ends save the bends of a trunk that was found or has slid. */
  private takingOff(found: TrunkLine, slid: TrunkLine, offsets: Arrangement): Layout | undefined {
    const { contexts, ends } = this;
    const trunks = [...new Set([found, slid])].flatMap(withTakeOffs).sort((a, b) => a.points.length - b.points.length);
    for (const trunk of trunks.filter((line) => passesVias(line, contexts[0].pipe.via))) {
      const laid = layAlong(contexts, trunk, offsets, ends, 0);
      if ('lines' in laid) return { trunk, offsets, centrelines: laid.centrelines, isSettled: true };
    }
    return undefined;
  }

  /** Lays the pipes along a trunk. At `openSides`, 0 for the start and 1 for the end, each is searched to its lane. */
  private *layOn(
    trunk: TrunkLine,
    offsets: Arrangement,
    openSides: number[],
    roominess: number,
  ): Steps<Layout | NoRoute> {
    const { contexts, ends, work } = this;
    const laid = layAlong(
      contexts,
      trunk,
      offsets,
      ends.map((end, side) => (openSides.includes(side) ? undefined : end)),
    );
    if (!('lines' in laid)) {
      const cause = laid.isLevel ? 'too-narrow' : 'no-room';
      const failed = noRoute(contexts[0], cause, laid.point, (at) => `Its pipes have no room to turn near ${at}.`);
      return { ...failed, blockers: laid.pipe && [laid.pipe.owner] };
    }
    const centrelines =
      openSides.length > 0
        ? yield* new SearchedFans(ends, openSides, laid.lines, work).join(roominess)
        : laid.centrelines;
    const isSettled = laid.fanBends === 0 || (laid.fanBends <= 2 && this.plans.keepsOrder(trunk));
    const fans = openSides.length > 0 ? { sides: openSides, roominess } : undefined;
    return isNoRoute(centrelines) ? centrelines : { trunk, offsets, fans, centrelines, isSettled };
  }
}

/** The same pipe in the world, in the space of the bundle's first pipe. */
function inSpaceOf(leader: RouteContext, pipe: Pipe): RouteContext {
  if (pipe === leader.pipe) return leader;
  const { position, rotation } = leader.pipe;
  const own = new RouteContext(pipe, leader.obstacles);
  if ([position, rotation].join() === [pipe.position, pipe.rotation].join()) return own;
  const turned = (way: Direction): Direction =>
    way === 'any'
      ? way
      : leader.directionToLocal(
          own.directionToWorld(typeof way === 'string' ? DIRECTIONS[AXIS_DIRECTIONS.indexOf(way)] : way),
        );
  const [start, end] = SIDES.map((side) => leader.toLocal(own.toWorld(pipe[side])));
  const [startDir, endDir] = [turned(pipe.startDir), turned(pipe.endDir)];
  return new RouteContext({ ...pipe, position, rotation, start, end, startDir, endDir, via: [] }, leader.obstacles);
}

function* layOut(
  contexts: RouteContext[],
  work: SearchWork,
  aids: SearchAids & SteeringOptions,
): Steps<Layout | NoRoute> {
  const ends = SIDES.map((side) => BundleEnd.at(side, contexts));
  const outcome = ends.find(isNoRoute) ?? (yield* new BundleSearch(ends as BundleEnd[], work, aids).route());
  return isNoRoute(outcome) ? (buriedEndOf(contexts) ?? outcome) : outcome;
}

/** Routes pipes side by side. The first one's vias, space and search settings steer the trunk. */
export function* routeBundle(pipes: Pipe[], obstacles: Obstacles, aids: SearchAids & SteeringOptions): Steps<Route[]> {
  const leader = new RouteContext(pipes[0], obstacles);
  const contexts = pipes.map((pipe) => inSpaceOf(leader, pipe));
  const work = { steps: 0, gridSize: 0 };
  const outcome = yield* layOut(contexts, work, aids);
  if (isNoRoute(outcome)) {
    const blockers = outcome.blockers?.filter((name) => pipes.every((pipe) => pipe.name !== name));
    const failed = { ...outcome, blockers, message: `Bundle "${pipes[0].bundle}": ${outcome.message}` };
    return contexts.map((context) => routeOf(context, failed, work));
  }
  const trunk = {
    points: outcome.trunk.points.map((point) => leader.toWorld(point)),
    up: leader.directionToWorld(outcome.trunk.up),
    fans: outcome.fans,
  };
  return contexts.map((context, i) => {
    const centreline = outcome.centrelines[i];
    centreline.trunk = { offset: outcome.offsets[i], ...trunk };
    markSurfaces(context, centreline);
    return routeOf(context, { centreline }, work);
  });
}
