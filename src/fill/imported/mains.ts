// Lays bundles from room to room, beginning with the longest ways through the level.
import type { Steps } from '../../math/steps.js';
import { advance, negate, type Vec3 } from '../../math/vec3.js';
import type { RoutedPipe } from '../../plant/built-pipe.js';
import type { PipeSpec } from '../../project/pipe.js';
import { centrelineThrough, cornersOf } from '../../route/centreline-through.js';
import { bundleAlong } from '../course.js';
import { MAIN_EQUIPMENT } from '../lines.js';
import { isServed, type Place } from './floors.js';
import { HELD_BY, reversedLane, type Lane } from './lane.js';
import type { FillContext } from './context.js';
import { bestStartAt, withFallback, zoneAt, type Start, type Zone } from './starts.js';
import { lookAlong } from './straight.js';
import { growRun, straightsOf, type Stretch } from './trunk-search.js';

const MAX_MAINS = 300;
/** How many places compete to begin each main, and how many rounds in a row may lay nothing. */
const ROUNDS = { places: 8, fruitless: 25 };
/** Metres: the least worth of the first main, of the first in each further zone, and of any other. */
const LEAST_WORTH = { first: 3, inZone: 6, later: 9 };

function stretchesFrom(context: FillContext, { point, forward, lane }: Start, leastWorth: number): Stretch[] {
  // The first half must leave the second its first straight.
  const { length } = lookAlong(context, point, negate(forward), reversedLane(lane));
  const reserved: [Vec3, Vec3] = [advance(point, forward, -length - 0.01), point];
  const ahead = growRun(context, point, forward, lane, { earlier: [reserved], drops: context.random.next() < 0.5 });
  if (!ahead) return [];
  const earlier = straightsOf(ahead.stretches).map(([from, to]): [Vec3, Vec3] => [to, from]);
  const behind = growRun(context, point, negate(forward), reversedLane(lane), { earlier, drops: true });
  if (!behind || ahead.worth + behind.worth < leastWorth) return [];
  const back = behind.stretches
    .map(({ points, starts, ends }) => ({ points: points.toReversed(), starts: ends, ends: starts }))
    .reverse();
  const [last, first] = [back.at(-1)!, ahead.stretches[0]];
  const middle = { points: cornersOf([...last.points, ...first.points]), starts: last.starts, ends: first.ends };
  return [...back.slice(0, -1), middle, ...ahead.stretches.slice(1)];
}

/** How a run's pipes find what holds them. */
const supportsOf = ({ heldBy, reach }: Lane): Pick<PipeSpec, 'supports' | 'supportReach'> => ({
  supports: heldBy,
  supportReach: Math.ceil(10 * reach) / 10,
});

/** Metres from a main within which no other is wanted. */
export const servedRadius = ({ density }: FillContext): number => 8 - 5.5 * density;

/** Fits a bundle in each room of a run, and returns their pipes. */
function fitMain(context: FillContext, number: number, { lines, lane }: Start, stretches: Stretch[]): RoutedPipe[] {
  const { fitter, floors, random } = context;
  const laid: RoutedPipe[] = [];
  for (const [room, { points, starts, ends }] of stretches.entries()) {
    const bundle = stretches.length > 1 ? `Main ${number}.${room + 1}` : `Main ${number}`;
    const strands = lines.map(({ title, look, section }, i) => ({
      spec: {
        name: `${bundle} ${title}`,
        ...(section.round && { ...MAIN_EQUIPMENT, seed: random.whole(1, 9999) }),
        ...look,
        ...supportsOf(lane),
      },
      offset: lane.members[i].offset,
      ends: [starts![i], ends![i]] as [Vec3, Vec3],
    }));
    const trunk = { points, up: centrelineThrough(points, { bendRadius: 0 }).up };
    const routed = fitter.fit(
      bundleAlong(bundle, trunk, strands),
      laid.length > 0 ? 'part' : 'main',
      laid.at(-1)?.pipe.name,
    );
    if (!routed) continue;
    laid.push(...routed);
    floors.serve(points, servedRadius(context), lane.heldBy);
  }
  return laid;
}

function layMain(context: FillContext, number: number, best: Start, zone: Zone): RoutedPipe[] {
  const leastWorth = number === 1 ? LEAST_WORTH.first : zone.hasMain ? LEAST_WORTH.later : LEAST_WORTH.inZone;
  for (const start of withFallback(context, best)) {
    const pipes = fitMain(context, number, start, stretchesFrom(context, start, leastWorth));
    if (pipes.length === 0) continue;
    zone.hasMain = true;
    return pipes;
  }
  return [];
}

const shareServed = (place: Place): number =>
  HELD_BY.filter((heldBy) => isServed(place, heldBy)).length / HELD_BY.length;

/** Lays mains until enough of the floor is in sight of one. Returns their pipes. */
export function* layMains(context: FillContext, onProgress: (fraction: number) => void): Steps<RoutedPipe[]> {
  const { floors, random, density } = context;
  const wanted = (0.25 + 0.75 * Math.min(1, 1.3 * density)) * floors.places.length;
  const laid: RoutedPipe[] = [];
  const zones: Zone[] = [];
  let [waiting, rivals] = [random.shuffled(floors.places), [] as { place: Place; start: Start }[]];
  for (let mains = 0, fruitless = 0; mains < MAX_MAINS && fruitless < ROUNDS.fruitless; yield) {
    const served = floors.places.reduce((sum, place) => sum + shareServed(place), 0);
    if (served >= wanted && mains > 0) break;
    onProgress(Math.min(1, served / wanted));
    waiting = waiting.filter((place) => shareServed(place) < 1);
    // A tall place that has one kind of main competes again, for the other.
    const isStale = ({ place, start }: (typeof rivals)[number]): boolean => isServed(place, start.lane.heldBy);
    waiting.push(...rivals.filter((rival) => isStale(rival) && shareServed(rival.place) < 1).map(({ place }) => place));
    rivals = rivals.filter((rival) => !isStale(rival));
    for (let added = 0; added < ROUNDS.places && rivals.length < 2 * ROUNDS.places && waiting.length > 0;) {
      const place = waiting.pop()!;
      const start = bestStartAt(context, place, zoneAt(context, zones, place.floor));
      if (start) added += Math.sign(rivals.push({ place, start }));
    }
    const best = rivals.sort((a, b) => a.start.score - b.start.score).pop();
    if (!best) break;
    const pipes = layMain(context, mains + 1, best.start, zoneAt(context, zones, best.place.floor));
    laid.push(...pipes);
    [mains, fruitless] = pipes.length > 0 ? [mains + 1, 0] : [mains, fruitless + 1];
  }
  return laid;
}
