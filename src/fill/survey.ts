import type { CollisionLayer, SurfaceHit } from '../collision/layer.js';
import type { Random } from '../generate/random.js';
import type { LevelMesh } from '../level/level.js';
import type { Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import { advance, dot, UP, type Vec3 } from '../math/vec3.js';
import { EYE, withAxis } from './points.js';

/** A place where somebody could stand. */
export interface FloorPoint {
  floor: Vec3;
  /** Metres to what is overhead; Infinity under the sky. */
  height: number;
}

export interface Survey {
  floorPoints: FloorPoint[];
  /** Square metres of floor. */
  area: number;
}

export const DOWN: Vec3 = [0, -1, 0];

const MIN_HEIGHT = 2.35;
/** The cosine of the steepest slope that is a floor. */
const FLAT_ENOUGH = 0.8;
/** Metres between the vertical rays that look for floors, unless that would make too many. */
const COLUMN_SPACING = 1.5;
const MAX_COLUMNS = 20_000;
const MIN_COLUMNS = 200;
const MAX_SURFACES = 400;
const PAST_SURFACE = 0.02;
const SIGHT = 80;
const LOOKS = 8;
/** How many looks round may see nothing, under a roof and under the sky, before a place counts as outside. */
const MAX_ESCAPES = { roofed: 2, open: 0 };
/** The share of surfaces seen from behind above which a place is the inside of a solid. */
const SOLID_BACKS = 0.65;
/** With fewer than this share of places in the open, the level is taken to be wound inside out. */
const INSIDE_OUT = 0.05;

export const compass = (turn: number): Vec3[] =>
  Array.from({ length: LOOKS }, (_, i) => {
    const angle = (2 * Math.PI * (i + turn)) / LOOKS;
    return [Math.cos(angle), 0, Math.sin(angle)];
  });

/** Every surface that a vertical ray meets, from the top down. */
function surfacesUnder(level: CollisionLayer, top: Vec3, bottom: number): SurfaceHit[] {
  const touches: SurfaceHit[] = [];
  for (let from = top; touches.length < MAX_SURFACES && from[1] > bottom;) {
    const touch = level.ray(from, withAxis(top, 1, bottom));
    if (!touch) break;
    touches.push(touch);
    from = withAxis(top, 1, Math.min(touch.point[1], from[1]) - PAST_SURFACE);
  }
  return touches;
}

/**
 * No single surface can be trusted to be closed or to face the right way, so all the surfaces seen from a point vote.
 */
function placeOf(
  level: CollisionLayer,
  floor: SurfaceHit,
  ceiling: SurfaceHit | undefined,
): 'open' | 'solid' | 'outside' {
  const eye = advance(floor.point, UP, EYE);
  const seesBack = compass(0.25).flatMap((direction) => {
    const wall = level.ray(eye, advance(eye, direction, SIGHT));
    return wall ? [dot(wall.front, direction) > 0] : [];
  });
  if (LOOKS - seesBack.length > MAX_ESCAPES[ceiling ? 'roofed' : 'open']) return 'outside';
  seesBack.push(floor.front[1] < 0, ...(ceiling ? [ceiling.front[1] > 0] : []));
  return seesBack.filter(Boolean).length > SOLID_BACKS * seesBack.length ? 'solid' : 'open';
}

/** Finds indoor standing room on every storey within `region`. `whole` holds the entire level. */
export function* survey(
  level: CollisionLayer,
  { region, whole }: { region: Bounds; whole: Bounds },
  isFloor: (mesh: LevelMesh) => boolean,
  random: Random,
): Steps<Survey> {
  const { min, max } = region;
  const planArea = (max[0] - min[0]) * (max[2] - min[2]);
  const columns = Math.min(Math.max(Math.ceil(planArea / COLUMN_SPACING ** 2), MIN_COLUMNS), MAX_COLUMNS);
  const found: Record<ReturnType<typeof placeOf>, FloorPoint[]> = { open: [], solid: [], outside: [] };
  for (let column = 0; column < columns; column++) {
    const top: Vec3 = [random.between(min[0], max[0]), whole.max[1] + 1, random.between(min[2], max[2])];
    const touches = surfacesUnder(level, top, whole.min[1] - 1);
    for (const [i, floor] of touches.entries()) {
      const ceiling = i > 0 ? touches[i - 1] : undefined;
      const [bottom, height] = [floor.point[1], (ceiling?.point[1] ?? Infinity) - floor.point[1]];
      const isInRegion = bottom + MIN_HEIGHT <= max[1] && bottom + height > min[1];
      if (height < MIN_HEIGHT || Math.abs(floor.front[1]) < FLAT_ENOUGH || !isInRegion || !isFloor(floor.mesh))
        continue;
      found[placeOf(level, floor, ceiling)].push({ floor: floor.point, height });
    }
    yield;
  }
  const floorPoints =
    found.open.length < INSIDE_OUT * found.solid.length ? [...found.open, ...found.solid] : found.open;
  return { floorPoints, area: (floorPoints.length * planArea) / columns };
}
