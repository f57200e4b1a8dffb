// Tests the room round a tee, which the search and the inspection of a branch both leave out.
import { NO_HIT } from '../collision/havok.js';
import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { include } from '../math/bounds.js';
import { advance, cross, distance, dot, lerp, normalize, type Vec3 } from '../math/vec3.js';
import { quote } from '../project/describe-issue.js';
import type { RouteContext } from './context.js';
import { noRoute, type NoRoute } from './no-route.js';
import { straightSolid } from './run-solids.js';

/** A stretch of a host, in world space, anywhere on which a tee has room. It may be a single point. */
export interface TeeStretch {
  /** Metres of the branch that a tee of the host's kit takes, with a reducer if it needs one. */
  kitReach?: number;
  /** The name of the pipe that it is on. */
  host: string;
  from: Vec3;
  to: Vec3;
  forward: Vec3;
  up: Vec3;
  width: number;
  height: number;
  /** A tray is open at the top and takes branches only from its sides. */
  sidesOnly: boolean;
  /** Whether it is on a branch of the pipe that was named. */
  isOnBranch: boolean;
  /** Set where another branch joins, and only the way opposite to it is left. */
  onlyToward?: Vec3;
}

/** One way for a branch to leave its host, in world space. */
export interface Takeoff {
  /** The number of the branch's heading, which `outward` and `up` spell out. */
  heading: number;
  outward: Vec3;
  /** The top of the branch's section. */
  up: Vec3;
  /** Metres from the host's centreline to its wall, to where inspection begins, and to the branch's first elbow. */
  skin: number;
  buried: number;
  straight: number;
}

interface Obstruction {
  point: Vec3;
  pipe?: string;
}

/** Metres of cost for a place where only a compact fitting has room. A tee slides away if that costs less. */
const COMPACT_TOLL = 1;
/** The size of a standard fitting with its joints, over that of the larger pipe. */
const FITTING_SWELL = 1.15;
/** Metres that are kept between the level and a solid that may touch it. Havok rounds vertices by less. */
const ROUNDING = 0.0015;

/** The room for a tee along one stretch of a host. */
export class TeeRoom {
  /** By sweep: the obstruction of a standard fitting anywhere on the stretch. Most stretches have none. */
  private readonly anywhere = new Map<number, Obstruction | undefined>();
  /** By heading and place: the tolls on a stretch that has an obstruction. */
  private readonly tolls = new Map<string, number>();
  private readonly asked: [point: Vec3, takeoff: Takeoff][] = [];

  constructor(
    private readonly context: RouteContext,
    readonly stretch: TeeStretch,
  ) {}

  /** What a takeoff at a world point costs: nothing, a toll if it needs a compact fitting, or Infinity if even that has no room. */
  tollOf(point: Vec3, takeoff: Takeoff): number {
    const { heading, buried } = takeoff;
    const { from, to } = this.stretch;
    this.asked.push([point, takeoff]);
    // The box round a fitting is the same on both sides of its host.
    const { sweep } = this.context.headings[heading];
    if (!this.anywhere.has(sweep))
      this.anywhere.set(sweep, this.obstructionOf(this.standardFitting(takeoff, from, to)));
    if (!this.anywhere.get(sweep)) return 0;
    const key = `${heading} ${point.map((value) => Math.round(value / ROUNDING)).join()}`;
    if (!this.tolls.has(key)) {
      const isTight = this.obstructionOf(this.standardFitting(takeoff, point, point));
      this.tolls.set(key, !isTight ? 0 : this.branchObstruction(point, takeoff, buried) ? Infinity : COMPACT_TOLL);
    }
    return this.tolls.get(key)!;
  }

  /** What blocks each takeoff that was asked about, before the branch could make its first bend. */
  *obstructions(): Iterable<Obstruction | undefined> {
    for (const [point, takeoff] of this.asked) yield this.branchObstruction(point, takeoff, takeoff.straight);
  }

