// Takes branches off mains: down walls, through them, and across rooms.
import { middles } from '../../generate/space.js';
import { nearestOnPolyline } from '../../math/segments.js';
import type { Steps } from '../../math/steps.js';
import { advance, cross, distance, dot, heading, negate, UP, type Vec3 } from '../../math/vec3.js';
import type { RoutedPipe } from '../../plant/built-pipe.js';
import type { PipeSpec } from '../../project/pipe.js';
import { sectionOf } from '../../project/section.js';
import { inSpace, pipeThrough, spaceAlong } from '../course.js';
import type { Trial } from '../fitter.js';
import { SPRINKLERS } from '../lines.js';
import { DOWN, HEADROOM } from '../points.js';
import { laneOf, turnRoom, type Lane } from './lane.js';
import { outletOf, type Outlet } from './outlets.js';
import { freeLength, landingsOf, MARGIN, passageThrough, riserFoot, uprightPose, type FillContext } from './context.js';
import { lookAlong, type Straight } from './straight.js';

/** The corners of a branch so far, and where it comes from: a tee on `host`, or the wall that `feed` goes into. */
interface Lead {
  corners: Vec3[];
  host?: string;
  feed?: Trial;
}

/** Metres that each kind of branch goes across a room at most, and that a range must. */
const ACROSS = { drop: 5, range: 11, vent: 4, leastRange: 2.5 };
/** Metres that a branch's hangers and brackets reach. This is under the headroom, so that it gets no posts. */
const REACH = 1.8;
/** Metres from a wall at which a range is capped, and that a vent sticks out of a wall or a duct. */
const STUB = { shortOfWall: 0.7, vent: 0.9, grille: 0.25 };
/** Metres round a drop in which no other pipe may be, at hand height. */
const ELBOW_ROOM = 1.2;
/** Metres from a wall within which a main is on it, and a drop may go round its front. */
const ON_WALL = 1;
/** Metres below a main at which a drop may cross to the wall, under a vault or other pipes. */
const LOWER = [0.5, 1, 1.8, 2.6];
/** The share of drops that are for the room beyond the wall, if there is one. */
const BEYOND = 0.6;
/** The sine of the steepest lean of a wall that takes a drop. */
const UPRIGHT = 0.05;

/** One outlet being led from a main, square to it. */
class Branch {
  private readonly lane: Lane;

  constructor(
    private readonly context: FillContext,
    private readonly name: string,
    private readonly outlet: Outlet,
    private readonly forward: Vec3,
  ) {
    const section = context.fitter.sectionOf(outlet.look);
    this.lane = { ...laneOf([section], 'ceiling'), reach: REACH };
  }

  /** Tries to leave a main at a point: sideways, over or under its neighbours, or round the front of a stack. */
  leave({ pipe }: RoutedPipe, tee: Vec3): boolean {
    const { context, lane, forward, outlet } = this;
    const { round, width, height } = sectionOf(pipe);
    const clear = Math.max(width, lane.width) + lane.bendRadius + 0.07;
    const leads = [[tee]];
    if (round) leads.push(...[clear, -clear].map((rise) => [tee, advance(tee, UP, rise)]));
    if (round && outlet.kind === 'drop') {
      const out = advance(tee, forward, -clear);
      const isOnWall = context.surfaces.level.blocks(tee, advance(tee, forward, ON_WALL));
      for (const fall of LOWER)
        leads.push(
          [tee, advance(tee, DOWN, fall)],
          ...(isOnWall ? [[tee, out, advance(out, DOWN, fall + height)]] : []),
        );
    }
    const isFree = (corners: Vec3[]): boolean =>
      corners.slice(1).every((to, i) => {
        const length = distance(corners[i], to);
        return freeLength(context, corners[i], uprightPose(heading(corners[i], to)), lane, length, pipe.name) >= length;
      });
    return leads.some((corners) => isFree(corners) && this.cross({ corners, host: pipe.name }));
  }

