// Weighs the places where a branch may join its hosts, by geometry alone.
import { isEqual } from '../math/equal.js';
import { transformPoint, type Matrix } from '../math/matrix.js';
import { nearestOnSegment } from '../math/segments.js';
import { steady, type Vec3 } from '../math/vec3.js';
import { axesBetween, SAME_LINE } from './search/grid.js';
import { HEADROOM_TOLL } from './search/tolls.js';
import type { TeeStretch } from './tee-room.js';
import type { Tees } from './tee.js';

/** Metres of cost for a tee on a branch, unless it points straight at the outlet. It keeps rows of outlets on the main. */
export const SUB_BRANCH_TOLL = 6;

/** A pin is rounded more coarsely than the ends of its stretch, so that it stays put as they move. */
export const PIN_PARTS = 1e9;

/** A stretch in the branch's space. One along a grid line has an `axis`, and cells on it besides its pin. */
export interface LocalStretch {
  stretch: TeeStretch;
  from: Vec3;
  to: Vec3;
  axis?: number;
  /** Its nearest point to where the route goes. */
  pin: Vec3;
}

/** How a branch looks at its hosts: its own space, the point there that it goes to, and what a turn costs. */
export interface Outlook {
  toLocal: Matrix;
  toward: Vec3;
  turnCost: number;
  /** The height of the floor under that point, if it lies within the headroom that the branch keeps over floors. */
  floor?: { height: number; headroom: number };
}

const metresAcross = (a: Vec3, b: Vec3): number => Math.abs(b[0] - a[0]) + Math.abs(b[2] - a[2]);

/** The cost of length, turns and tee from a point of a stretch to a stop, if nothing is in the way. */
function openCost({ stretch }: LocalStretch, tee: Vec3, stop: Vec3, turnCost: number, moreTurns = 0): number {
  const turns = Math.max(axesBetween(tee, stop).length - 1, 0) + moreTurns;
  const metres = metresAcross(tee, stop) + Math.abs(stop[1] - tee[1]);
  return metres + turns * turnCost + (stretch.isOnBranch && turns > 0 ? SUB_BRANCH_TOLL : 0);
}

/**
 * The least cost from any place on a stretch. Toward a low outlet, a route either crosses below the headroom or comes
 * down through it. The floor is taken to be level, so a pit could make a route cheaper than this.
 */
function leastCostFrom(local: LocalStretch, { toward, floor }: Outlook, turnCost: number): number {
  const { from, to, axis, pin } = local;
  const direct = openCost(local, pin, toward, turnCost);
  const overhead = floor ? Math.min(floor.height, from[1], to[1]) + floor.headroom : -Infinity;
  const across = metresAcross(pin, toward);
  if (overhead <= Math.max(pin[1], toward[1]) || across < SAME_LINE) return direct;
  const above: Vec3 = [toward[0], overhead, toward[2]];
  const tee = axis === undefined ? pin : nearestOnSegment(from, to, above);
  return Math.min(direct + HEADROOM_TOLL * across, openCost(local, tee, above, turnCost, 1) + overhead - toward[1]);
}

export class TeeChoice {
  readonly stretches: LocalStretch[];
  /** The one whose pin is the most promising place. */
  readonly best: LocalStretch;

  constructor(
    stretches: TeeStretch[],
    readonly outlook: Outlook,
  ) {
    const { toLocal, toward, turnCost } = outlook;
    this.stretches = stretches.map((stretch) => {
      const from = transformPoint(toLocal, stretch.from);
      const to = transformPoint(toLocal, stretch.to);
      const axes = axesBetween(from, to);
      const axis = axes.length === 1 ? axes[0] : undefined;
      return { stretch, from, to, axis, pin: steady(nearestOnSegment(from, to, toward), PIN_PARTS) };
    });
    const promise = this.stretches.map((one) => leastCostFrom(one, outlook, turnCost));
    this.best = this.stretches[promise.indexOf(Math.min(...promise))];
  }

  get isOnePlace(): boolean {
    return this.stretches.length === 1 && this.best.axis === undefined;
  }

  /** The most promising place, without the extent of its stretch. Its ends are in the branch's space. */
  get place(): TeeStretch {
    const { stretch, pin } = this.best;
    return { ...stretch, from: pin, to: pin };
  }

  /** What a route from the most promising place must cost less than, to beat those from all the others. */
  costToBeat(turnCost: number): number {
    const { best } = this;
    const { toward } = this.outlook;
    // From a place beside the one that is square to the stop, a route needs one more turn.
    const beside =
      best.axis === undefined ? Infinity : axesBetween(best.pin, toward).includes(best.axis) ? 0 : turnCost;
    const costs = this.stretches.map((one) => leastCostFrom(one, this.outlook, turnCost) + (one === best ? beside : 0));
    return Math.min(...costs) - SAME_LINE;
  }
}

/** A branch leaves square to its host, so it takes the direction of the nearest stretch that is not upright. */
export const hostDirectionOf = (tees?: Tees): Vec3 | undefined =>
  [...(tees?.start ?? []), ...(tees?.end ?? [])].find(({ forward }) => Math.abs(forward[1]) < 0.9)?.forward;

/** All that an obvious route needed of a branch's tees. The hosts may change in any other way, and it stays the same. */
export interface ObviousTee {
  side: keyof Tees;
  outlook: Outlook;
  hostDirection?: Vec3;
  place: TeeStretch;
  /** The most that the route costs, at this price of a turn. */
  cost: number;
  turnCost: number;
}

export function isStillObvious(tee: ObviousTee, tees: Tees | undefined): boolean {
  const stretches = tees?.[tee.side];
  if (!stretches?.length || !isEqual(hostDirectionOf(tees), tee.hostDirection)) return false;
  const choice = new TeeChoice(stretches, tee.outlook);
  return !choice.isOnePlace && isEqual(choice.place, tee.place) && tee.cost < choice.costToBeat(tee.turnCost);
}
