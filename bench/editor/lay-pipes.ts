import type { Page } from 'playwright-core';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { advance, distance, heading, UP, type Vec3 } from '../../src/math/vec3.js';
import type { PipeSpec } from '../../src/project/pipe.js';
import { BUILT_IN_PRESETS } from '../../src/project/presets.js';

/** Metres: the height from which floors are looked for, how far the search goes, and the free room round an end. */
const [EYE_HEIGHT, REACH, ROOM] = [1.8, 40, 0.6];
/** Metres between a pipe's ends, and between any two ends. */
const [SHORTEST, LONGEST, APART] = [2, 7, 0.9];
const TRIES = 40_000;

/** Open spots on the floors near height 0, in a seeded order. */
function floorSpots(page: Page): Promise<Vec3[]> {
  const random = xoroshiro128plus(7);
  const coordinate = (): number => uniformInt(random, -2 * REACH, 2 * REACH) / 2;
  const eyes = Array.from({ length: TRIES }, (): Vec3 => [coordinate(), EYE_HEIGHT, coordinate()]);
  return page.evaluate(
    ({ eyes, room }) =>
      eyes.flatMap((origin) => {
        const { picker } = window.pipewright.viewport;
        const floor = picker.levelAlong({ origin, direction: [0, -1, 0] }, 2 * origin[1]);
        if (!floor || floor.normal[1] < 0.99 || floor.distance < 2 * room) return [];
        const knee: Vec3 = [origin[0], floor.point[1] + room / 2, origin[2]];
        const isCramped = [0, 1, 2, 3, 4, 5, 6, 7].some((eighth) => {
          const direction: Vec3 = [Math.cos((eighth * Math.PI) / 4), 0, Math.sin((eighth * Math.PI) / 4)];
          return picker.levelAlong({ origin: knee, direction }, room);
        });
        return isCramped ? [] : [floor.point];
      }),
    { eyes, room: ROOM },
  );
}

/** The index of the first spot that can be seen from `start`, and so is in the same room, or -1. */
const firstInSight = (page: Page, start: Vec3, spots: Vec3[]): Promise<number> =>
  page.evaluate(
    ({ origin, sights }) =>
      sights.findIndex(
        ({ direction, reach }) => !window.pipewright.viewport.picker.levelAlong({ origin, direction }, reach),
      ),
    {
      origin: advance(start, UP, ROOM),
      sights: spots.map((spot) => ({ direction: heading(start, spot), reach: distance(start, spot) })),
    },
  );

/** Pipes of every preset that does not glow, from floor to floor of the open level. */
export async function layPipes(page: Page, count: number): Promise<PipeSpec[]> {
  const presets = Object.keys(BUILT_IN_PRESETS).filter((name) => BUILT_IN_PRESETS[name].style !== 'conduit');
  const spots: Vec3[] = [];
  for (const spot of await floorSpots(page))
    if (spots.every((other) => distance(spot, other) > APART)) spots.push(spot);
  const pipes: PipeSpec[] = [];
  for (let start; pipes.length < count && (start = spots.shift());) {
    const from = start;
    const near = spots.filter((spot) => distance(spot, from) > SHORTEST && distance(spot, from) < LONGEST);
    const index = spots.indexOf(near[await firstInSight(page, start, near)]);
    if (index < 0) continue;
    const [name, preset] = [`Pipe ${pipes.length + 1}`, presets[pipes.length % presets.length]];
    pipes.push({ name, preset, slope: 0, start, startDir: '+y', end: spots.splice(index, 1)[0], endDir: '+y' });
  }
  if (pipes.length < count) throw new Error(`The level has open floor for only ${pipes.length} of ${count} pipes.`);
  return pipes;
}