  private cross(lead: Lead): boolean {
    const { context, lane, forward, outlet } = this;
    const straight = lookAlong(context, lead.corners.at(-1)!, forward, lane, {
      host: lead.host,
      most: ACROSS[outlet.kind],
    });
    const isNearWall = straight.length < ACROSS.leastRange + STUB.shortOfWall;
    const goesBeyond = outlet.kind === 'drop' ? context.random.next() < BEYOND : isNearWall;
    const mayPass = lead.host !== undefined;
    if (mayPass && goesBeyond && this.pass(lead, straight)) return true;
    return this[outlet.kind](lead, straight) || (mayPass && !goesBeyond && this.pass(lead, straight));
  }

  /** The part before the wall is added only with the part beyond, so that no branch goes into a wall for nothing. */
  private pass(lead: Lead, straight: Straight): boolean {
    const { context, lane } = this;
    const passage = straight.ahead && passageThrough(context, straight.ahead, straight, lane);
    if (!passage) return false;
    const spec = this.specOf(lead, [passage.entries[0]], { endFitting: 'flange', valveAtStart: false });
    const feed = context.fitter.try([{ ...spec, name: `${spec.name} feed` }]);
    return feed !== undefined && this.cross({ corners: passage.exits, feed });
  }

  private drop(lead: Lead, { ahead, from }: Straight): boolean {
    const { context, lane, forward, outlet } = this;
    const offWall = Math.max(lane.width / 2 + MARGIN + 0.02, lead.feed ? turnRoom(lane) + 0.03 : 0);
    // After a passage, the drop is on the wall that it came through.
    const wall = lead.feed
      ? context.surfaces.look(advance(from, forward, offWall), negate(forward), 2 * offWall)
      : ahead;
    if (!wall || Math.abs(dot(wall.normal, forward)) < 0.9 || Math.abs(wall.normal[1]) > UPRIGHT) return false;
    const top = advance(wall.point, forward, (lead.feed ? offWall : -offWall) / Math.abs(dot(wall.normal, forward)));
    const floor = riserFoot(context, top, wall, lane.width);
    if (!floor) return false;
    const isBroken = context.random.next() < context.mood.breaks;
    const height = isBroken ? context.random.between(1.2, HEADROOM - 0.1) : outlet.height!;
    const foot = advance(floor, UP, height);
    const hand = advance(floor, UP, 0.9);
    const room = { kind: 'capsule' as const, from: hand, to: hand, radius: ELBOW_ROOM };
    if (context.fitter.pipeHit(room) <= 1) return false;
    if (height === 0 && !landingsOf(context, advance(foot, UP, 0.3), uprightPose(DOWN), lane, 1)) return false;
    // It is drawn from its foot, where its valve is within reach.
    const corners = [...lead.corners, top, foot].reverse();
    const space = spaceAlong(forward);
    const spec: PipeSpec = {
      name: this.name,
      ...(lead.host !== undefined && { endOn: lead.host }),
      ...space,
      ...outlet.look,
      startFitting: isBroken ? 'broken' : outlet.fitting,
      ...(isBroken && { valveAtStart: false }),
      labelEvery: 0,
      supportSpacing: 1.5,
      supportReach: this.reachOver(from, top),
    };
    return this.fit(lead, pipeThrough(spec, inSpace(space, corners))) !== undefined;
  }

  private range(lead: Lead, { from, length, held }: Straight): boolean {
    const { context, forward, name } = this;
    const metres = Math.min(length - STUB.shortOfWall, held + 0.5);
    if (metres < (lead.feed ? 1 : ACROSS.leastRange)) return false;
    const end = advance(from, forward, metres);
    const range = this.fit(lead, this.specOf(lead, [end], {}));
    if (!range) return false;
    const space = spaceAlong(forward);
    const head = { name: name.replace(/ range$/, ''), startOn: range.pipe.name, ...space, ...SPRINKLERS.head };
    for (const at of middles(Math.min(1, metres / 2), metres, SPRINKLERS.spacing(context.density))) {
      const tee = advance(from, forward, at);
      const tip = advance(tee, DOWN, SPRINKLERS.drop);
      if (!context.surfaces.level.blocks(tip, advance(tip, DOWN, HEADROOM - 0.1)))
        context.fitter.fit([pipeThrough(head, inSpace(space, [tee, tip]))], 'part');
    }
    return true;
  }

