// Lists the supports that could stand at one place, in the order in which they are preferred.
import { advance, cross, dot, length, negate, normalize, reject, UP, uprightTo, type Vec3 } from '../../math/vec3.js';
import { RESTING_GAP, type Assembly } from '../assembly.js';
import { nearestFirst } from '../hand/turns.js';
import type { Layout } from '../layout.js';
import { DOWN, isRiser, reachToward, type Place, type Run } from '../run.js';
import type { SurfaceHit } from '../surroundings.js';
import { variantsOf } from '../variants.js';
import { Frame } from './bundle-frames.js';
import { findFooting } from './footing.js';
import { crossingsAt, racksOf, type Crossing, type Rack } from './lanes.js';
import { bracket, hanger, stand } from './single-supports.js';

export type Candidates = Iterable<Assembly | undefined, void>;

/** People walk under a run higher than this, so a post there is the last resort. */
const HEADROOM = 2.1;
/** Metres by which a post under the open sky may be taller than `supportReach`, if the user left that alone. */
const EXTRA_POST_HEIGHT = 12;
/** Metres within which a stack of pipes counts as running along a wall, and so is fixed to it first. */
const BESIDE_WALL = 0.6;
/** When a riser's wall is chosen, each tier of the frame counts as this many metres of distance. */
const TIER_COST = 0.5;
const LIGHT_STEEL = 0.6;
/** The cosine above which a leg is square to its wall. */
const SQUARE_ON = 0.9998;

/** A place for a support. `mount` overrides the pipe's `supports`, and `toward` rules out the walls on other sides. */
export type SupportPlace = Place & { mount?: string; toward?: Vec3 };

const allows = ({ run }: Layout, { mount = run.pipe.supports }: SupportPlace, kind: string): boolean =>
  mount === 'auto' || mount === kind;
const alone = ({ run }: Layout, { span, along }: Place): Crossing[] => [
  { run, straight: span, point: advance(span.point, span.forward, along) },
];

/** The pipe that is farthest out in a direction. A ray from any other could be stopped by its neighbours. */
const outermost = (pipes: Crossing[], direction: Vec3): Crossing =>
  pipes.reduce((a, b) => (dot(b.point, direction) > dot(a.point, direction) + 1e-6 ? b : a));

/** The surface beyond some pipes, with its distance from the centreline of the outermost. */
function surfaceBeside(layout: Layout, pipes: Crossing[], direction: Vec3, extraReach = 0): SurfaceHit | undefined {
  const { run, straight, point } = outermost(pipes, direction);
  // Any other pipe is an obstacle to the ray, so the ray starts outside it.
  const skin =
    run === layout.run
      ? 0
      : reachToward(run.section, straight, direction) / length(cross(direction, straight.forward)) + RESTING_GAP;
  const hit = findFooting(layout, advance(point, direction, skin), direction, run.size / 2 + extraReach - skin);
  return hit && { point: hit.point, distance: hit.distance + skin, normal: hit.normal, patch: hit.patch };
}

interface Wall {
  direction: Vec3;
  hit: SurfaceHit;
}

/** The walls beside some pipes, nearest first. A round riser has no sides of its own, so it faces each wall squarely. */
function wallsBeside(layout: Layout, place: SupportPlace, pipes: Crossing[]): Wall[] {
  const { span, toward } = place;
  if (!allows(layout, place, 'wall')) return [];
  const side = cross(isRiser(span) ? span.up : uprightTo(span.forward), span.forward);
  const sides = isRiser(span) ? [side, negate(side), span.up, negate(span.up)] : [side, negate(side)];
  const directions = toward ? nearestFirst(sides, toward).slice(0, 1) : sides;
  const mayTurn = isRiser(span) && pipes.every(({ run }) => run.section.round);
  const wallToward = (direction: Vec3): Wall | undefined => {
    const hit = Math.abs(direction[1]) < 0.3 ? surfaceBeside(layout, pipes, direction) : undefined;
    return hit && { direction, hit };
  };
  const walls = directions.map((direction) => {
    const wall = wallToward(direction);
    if (!wall || !mayTurn) return wall;
    const square = normalize(reject(negate(wall.hit.normal), span.forward));
    return (dot(square, direction) < SQUARE_ON && wallToward(square)) || wall;
  });
  return walls.filter((wall) => wall !== undefined).sort((a, b) => a.hit.distance - b.hit.distance);
}

/** A low floor, a near ceiling, a wall, and then a far ceiling. */
function* inOrder(
  layout: Layout,
  place: Place,
  pipes: Crossing[],
  kinds: {
    onFloor(hit: SurfaceHit): Assembly | undefined;
    hung(ceiling?: SurfaceHit): Assembly | undefined;
    onWalls(): Candidates;
  },
): Candidates {
  if (isRiser(place.span)) return yield* kinds.onWalls();
  const { size, pipe } = layout.run;
  const mayHang = allows(layout, place, 'ceiling');
  const lessReach = mayHang ? Math.min(0, HEADROOM - size / 2 - pipe.supportReach) : 0;
  const floor = allows(layout, place, 'floor') && surfaceBeside(layout, pipes, DOWN, lessReach);
  if (floor) yield kinds.onFloor(floor);
  const ceiling = mayHang ? surfaceBeside(layout, pipes, UP) : undefined;
  // A hanger that is longer than the usual reach looks worse than a bracket.
  const hangsLast = mayHang && (ceiling?.distance ?? Infinity) > size / 2 + pipe.supportReach;
  if (mayHang && !hangsLast) yield kinds.hung(ceiling);
  yield* kinds.onWalls();
  if (hangsLast) yield kinds.hung(ceiling);
}