  /** How far the host's and the branch's sections reach along the axis that is square to both pipes. */
  private depthsOf({ outward, up }: Takeoff): { normal: Vec3; host: number; branch: number; isUpright: boolean } {
    const { stretch, context } = this;
    const normal = normalize(cross(outward, stretch.forward));
    const isUpright = Math.abs(dot(normal, up)) > Math.SQRT1_2;
    const host = Math.abs(dot(normal, stretch.up)) > Math.SQRT1_2 ? stretch.height : stretch.width;
    return { normal, host, branch: isUpright ? context.section.height : context.section.width, isUpright };
  }

  /** A box round the standard fittings at all places between two points of the stretch. */
  private standardFitting(takeoff: Takeoff, from: Vec3, to: Vec3): Solid {
    const { forward, width, height } = this.stretch;
    const { size } = this.context;
    const { normal, host, branch } = this.depthsOf(takeoff);
    const reach = Math.max(size, width, height);
    return {
      kind: 'box',
      from: advance(from, forward, -reach),
      to: advance(to, forward, reach),
      up: normal,
      width: FITTING_SWELL * Math.max(2 * takeoff.skin, size > Math.max(width, height) ? size : 0),
      height: FITTING_SWELL * Math.max(host, branch),
    };
  }

  /** A compact fitting is a neck no deeper than the host, and then the branch itself, tested as far as `length`. */
  private branchObstruction(point: Vec3, takeoff: Takeoff, length: number): Obstruction | undefined {
    const { outward, up, skin } = takeoff;
    const { section } = this.context;
    const { host, branch, isUpright } = this.depthsOf(takeoff);
    const neck = { ...section, [isUpright && !section.round ? 'height' : 'width']: Math.min(host, branch) };
    const [root, wall, end] = [skin / 4, skin, length].map((metres) => advance(point, outward, metres));
    return (
      this.obstructionOf(straightSolid(root, wall, up, neck, -ROUNDING)) ??
      this.obstructionOf(straightSolid(wall, end, up, section, -ROUNDING))
    );
  }

  private obstructionOf(solid: Solid): Obstruction | undefined {
    const { context, stretch } = this;
    const bounds = boundsOfSolid(solid);
    const at = (fraction: number): Vec3 => lerp(solid.from, solid.to, fraction);
    include(context.obstacles.footprint, bounds);
    const fraction = Math.min(context.level.hit(solid), context.walls.hit(solid));
    if (fraction !== NO_HIT) return { point: at(fraction) };
    for (const { owner, solid: other } of context.solidsNear(bounds)) {
      // The branch that is here already shares the fitting, as a cross.
      const isOpposite =
        stretch.onlyToward && [other.from, other.to].some((end) => distance(end, stretch.from) < ROUNDING);
      const met = owner === stretch.host || isOpposite ? NO_HIT : context.obstacles.world.solids.hit(other, solid);
      if (met !== NO_HIT) return { point: at(met), pipe: owner };
    }
    return undefined;
  }
}

/** If no branch can leave the host at any place that was tried, says so and names what is in the way. */
export function explainNoTee(context: RouteContext, host: string, rooms: TeeRoom[], near: Vec3): NoRoute | undefined {
  const all: Obstruction[] = [];
  for (const room of rooms) {
    for (const obstruction of room.obstructions()) {
      if (!obstruction) return undefined;
      all.push(obstruction);
    }
  }
  if (all.length === 0) return undefined;
  const { point, pipe } = all.reduce((a, b) => (distance(b.point, near) < distance(a.point, near) ? b : a));
  const touches = context.touchesNear(point, 2 * context.size);
  const mesh = touches.sort((a, b) => a.distance - b.distance).at(0)?.mesh;
  const thing = pipe === undefined ? (mesh ? `the mesh ${quote(mesh.name)}` : 'the level') : `the pipe ${quote(pipe)}`;
  const describe = (at: string): string =>
    `There is no room for a tee on ${quote(host)}: ${thing} is in the way at ${at}.`;
  const blockers = [...new Set(all.flatMap((one) => one.pipe ?? []))];
  return { ...noRoute(context, 'no-room', context.toLocal(point), describe), ...(blockers.length > 0 && { blockers }) };
}
