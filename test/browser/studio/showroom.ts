import { dressPipe } from '../../../src/dress/dress-pipe.js';
import { runOf } from '../../../src/dress/run.js';
import { finish } from '../../../src/math/steps.js';
import type { Dressing } from '../../../src/dress/piece.js';
import type { Surroundings } from '../../../src/dress/surroundings.js';
import { advance, distance, dot, heading, normalize, uprightTo, type Vec3 } from '../../../src/math/vec3.js';
import { resolvePipe, type Pipe, type PipeSpec } from '../../../src/project/pipe.js';
import { sectionOf } from '../../../src/project/section.js';
import { isFlexible } from '../../../src/project/styles.js';
import { centrelineThrough } from '../../../src/route/centreline-through.js';
import { plugLengthOf } from '../../../src/route/hang/anchors.js';
import { thinned } from '../../../src/route/hang/polyline.js';
import { drapeOfLength, pointsOf } from '../../../src/route/hang/catenary.js';
import type { Centreline } from '../../../src/route/centreline.js';
import type { Framing, Stage } from './shot.js';

const CEILING = 3;
const WALL = -0.7;
const REACH = 30;

const PLANES: { normal: Vec3; offset: number }[] = [
  { normal: [0, 1, 0], offset: 0 },
  { normal: [0, -1, 0], offset: -CEILING },
  { normal: [0, 0, 1], offset: WALL },
];

/** A floor, a ceiling and a back wall. */
export const SHOWROOM: Stage['level'] = [
  {
    positions: [-REACH, REACH].flatMap((x) => [x, 0, REACH, x, 0, WALL, x, CEILING, WALL, x, CEILING, REACH]),
    indices: [0, 1, 2].flatMap((i) => [i, i + 4, i + 5, i, i + 5, i + 1]),
  },
];

const SURROUNDINGS: Surroundings = {
  isClearOfLevel: () => true,
  isClearOfPipes: () => true,
  findSurface(from, to) {
    const along = heading(from, to);
    const hits = PLANES.filter(({ normal }) => dot(normal, along) < 0).map(({ normal, offset }) => {
      const reach = (offset - dot(normal, from)) / dot(normal, along);
      return { point: advance(from, along, reach), normal, distance: reach };
    });
    return hits.filter((hit) => hit.distance <= distance(from, to)).sort((a, b) => a.distance - b.distance)[0];
  },
};

/** Along the wall, up a riser, on under the ceiling and into the wall. */
// prettier-ignore
const RUN: Vec3[] = [[-4, 1, 0], [1, 1, 0], [1, 2.2, 0], [4, 2.2, 0], [4, 2.2, WALL]];

export const ACROSS_THE_ROOM: Framing = { from: [-3.6, 2, 7], to: [-0.7, 1.3, 0] };

export interface Exhibit {
  pipe: Pipe;
  route: { centreline: Centreline; message: string };
  dressing: Dressing;
}

/** A pipe dressed in the showroom. It needs no router, so pictures change only when the look does. */
export function exhibit(settings: Partial<PipeSpec>, points = RUN, extras: Partial<Centreline> = {}): Exhibit {
  const pipe = resolvePipe({ name: 'exhibit', path: points, ...settings });
  const { bendRadius } = sectionOf(pipe);
  const centreline: Centreline = {
    points,
    radii: points.map((_, i) => (i === 0 || i === points.length - 1 ? 0 : bendRadius)),
    closed: false,
    up: uprightTo(heading(points[0], points[1])),
    crossings: [],
    ...(points === RUN && { endSurface: [0, 0, 1] }),
    ...extras,
  };
  return {
    pipe,
    route: { centreline, message: '' },
    dressing: finish(dressPipe(runOf(pipe, centreline), SURROUNDINGS)),
  };
}

const CLOSE_UP_SIDE = normalize([-0.55, 0.3, 1]);

export const lookAt = (to: Vec3, away: number): Framing => ({ from: advance(to, CLOSE_UP_SIDE, away), to });

/** A short loop that hangs from the wall. */
function hangingSample(pipe: Pipe, width: number): { sample: Exhibit; near: Framing } {
  const ground = [{ x: -9 * width, y: 1.5 }, { x: 9 * width, y: 1.5 }]; // prettier-ignore
  // The turn takes some of this, and must leave a straight for the plug.
  const out = WALL + plugLengthOf(width) + 1.6 * width;
  const sag = pointsOf(ground, drapeOfLength(ground, 23 * width), []).map(({ x, y }): Vec3 => [x, y, out]);
  const ends = ground.map(({ x, y }): Vec3[] => [[x, y + width, WALL], [x, y + width, out]]); // prettier-ignore
  const line = centrelineThrough([...ends[0], ...thinned(sag).slice(1, -1), ...ends[1].reverse()], { bendRadius: 1 });
  const centreline: Centreline = { ...line, startSurface: [0, 0, 1], endSurface: [0, 0, 1] };
  const sample = {
    pipe,
    route: { centreline, message: '' },
    dressing: finish(dressPipe(runOf(pipe, centreline), SURROUNDINGS)),
  };
  return { sample, near: lookAt([0, 1.5 - 2 * width, out], 26 * width) };
}

/** A short run, scaled to the pipe, with an elbow and as much of its equipment as one picture holds. */
export function closeUpSample(look: Partial<PipeSpec>): { sample: Exhibit; near: Framing } {
  const { pipe } = exhibit(look);
  const { round, width } = sectionOf(pipe);
  if (isFlexible(pipe)) return hangingSample(pipe, width);
  const size = round ? width : width / 2.4;
  const hasValves = pipe.valveEvery + pipe.valveChance > 0;
  const hasGauges = pipe.gaugeEvery + pipe.gaugeChance > 0;
  const length = 17 * size;
  const settings: Partial<PipeSpec> = {
    ...look,
    valveAtStart: hasValves,
    valveEvery: 0,
    valveChance: 0,
    gaugeEvery: hasGauges ? 0.95 * length : 0,
    labelEvery: pipe.labelEvery && 1.45 * length,
    flangeEvery: hasValves || hasGauges ? 0 : 0.45 * length,
  };
  const height = 5 * size;
  const points: Vec3[] = [[-length, height, 0], [0, height, 0], [0, 2.9, 0]]; // prettier-ignore
  return { sample: exhibit(settings, points), near: lookAt([-0.58 * length, height + size, 0], 0.98 * length) };
}
