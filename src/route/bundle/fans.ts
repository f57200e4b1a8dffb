// Leads lanes to the pipes' own ends without a search.
import { advance, angleBetween, cross, normalize, subtract, type Vec3 } from '../../math/vec3.js';
import type { Section } from '../../project/section.js';
import { along, minus, plus, sizeOf, STILL, type Arrangement, type Offset } from './lanes.js';
import { offsetBy, offsetOf, shifted, stationOn, type Lane, type Reach } from './nest.js';
import { sidestepsOf, type Sidestep } from './sidesteps.js';

/** Lanes along a trunk, and the ends that they must reach beyond its last straight. */
export interface FanSite {
  reaches: Reach[];
  lanes: Lane[];
  ends: Vec3[];
  /** By pipe: its section, and the straight that it needs at each end of its lane. */
  sections: Section[];
  rooms: [first: number, last: number][];
  /** The distance between centres at which any two pipes pass each other. */
  pitch: number;
  /** Metres along the trunk before which the pipes must stay in their lanes. */
  earliest: number;
  /** The most bends that a fan may add to a pipe. */
  mostBends: number;
}

/** One way to reach the ends. */
export interface Fan {
  /** The most bends that it adds to a pipe. */
  bends: number;
  /** Metres along the trunk before which it changes nothing. */
  begins: number;
  lanes(): Lane[];
}

/** A straight takes up this many metres of misalignment by running askew, at no more than `MAX_SKEW` metres a metre. */
export const SKEWABLE = 0.02;
const MAX_SKEW = 0.01;
const IN_LINE = 1e-5;
/** Radians. At a flatter bend, a small move aside would slide the corner a long way. */
const SHARP_ENOUGH = Math.PI / 7;
/** How many straights back from the ends a sidestep may lie. */
const SIDESTEP_STRAIGHTS = 4;
/** Metres of spare straight that make it worth trying a sidestep further back too. */
const SPARE = 1;

/** A pipe that turns a corner earlier or later than its neighbours moves aside, at no cost, in the plane of the bend. */
interface Slide {
  /** The straight that the corner begins. */
  straight: number;
  direction: Offset;
}

const crossOf = (a: Offset, b: Offset): number => a[0] * b[1] - a[1] * b[0];

/** No corner, the last one, and the last with another in a different plane. Two such make any change of places. */
function slideSets(reaches: Reach[], firstFree: number): Slide[][] {
  const slides = reaches.flatMap((reach, straight) => {
    const before = reaches[straight - 1]?.forward;
    if (straight <= firstFree || angleBetween(before, reach.forward) < SHARP_ENOUGH) return [];
    const [across, above] = offsetOf(reach, normalize(cross(before, reach.forward)));
    return { straight, direction: [-above, across] as Offset };
  });
  const last = slides.pop();
  if (!last) return [[]];
  const others = slides.filter(({ direction }) => Math.abs(crossOf(direction, last.direction)) > 0.5);
  return [[], [last], ...others.slice(-1).map((other) => [other, last])];
}

/** What each of some slides takes of a shift. */
function sharesOf(slides: Slide[], shift: Offset): Offset[] {
  return slides.map(({ direction }, k) => {
    const other = slides[1 - k]?.direction;
    return plus(STILL, direction, other ? crossOf(shift, other) / crossOf(direction, other) : along(shift, direction));
  });
}

/** The fans in which some corners slide, and one straight takes what is left of each pipe's shift. */
class FansWith {
  private readonly shares: Offset[][];
  private readonly rests: Arrangement;

  constructor(
    private readonly site: FanSite,
    private readonly slides: Slide[],
    shifts: Arrangement,
  ) {
    this.shares = shifts.map((shift) => sharesOf(slides, shift));
    this.rests = shifts.map((shift, i) => this.shares[i].reduce(minus, shift));
  }

  get needsNoStraight(): boolean {
    return this.rests.every((rest) => sizeOf(rest) < IN_LINE);
  }

