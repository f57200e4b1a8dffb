// The trunks that are worth searching for, the most promising first.
import { dot, reject, subtract, UP, type Vec3 } from '../../math/vec3.js';
import type { Section } from '../../project/section.js';
import { isSteep, type BundleEnd, type Formation } from './ends.js';
import { centred, isOneGroup, orderOf, outlineOf, packed, packingOrder, STILL } from './lanes.js';
import type { Arrangement, Offset } from './lanes.js';
import { reachesOf, type TrunkLine } from './nest.js';

/** What a trunk's search is told, and how the pipes are to lie along the trunk that it finds. */
export interface TrunkPlan {
  /** The width and height of the trunk. */
  size: Offset;
  /** How it may leave the start and the end. Empty where the pipes must be searched to it one by one. */
  formations: Formation[][];
  /** The end whose arrangement it keeps. */
  home?: number;
  /** How far it may roll on the way: not at all, upside down, or onto its side too. */
  rolls: 'never' | 'over' | 'freely';
  /** Whether its pipes may arrive in another order than their ends stand in, which a stricter plan would prevent. */
  mayMuddle: boolean;
  /** Whether the search keeps the outside of each corner clear, at the price of keeping further from walls. */
  hasSquareCorners?: boolean;
  offsetsAlong(trunk: TrunkLine): Arrangement;
}

/** Free ends can be left in a dozen formations, and each shape costs a search. */
const MAX_SHAPES = 3;
const IN_LINE = 0.05;
const CROSSOVER_BENDS = 3;

const groupsOf = <T>(items: T[], keyOf: (item: T) => string): T[][] =>
  [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));

/** The fewest bends between two formations in an empty level, not counting changes of height. */
function bendsBetween(start: Formation, end: Formation, travel: Vec3): number {
  const risers = Number(isSteep(start.way)) + Number(isSteep(end.way));
  const backward = Number(dot(start.onward, travel) < IN_LINE) + Number(dot(end.onward, travel) > -IN_LINE);
  const facing = dot(start.onward, end.onward);
  const aside = Math.hypot(...reject(reject(travel, UP), start.onward));
  if (facing > 0.5) return risers + (aside > IN_LINE ? 2 : 4);
  if (facing > -0.5) return risers + (backward > 0 ? 3 : 1);
  return risers + (backward > 0 ? 4 : aside > IN_LINE ? 2 : 0);
}

/** Chooses cross-sections for a bundle's trunk from the way that its ends stand. */
export class TrunkPlans {
  private readonly sections: Section[];

  constructor(
    private readonly ends: BundleEnd[],
    private readonly gap: number,
  ) {
    this.sections = ends[0].sections;
  }

  /** Trunks that keep the arrangement of an end. */
  kept(): TrunkPlan[] {
    const shapes = this.ends.flatMap(({ formations }, home) => {
      const together = formations.filter(({ offsets }) => isOneGroup(this.sections, offsets));
      return groupsOf(together, (one) => one.shape).map((own) => {
        const isAlike = (other: Formation): boolean => other.shape === own[0].shape;
        const [inOrder, anyOrder] = [this.inOrder(home, own), this.keeping(home, own, isAlike, 'over')];
        return inOrder && this.rankOf(inOrder) <= this.rankOf(anyOrder) ? inOrder : anyOrder;
      });
    });
    const ranked = shapes.map((plan) => ({ plan, rank: this.rankOf(plan) })).sort((a, b) => a.rank - b.rank);
    const keyOf = ({ size }: TrunkPlan): string => size.map((side) => side.toFixed(2)).join();
    const plans = ranked.map(({ plan }) => plan);
    return groupsOf(plans, keyOf)
      .map(([plan]) => plan)
      .slice(0, MAX_SHAPES);
  }

  /** The same trunk, made to arrive with its pipes in the order of their ends, or else free to roll into it. */
  reordered(plan: TrunkPlan): TrunkPlan[] {
    const inOrder = plan.mayMuddle ? this.inEachOrder(plan.home!, plan.formations[plan.home!]) : [];
    if (!this.sections.every(({ round }) => round)) return inOrder;
    const side = Math.max(...plan.size);
    const formations = this.ends.map((end) => end.formations);
    return [...inOrder, { ...plan, size: [side, side], formations, rolls: 'freely', mayMuddle: false }];
  }

