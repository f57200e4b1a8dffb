// Where the pipes of a bundle begin or finish, and the ways in which they can leave there together.
import {
  add,
  angleBetween,
  cross,
  distance,
  heading,
  negate,
  normalize,
  scale,
  uprightTo,
  type Vec3,
} from '../../math/vec3.js';
import { quote } from '../../project/describe-issue.js';
import type { Section } from '../../project/section.js';
import type { RouteContext } from '../context.js';
import { insideSolid, isInsideSolid } from '../diagnose.js';
import { NO_LEAD_OUT, type LeadOut } from '../inspect.js';
import { isNoRoute, type NoRoute } from '../no-route.js';
import { DIRECTIONS, Y_AXIS } from '../search/headings.js';
import { terminalAt, type Exit } from '../terminal.js';
import { narrowestGap, onOneBar, orderOf, type Arrangement } from './lanes.js';
import { offsetOf, poseOf, type Pose } from './nest.js';

export const SIDES = ['start', 'end'] as const;
export type Side = (typeof SIDES)[number];

/** One way for a pipe to leave its end. `room` is the straight that it needs before an elbow begins. */
export interface Outlet extends LeadOut {
  way: Vec3;
  room: number;
}

/** One way for all the pipes to leave together. Its axes are those of a trunk that runs from the start to the end. */
export interface Formation extends Pose {
  way: Vec3;
  /** The level direction, away from the end, that the pipes take first. */
  onward: Vec3;
  /** How they stand on that level run. */
  offsets: Arrangement;
  /** Two formations have the same `order` if they differ only in spacing, and the same `shape` if mirrored too. */
  order: string;
  shape: string;
}

/** Radians by which a pipe may leave off the direction that it was given. */
const SAME_WAY = 0.02;
/** Radians by which it may leave off square to its surface, to stay beside the others on uneven ground. */
const LEAN = Math.PI / 6;
/** Metres between risers, seen along the level run that they turn into, that let them lie in one row there. */
const ROW_GAP = 0.03;

const LEVEL_WAYS = DIRECTIONS.filter((axis) => axis[Y_AXIS] === 0);

export const isSteep = (way: Vec3): boolean => Math.abs(way[Y_AXIS]) > 0.75;

export const centroidOf = (points: Vec3[]): Vec3 => scale(points.reduce(add), 1 / points.length);

export const wayOf = (context: RouteContext, { stub, point, heading: index }: Exit): Vec3 =>
  stub ? heading(stub, point) : DIRECTIONS[context.headings[index].direction];

function outletsOf(context: RouteContext, exits: Exit[]): Outlet[] {
  return exits
    .filter(({ toll }) => toll === 0)
    .map((exit) => ({
      way: wayOf(context, exit),
      buried: exit.buried,
      lead: exit.lead,
      room: exit.stub ? exit.buried : exit.clearAfter,
    }));
}

const nameOf = ({ pipe }: RouteContext, side: Side): string => `${side} of ${quote(pipe.name)}`;

/** The failure for the first end that is inside a solid, if any is. */
export function buriedEndOf(contexts: RouteContext[]): NoRoute | undefined {
  for (const context of contexts) {
    const side = SIDES.find((one) => isInsideSolid(context, context.pipe[one]));
    if (side) return insideSolid(context, nameOf(context, side), context.pipe[side]);
  }
  return undefined;
}

/** The starts, or the ends, of a bundle's pipes. All its pipes are in one space. */
export class BundleEnd {
  readonly points: Vec3[];
  readonly centre: Vec3;
  /** Metres from the centre to the farthest point. */
  readonly spread: number;
  readonly sections: Section[];
  /** Empty if the pipes face different ways, or stand in each other's. */
  readonly formations: Formation[];

  static at(side: Side, contexts: RouteContext[]): BundleEnd | NoRoute {
    const outlets: Outlet[][] = [];
    for (const context of contexts) {
      const terminal = terminalAt(context, nameOf(context, side), context.pipe[side], context.pipe[`${side}Dir`]);
      if (isNoRoute(terminal)) return terminal;
      outlets.push(outletsOf(context, terminal.exits));
    }
    return new BundleEnd(side, contexts, outlets);
  }

  private constructor(
    readonly side: Side,
    readonly contexts: RouteContext[],
    private readonly outlets: Outlet[][],
  ) {
    this.points = contexts.map(({ pipe }) => pipe[side]);
    this.centre = centroidOf(this.points);
    this.spread = Math.max(...this.points.map((point) => distance(point, this.centre)));
    this.sections = contexts.map(({ section }) => section);
    this.formations = this.sharedWays().flatMap((way) => {
      const sense = side === 'start' ? (direction: Vec3): Vec3 => direction : negate;
      const forward = sense(way);
      return (isSteep(way) ? LEVEL_WAYS : [way]).flatMap((onward) => {
        const up = isSteep(way) ? normalize(cross(forward, cross([0, 1, 0], sense(onward)))) : uprightTo(forward);
        const pose = poseOf(forward, up);
        const offsets = this.levelArrangement(pose);
        if (narrowestGap(this.sections, offsets) <= 0) return [];
        const signs = orderOf(this.sections, offsets);
        return {
          forward,
          side: pose.side,
          up,
          way,
          onward,
          offsets,
          order: signs.join(),
          shape: signs.map(Math.abs).join(),
        };
      });
    });
  }

  /** How the ends stand across a straight that meets them. */
  arrangement(pose: Pose): Arrangement {
    return this.points.map((point) => offsetOf(pose, point));
  }

  /** How the pipes stand on the first level run. Risers can be any length, so they meet in a row if they fit in one. */
  levelArrangement(pose: Pose): Arrangement {
    const offsets = this.arrangement(pose);
    const row = onOneBar(this.sections, offsets);
    return isSteep(pose.forward) && narrowestGap(this.sections, row) > ROW_GAP ? row : offsets;
  }

  /** The way that one pipe must leave; zero if it may go several ways. */
  forcedWay(index: number): Vec3 {
    const [first, ...others] = this.outlets[index];
    return first && others.every(({ way }) => angleBetween(way, first.way) < SAME_WAY) ? first.way : [0, 0, 0];
  }

  /** What one pipe needs in order to leave in a direction. */
  outlet(index: number, direction: Vec3): Outlet {
    const context = this.contexts[index];
    const known = this.outlets[index];
    const nearest = (): Outlet | undefined =>
      known.find(({ way }) => angleBetween(way, direction) < SAME_WAY + context.pipe.slope);
    if (!nearest()) {
      const terminal = terminalAt(context, '', this.points[index], direction);
      if (!isNoRoute(terminal)) return outletsOf(context, terminal.exits)[0];
    }
    return nearest() ?? { ...NO_LEAD_OUT, way: direction, room: 0 };
  }

  private sharedWays(): Vec3[] {
    const suits = (way: Vec3): boolean =>
      this.outlets.every((outlets, i) => {
        const play = this.contexts[i].pipe[`${this.side}Dir`] === 'any' ? LEAN : SAME_WAY;
        return outlets.some((outlet) => angleBetween(outlet.way, way) < play);
      });
    const offered = this.outlets.flat().map(({ way }) => way);
    const axes = DIRECTIONS.filter((axis) => offered.includes(axis) && suits(axis));
    if (axes.length > 0) return axes;
    const mean = normalize(centroidOf(this.outlets.map((_, i) => this.forcedWay(i))));
    return [mean, ...offered].filter(suits).slice(0, 1);
  }
}
