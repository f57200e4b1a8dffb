// Clips cables along walls, and slings them across rooms.
import { advance, cross, distance, dot, lerp, negate, rotateAbout, tidy, UP, type Vec3 } from '../../math/vec3.js';
import type { Steps } from '../../math/steps.js';
import type { PipeSpec } from '../../project/pipe.js';
import { directionOf } from '../course.js';
import { DOWN } from '../points.js';
import type { Place } from './floors.js';
import { laneOf } from './lane.js';
import { floorBelow, freeLength, uprightPose, type FillContext } from './context.js';
import { lookAlong } from './straight.js';
import { compass, facingOf, type Sight } from './surfaces.js';

const MAX_CABLES = 400;
/** How many places are tried for each cable that is wanted. */
const TRIES = 6;
/** Metres. */
const ALONG = {
  shortest: 4,
  longest: 16,
  offWall: 0.14,
  fromCorner: 0.25,
  lowest: 2.45,
  highest: 3.6,
  underCeiling: 0.14,
};
const ACROSS = { shortest: 2, longest: 12, lowest: 2.7, highest: 5.5, underCeiling: 0.15 };
const BUNCH = 0.08;

/** How far a cable with this much slack sags over a span. */
const sagOf = (span: number, slack: number): number => span * Math.sqrt((3 * slack) / 8);

function wallBy({ surfaces, random }: FillContext, point: Vec3, reach: number): Sight | undefined {
  const walls = compass(random.next(), 4).flatMap((way) => surfaces.building(point, way, reach) ?? []);
  return walls
    .filter(({ normal }) => Math.abs(normal[1]) < 0.6)
    .sort((a, b) => a.distance - b.distance)
    .at(0);
}

function cableAlong(context: FillContext, { floor, height }: Place): Partial<PipeSpec> | undefined {
  const { surfaces, random, mood } = context;
  const { slack = 0, clipEvery = 0 } = mood.cables.look;
  const wall = wallBy(
    context,
    advance(floor, UP, Math.min(height - ALONG.underCeiling, random.between(ALONG.lowest, ALONG.highest))),
    3,
  );
  if (!wall || Math.abs(wall.normal[1]) > 0.1) return undefined;
  const facing = facingOf(wall);
  const sag = sagOf(clipEvery, slack);
  const section = { round: true, width: BUNCH, height: BUNCH + sag, bendRadius: 0 };
  const middle = advance(advance(wall.point, facing, ALONG.offWall), DOWN, sag / 2);
  const [start, end] = [1, -1].map((sign) => {
    const way = cross(sign > 0 ? facing : negate(facing), UP);
    const wallSide = -Math.sign(dot(cross(UP, way), facing));
    const lane = { ...laneOf([section], 'wall'), reach: ALONG.offWall + 0.1, wallSide };
    const { length, held } = lookAlong(context, middle, way, lane, { most: ALONG.longest / 2 });
    const metres = held > length - 0.8 ? length - ALONG.fromCorner : held;
    return surfaces.building(advance(advance(middle, UP, sag / 2), way, metres), negate(facing), lane.reach)?.point;
  });
  if (!start || !end || distance(start, end) < ALONG.shortest) return undefined;
  return { start: tidy(start), end: tidy(end), startDir: directionOf(facing), endDir: directionOf(facing) };
}

function cableAcross(context: FillContext, { floor, height }: Place): Partial<PipeSpec> | undefined {
  const { surfaces, random, mood } = context;
  const eye = advance(floor, UP, Math.min(height - ACROSS.underCeiling, random.between(ACROSS.lowest, ACROSS.highest)));
  const near = wallBy(context, eye, ACROSS.longest / 2);
  if (!near) return undefined;
  const way = rotateAbout(facingOf(near), UP, random.between(-0.5, 0.5));
  const far = surfaces.building(advance(near.point, way, 0.01), way, ACROSS.longest);
  if (!far || far.distance < ACROSS.shortest || -dot(far.normal, way) < 0.6) return undefined;
  for (const share of [1, 0.4, 0.12]) {
    const slack = Math.round(1000 * share * (mood.cables.look.slack ?? 0)) / 1000;
    // The strands of a bunch have more slack than the first.
    const sag = 1.4 * sagOf(far.distance, slack);
    const room = { width: BUNCH, height: sag + BUNCH };
    const from = advance(advance(near.point, way, 0.3), DOWN, sag / 2);
    const length = far.distance - 0.6;
    const isOverhead = [0.25, 0.5, 0.75].every((at) =>
      floorBelow(context, advance(lerp(near.point, far.point, at), DOWN, sag)),
    );
    if (isOverhead && freeLength(context, from, uprightPose(way), room, length) >= length)
      return {
        start: tidy(near.point),
        end: tidy(far.point),
        startDir: directionOf(near.normal),
        endDir: directionOf(far.normal),
        slack,
        clipEvery: 0,
      };
  }
  return undefined;
}

export function* hangCables(context: FillContext): Steps<void> {
  const { fitter, floors, random, density, mood } = context;
  for (const [rate, plan] of [
    [mood.cables.along, cableAlong],
    [mood.cables.across, cableAcross],
  ] as const) {
    let wanted = Math.min(MAX_CABLES, random.round((rate * density * floors.area) / 100));
    for (const place of random.shuffled(floors.places).slice(0, TRIES * wanted)) {
      const own = wanted > 0 && plan(context, place);
      const cable = own && {
        name: 'Cable',
        style: 'cable' as const,
        seed: random.whole(1, 9999),
        ...mood.cables.look,
        ...own,
      };
      const trial = cable && fitter.try([cable]);
      // Clips go by a wall's winding, and on a sheet that is wound wrongly they would lead the cable outdoors.
      const isIndoors =
        trial && trial.solved.solution.routes[0].centreline.points.slice(1, -1).every((point) => floors.under(point));
      if (isIndoors && fitter.keep(trial, 'branch')) wanted--;
      yield;
    }
  }
}