  /** Trunks with their pipes close together: a row, then for narrow places a block and a stack. */
  packed(): TrunkPlan[] {
    const { sections, gap, ends } = this;
    const count = sections.length;
    const widest = ends.map((end) => this.widest(end.formations));
    const { formations, rolls } = this.inEachOrder(0, widest[0])[0] ?? { formations: widest, rolls: 'over' };
    return [...new Set([count, count > 3 ? Math.ceil(Math.sqrt(count)) : 1, 1])].map((columns) => {
      const tallestFirst = [...sections.keys()].sort((a, b) => sections[b].height - sections[a].height);
      const { size } = outlineOf(sections, packed(sections, gap, tallestFirst, columns));
      const offsetsAlong = (trunk: TrunkLine): Arrangement => {
        const reaches = reachesOf(trunk);
        const standing = [ends[0].arrangement(reaches[0]), ends[1].arrangement(reaches.at(-1)!)];
        return packed(sections, gap, packingOrder(standing, columns), columns);
      };
      return { size, formations, rolls, mayMuddle: false, offsetsAlong };
    });
  }

  /** A trunk no larger than the largest pipe. Where that cannot pass, no packing can. */
  thinnest(): TrunkPlan {
    const size = outlineOf(
      this.sections,
      this.sections.map(() => STILL),
    ).size;
    const formations = this.ends.map((end) => end.formations);
    return { size, formations, rolls: 'over', mayMuddle: false, offsetsAlong: () => [] };
  }

  /** Whether a plan joins ends of different shapes, which a trunk that rolls may do with fewer bends. */
  changesShape({ formations: [starts, ends] }: TrunkPlan): boolean {
    return !starts.some((start) => ends.some((end) => end.shape === start.shape));
  }

  /** Whether a trunk brings its pipes to the end in the order in which they stand there. */
  keepsOrder(trunk: TrunkLine): boolean {
    const reaches = reachesOf(trunk);
    const [first, last] = this.ends.map((end, side) =>
      orderOf(this.sections, end.levelArrangement(reaches.at(-side)!)),
    );
    return first.join() === last.join();
  }

  /** Risers gather most simply into a level run that is square to their row. */
  private widest(formations: Formation[]): Formation[] {
    const heightOf = ({ offsets }: Formation): number => outlineOf(this.sections, offsets).size[1];
    const lowest = Math.min(...formations.map(heightOf));
    return formations.filter((one) => heightOf(one) < lowest + IN_LINE);
  }

  /** The upright trunk between those formations of an end, and of the other, that have their pipes in the same order. */
  private inOrder(home: number, own: Formation[]): TrunkPlan | undefined {
    const isAmong =
      (some: Formation[]) =>
      (one: Formation): boolean =>
        some.some((other) => other.order === one.order);
    const matched = own.filter(isAmong(this.ends[1 - home].formations));
    return matched.length > 0 ? this.keeping(home, matched, isAmong(matched), 'never') : undefined;
  }

  /** One such trunk for each order that the formations have, the likeliest first. */
  private inEachOrder(home: number, own: Formation[]): TrunkPlan[] {
    return groupsOf(own, (one) => one.order)
      .flatMap((alike) => this.inOrder(home, alike) ?? [])
      .sort((a, b) => this.rankOf(a) - this.rankOf(b));
  }

  private keeping(
    home: number,
    own: Formation[],
    isAlike: (other: Formation) => boolean,
    rolls: TrunkPlan['rolls'],
  ): TrunkPlan {
    const { sections, ends } = this;
    const others = ends[1 - home].formations;
    const away = others.some(isAlike) ? others.filter(isAlike) : others;
    const sizes = own.map(({ offsets }) => outlineOf(sections, offsets).size);
    return {
      size: [0, 1].map((axis) => Math.max(...sizes.map((size) => size[axis]))) as Offset,
      formations: home === 0 ? [own, away] : [away, own],
      home,
      rolls,
      mayMuddle: rolls === 'never' && own.some((one) => one.order !== own[0].order),
      offsetsAlong: (trunk) => {
        const reaches = reachesOf(trunk);
        const [end, pose] = [ends[home], reaches.at(-home)!];
        const hasLevelRun = reaches.some(({ forward }) => Math.abs(forward[1]) < 0.5);
        return centred(sections, hasLevelRun ? end.levelArrangement(pose) : end.arrangement(pose));
      },
    };
  }

  /** About the bends that a plan needs. Of equals, a row comes before a stack, and a narrow trunk before a wide one. */
  private rankOf({ formations: [starts, ends], size, home }: TrunkPlan): number {
    const travel = subtract(this.ends[1].centre, this.ends[0].centre);
    const bends = starts.flatMap((start) =>
      ends.map((end) => bendsBetween(start, end, travel) + (start.order === end.order ? 0 : CROSSOVER_BENDS)),
    );
    // Risers can meet any arrangement, so it is an end on a wall that decides.
    const isRiser = isSteep([starts, ends][home!][0].way);
    return Math.min(99, ...bends) + (size[1] > size[0] ? 0.5 : 0) + (size[0] + size[1]) / 10 + (isRiser ? 0.01 : 0);
  }
}