export const singleSupportsAt = (layout: Layout, place: Place): Candidates =>
  inOrder(layout, place, alone(layout, place), {
    onFloor: (floor) => stand(layout, place, DOWN, floor),
    hung: (ceiling) => hanger(layout, place, ceiling),
    onWalls: () =>
      variantsOf(wallsBeside(layout, place, alone(layout, place)), ({ direction, hit }) =>
        isRiser(place.span) ? stand(layout, place, direction, hit) : bracket(layout, place, direction),
      ),
  });

/** Bars that lie along a wall, on stand-offs. */
function* onStandOffs(layout: Layout, rack: Rack | undefined, direction: Vec3): Candidates {
  if (rack) for (const lightness of [1, LIGHT_STEEL]) yield new Frame(layout, rack, lightness).onLegs(direction);
}

function* riserFramesAt(layout: Layout, place: Place, crossings: Crossing[]): Candidates {
  const options = wallsBeside(layout, place, crossings).flatMap(({ direction, hit }) =>
    [negate(direction), direction].map((up) => {
      const racks = racksOf(place, crossings, up);
      return { direction, cost: hit.distance + TIER_COST * (racks.whole?.tiers.length ?? 0), ...racks };
    }),
  );
  options.sort((a, b) => a.cost - b.cost);
  for (const { whole, direction } of options) yield* onStandOffs(layout, whole, direction);
  for (const { ownTier, direction } of options) yield* onStandOffs(layout, ownTier, direction);
}

/** A stack of round pipes is clipped to one upright bar. Any other rack has an arm under each tier. */
function* wallFramesOf(layout: Layout, rack: Rack, walls: Wall[]): Candidates {
  const { place, tiers } = rack;
  const lanes = tiers.flat().sort((a, b) => Number(b.run === layout.run) - Number(a.run === layout.run));
  for (const { direction } of walls) {
    const upright = tiers.length > 1 ? racksOf(place, lanes, negate(direction)).whole : undefined;
    const isStack = upright?.tiers.length === 1 && lanes.every(({ run }) => run.section.round);
    if (isStack) yield* onStandOffs(layout, upright, direction);
    yield new Frame(layout, rack).onArms(direction);
    if (!isStack) yield* onStandOffs(layout, upright, direction);
  }
}

/** `others` are the other pipes of the bundle. With `post`, the only frames stand on posts made for that height. */
export function* framesAt(layout: Layout, place: Place, others: Run[], post?: number): Candidates {
  const crossings = crossingsAt(place, layout.run, others);
  if (crossings.length < 2) return;
  if (isRiser(place.span)) return yield* riserFramesAt(layout, place, crossings);
  const { whole, ownTier } = racksOf(place, crossings, uprightTo(place.span.forward));
  for (const rack of [whole, ownTier].filter((one) => one !== undefined)) {
    if (post !== undefined) {
      yield new Frame(layout, rack).onLegs(DOWN, post);
      continue;
    }
    const walls = (): Wall[] => wallsBeside(layout, place, rack.tiers.flat());
    const near = rack.tiers.length > 1 ? walls().filter(({ hit }) => hit.distance < BESIDE_WALL) : [];
    yield* wallFramesOf(layout, rack, near);
    yield* inOrder(layout, place, rack.tiers.flat(), {
      onFloor: () => new Frame(layout, rack).onLegs(DOWN),
      hung: () => new Frame(layout, rack).onLegs(UP),
      onWalls: () => wallFramesOf(layout, rack, walls().slice(near.length)),
    });
  }
}

/** Posts from a floor that is within reach, but far enough below to walk under. */
export function* walkwayPostsAt(layout: Layout, place: Place, others?: Run[]): Candidates {
  if (!allows(layout, place, 'floor') || isRiser(place.span)) return;
  const floor = surfaceBeside(layout, crossingsAt(place, layout.run, others ?? []), DOWN);
  if (floor) yield* others ? framesAt(layout, place, others, 0) : [stand(layout, place, DOWN, floor)];
}

/** The ground for a tall post, where it is beyond the usual reach and there is nothing overhead to hang from. */
export function groundFarBelow(layout: Layout, place: Place, others: Run[] = []): SurfaceHit | undefined {
  const { pipe, size } = layout.run;
  if (!pipe.adaptive.supportReach || !allows(layout, place, 'floor') || isRiser(place.span)) return undefined;
  const pipes = crossingsAt(place, layout.run, others);
  const ground = surfaceBeside(layout, pipes, DOWN, EXTRA_POST_HEIGHT);
  if (!ground || ground.distance <= size / 2 + pipe.supportReach) return undefined;
  return allows(layout, place, 'ceiling') && surfaceBeside(layout, pipes, UP) ? undefined : ground;
}

export function* tallPostsAt(layout: Layout, place: Place, others?: Run[]): Candidates {
  const ground = groundFarBelow(layout, place, others);
  if (ground) yield* others ? framesAt(layout, place, others, ground.distance) : [stand(layout, place, DOWN, ground)];
}