  on(straight: number): Fan[] {
    const { site, slides, rests } = this;
    const reach = site.reaches[straight];
    const slidFrom = Math.min(...slides.map((slide) => site.reaches[slide.straight].distance));
    const lanes = this.moved(straight);
    const skewable = Math.min(SKEWABLE, MAX_SKEW * reach.length) + IN_LINE;
    const steps = rests.map((rest) => (sizeOf(rest) > skewable ? rest : STILL));
    if (slidFrom < site.earliest) return [];
    if (this.needsNoStraight) return [{ bends: 0, begins: slidFrom, lanes: () => lanes }];
    if (steps.every((step) => step === STILL))
      return [{ bends: 0, begins: Math.min(slidFrom, reach.distance), lanes: () => lanes }];
    if (site.mostBends === 0) return [];

    const origins = lanes.map(({ corners, detours }) => detours[straight].at(-1) ?? corners[straight]);
    const places = origins.map((origin) => offsetOf(reach, subtract(origin, reach.from)));
    return sidestepsOf(places, steps, site.sections, site.pitch).flatMap((sidestep) =>
      this.stationsFor(sidestep, straight, lanes, origins).map((station) => ({
        bends: Math.max(...sidestep.map((corners) => corners.length)),
        begins: Math.min(slidFrom, reach.distance + station + Math.min(...sidestep.flat().map((at) => at.station))),
        lanes: () =>
          lanes.map(({ corners, detours }, i) => {
            const points = sidestep[i].map((at) =>
              offsetBy(advance(reach.from, reach.forward, station + at.station), reach, plus(places[i], at.moved)),
            );
            return { corners, detours: detours.with(straight, [...detours[straight], ...points]) };
          }),
      })),
    );
  }

  /** The lanes with their corners where they will be, once `straight` has taken the rest. */
  private moved(straight: number): Lane[] {
    const { reaches, lanes, ends } = this.site;
    return lanes.map(({ corners, detours }, i) => {
      const slid = reaches.map((_, k) =>
        this.slides.reduce((sum, slide, s) => (slide.straight <= k ? plus(sum, this.shares[i][s]) : sum), STILL),
      );
      const from = (first: number): Offset[] => slid.map((sum, k) => (k >= first ? plus(sum, this.rests[i]) : sum));
      return { corners: shifted(reaches, corners, from(straight + 1), from(straight)).with(-1, ends[i]), detours };
    });
  }

  /** Where on a straight a sidestep has room, nearest to the ends first. */
  private stationsFor(sidestep: Sidestep, straight: number, lanes: Lane[], origins: Vec3[]): number[] {
    const { reaches, sections, rooms, earliest } = this.site;
    const radii = sections.map(({ bendRadius }) => bendRadius);
    const reach = reaches[straight];
    let [low, high] = [-Infinity, Infinity];
    for (const [i, corners] of sidestep.entries()) {
      if (corners.length === 0) continue;
      const isSquare = corners[1].station - corners[0].station < IN_LINE;
      const elbow = radii[i] * (isSquare ? 1 : Math.SQRT2 - 1);
      const before = origins[i] === lanes[i].corners[0] ? rooms[i][0] : radii[i];
      const after = straight === reaches.length - 1 ? rooms[i][1] : radii[i];
      const first = Math.max(stationOn(reach, origins[i]) + before + elbow, earliest - reach.distance);
      low = Math.max(low, first - corners[0].station);
      high = Math.min(high, stationOn(reach, lanes[i].corners[straight + 1]) - after - elbow - corners.at(-1)!.station);
    }
    if (high < low) return [];
    // A little more straight leaves room for a flange or a plate.
    const nearest = Math.max(high - Math.max(...radii), (low + high) / 2);
    return high - low > 2 * SPARE ? [nearest, Math.max(nearest - 2 * SPARE, (low + high) / 2)] : [nearest];
  }
}

/** The ways to lead lanes to their ends: those with the fewest bends first, and of those the nearest to the ends. */
export function* fansAt(site: FanSite): Generator<Fan> {
  const { reaches, lanes, ends } = site;
  const last = reaches.length - 1;
  const shifts = lanes.map(({ corners }, i) => offsetOf(reaches[last], subtract(ends[i], corners[last + 1])));
  const firstFree = Math.max(0, ...lanes.map(({ detours }) => detours.findLastIndex(({ length }) => length > 0)));
  const sets = slideSets(reaches, firstFree).map((slides) => new FansWith(site, slides, shifts));
  // Most bundles take the first fan, so the many with sidesteps are worked out only on demand.
  yield* sets.find((set) => set.needsNoStraight)?.on(last) ?? [];
  const straights = [...reaches.keys()].slice(firstFree).slice(-SIDESTEP_STRAIGHTS).reverse();
  const fans = sets.flatMap((set) => (set.needsNoStraight ? [] : straights.flatMap((straight) => set.on(straight))));
  yield* fans.filter(({ bends }) => bends <= site.mostBends).sort((a, b) => a.bends - b.bends);
}