  private vent(lead: Lead, { from, length, held }: Straight): boolean {
    const metres = lead.feed ? STUB.grille : Math.min(STUB.vent, held + 0.6);
    if (length < metres + 1) return false;
    return !!this.fit(
      lead,
      this.specOf(lead, [advance(from, this.forward, metres)], { endFitting: 'grille', supports: 'none' }),
    );
  }

  /** The reach that finds the ceiling and the wall, and nothing under the level part of a drop. */
  private reachOver(from: Vec3, to: Vec3): number {
    const gaps = middles(0, 1, 0.5 / distance(from, to)).map(
      (share) =>
        this.context.surfaces.look(advance(from, this.forward, share * distance(from, to)), DOWN, REACH + 0.2)
          ?.distance ?? Infinity,
    );
    return Math.max(0.3, Math.floor(10 * Math.min(REACH, Math.min(...gaps) - 0.2)) / 10);
  }

  private specOf({ corners, host }: Lead, onward: Vec3[], settings: Partial<PipeSpec>): PipeSpec {
    const space = spaceAlong(this.forward);
    const supports = { supports: 'ceiling' as const, supportReach: this.lane.reach };
    const spec = {
      name: this.name,
      ...(host !== undefined && { startOn: host }),
      ...space,
      ...this.outlet.look,
      labelEvery: 0,
      ...supports,
      ...settings,
    };
    return pipeThrough(spec, inSpace(space, [...corners, ...onward]));
  }

  private fit({ feed }: Lead, spec: PipeSpec): RoutedPipe | undefined {
    const { fitter } = this.context;
    if (!feed) return fitter.fit([spec], 'branch')?.[0];
    const beyond = fitter.try([spec]);
    // A wall lies between the two, so neither can be in the other's way.
    const fed = beyond && fitter.keep(feed, 'branch');
    return fed && fitter.keep(beyond, 'part', fed[0].pipe.name)?.[0];
  }
}

/** Metres along a bundle from each branch to the next. */
const spacingOf = ({ density }: FillContext): number => 6 - 4 * density;
/** Metres at each end of a straight that take no tee, and by which a tee may slide to find room. */
const TEE = { fromCorner: 0.9, slides: [0, 0.5, -0.5] };

/** Takes branches off the pipes of one bundle, in turn. */
export function* layBranches(context: FillContext, bundle: RoutedPipe[]): Steps<void> {
  const { random } = context;
  let queue = random.shuffled(bundle);
  let last: RoutedPipe | undefined;
  const { points } = bundle[0].route.centreline;
  for (const [i, to] of points.slice(1).entries()) {
    const [length, along] = [distance(points[i], to), heading(points[i], to)];
    if (Math.abs(along[1]) > 1e-3 || length < 2 * TEE.fromCorner + 0.3) continue;
    const side = cross(UP, along);
    for (const at of middles(TEE.fromCorner, length - TEE.fromCorner, spacingOf(context))) {
      const ways = random.shuffled([side, negate(side)]);
      // No main has two branches in a row, however easy they would be.
      const served = queue.slice(0, last ? -1 : undefined).find((main) =>
        TEE.slides.some((slide) => {
          const { point, gap } = nearestOnPolyline(main.route.centreline.points, advance(points[i], along, at + slide));
          const outlet = outletOf(main.pipe);
          const name = `${main.pipe.bundle || main.pipe.name} ${outlet.title}`;
          return gap < 3 && ways.some((way) => new Branch(context, name, outlet, way).leave(main, point));
        }),
      );
      last = served;
      if (served) queue = [...queue.filter((main) => main !== served), served];
      yield;
    }
  }
}
