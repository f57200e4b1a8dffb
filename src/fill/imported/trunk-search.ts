import { advance, distance, dot, heading, type Vec3 } from '../../math/vec3.js';
import { isServed } from './floors.js';
import { turnRoom, type Lane } from './lane.js';
import { endingOf, movesFrom, type Move } from './moves.js';
import { freeLength, uprightPose, type FillContext } from './context.js';
import { lookAlong, worthTo, type Straight } from './straight.js';

/** The part of a run that lies in one room: the corners of its trunk, and the two ends of each pipe. */
export interface Stretch {
  points: Vec3[];
  starts?: Vec3[];
  ends?: Vec3[];
}

export interface FoundRun {
  stretches: Stretch[];
  /** In metres of fresh run, less its bends. */
  worth: number;
}

/** A run as far as the beginning of its last straight. */
interface Growth extends FoundRun {
  straight: Straight;
  metres: number;
}

/** How many runs grow on at each bend, out of how many that are looked along, and for how many bends. */
const BEAM = { kept: 3, looked: 7, depth: 14 };
/** Metres. Beyond `judged`, a longer free straight is no more promising. */
const LENGTH = { most: 90, judged: 14 };
const MAX_ENDINGS_TRIED = 24;

const promiseOf = ({ worth, straight }: Growth): number => worth + Math.max(0, ...straight.worth);

export const straightsOf = (stretches: Stretch[]): [Vec3, Vec3][] =>
  stretches.flatMap(({ points }) => points.slice(1).map((to, i): [Vec3, Vec3] => [points[i], to]));

function extended(stretches: Stretch[], { corners, passage }: Pick<Move, 'corners' | 'passage'>): Stretch[] {
  const last = stretches.at(-1)!;
  if (!passage) return stretches.with(-1, { ...last, points: [...last.points, ...corners] });
  const closed = { ...last, points: [...last.points, corners[0]], ends: passage.entries };
  return [...stretches.with(-1, closed), { points: [corners[1]], starts: passage.exits }];
}

/** The straights that a new one must keep away from. Those that lead up to it are near it, of course. */
const behind = (straights: [Vec3, Vec3][], from: Vec3, forward: Vec3, { width }: Lane): [Vec3, Vec3][] =>
  straights.filter(([start, end]) => distance(end, from) > 2 + width || dot(heading(start, end), forward) < -0.8);

/** What a move is likely to be worth, from one sweep. Nothing, if there is no room for it. */
function guessAt(context: FillContext, growth: Growth, move: Move, lane: Lane): number | undefined {
  const { corners, forward, passage } = move;
  if (corners.length === 2 && !passage) {
    const length = distance(corners[0], corners[1]);
    if (freeLength(context, corners[0], uprightPose(heading(corners[0], corners[1])), lane, length) < length)
      return undefined;
  }
  const from = advance(corners.at(-1)!, forward, 0.01);
  const free = freeLength(context, from, uprightPose(forward), lane, LENGTH.judged);
  if (free < 2 * turnRoom(lane)) return undefined;
  const place = context.floors.under(advance(from, forward, 0.7 * free));
  const isFresh = !place || !isServed(place, lane.heldBy);
  return growth.worth + worthTo(growth.straight, move.at) - move.cost + (isFresh ? free : 0);
}

/**
 * Grows a run from a point until it ends in the building, by a beam search for long straights over floor that no main
 * serves yet. `earlier` are straights of the same run that lead up to the point.
 */
export function growRun(
  context: FillContext,
  from: Vec3,
  forward: Vec3,
  lane: Lane,
  { earlier, drops }: { earlier: [Vec3, Vec3][]; drops: boolean },
): FoundRun | undefined {
  const straight = lookAlong(context, from, forward, lane, { trail: behind(earlier, from, forward, lane) });
  const all: Growth[] = [{ stretches: [{ points: [from] }], worth: 0, metres: 0, straight }];
  for (let depth = 0, beam = [...all]; depth < BEAM.depth && beam.length > 0; depth++) {
    const guesses = beam.flatMap((growth) =>
      [...movesFrom(context, growth.straight, lane)].flatMap((move) => {
        const guess = growth.metres + move.at < LENGTH.most ? guessAt(context, growth, move, lane) : undefined;
        return guess === undefined ? [] : { growth, move, guess };
      }),
    );
    const grown = guesses
      .sort((a, b) => b.guess - a.guess)
      .slice(0, BEAM.looked)
      .map(({ growth, move }): Growth => {
        const stretches = extended(growth.stretches, move);
        const trail = behind([...earlier, ...straightsOf(stretches)], move.corners.at(-1)!, move.forward, lane);
        return {
          stretches,
          worth: growth.worth + worthTo(growth.straight, move.at) - move.cost,
          metres: growth.metres + move.at,
          straight: lookAlong(context, move.corners.at(-1)!, move.forward, lane, { trail }),
        };
      });
    all.push(...grown);
    const best = Math.max(...all.map(promiseOf));
    beam = grown
      .filter((growth) => promiseOf(growth) > best - LENGTH.judged / 2)
      .sort((a, b) => promiseOf(b) - promiseOf(a))
      .slice(0, BEAM.kept);
  }
  return bestEnded(context, all, lane, drops);
}

function bestEnded(context: FillContext, all: Growth[], lane: Lane, drops: boolean): FoundRun | undefined {
  let best: FoundRun | undefined;
  const [first] = all;
  for (const growth of new Set([
    ...all.sort((a, b) => promiseOf(b) - promiseOf(a)).slice(0, MAX_ENDINGS_TRIED),
    first,
  ])) {
    if (best && promiseOf(growth) <= best.worth) break;
    const ending = endingOf(context, growth.straight, lane, drops);
    if (!ending) continue;
    const worth = growth.worth + worthTo(growth.straight, ending.at) - ending.cost;
    const stretches = extended(growth.stretches, ending);
    if (!best || worth > best.worth)
      best = { worth, stretches: stretches.with(-1, { ...stretches.at(-1)!, ends: ending.ends }) };
  }
  return best;
}
