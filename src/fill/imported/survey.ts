import type { LevelMesh } from '../../level/level.js';
import type { Bounds } from '../../math/bounds.js';
import type { Steps } from '../../math/steps.js';
import { advance, dot, UP, type Vec3 } from '../../math/vec3.js';
import { DOWN, EYE, withAxis } from '../points.js';
import { Floors, type Place } from './floors.js';
import { compass, FLAT_ENOUGH, type Sight, type Surfaces } from './surfaces.js';

const MIN_HEIGHT = 2.35;
/** Metres between the vertical rays that look for floors, unless that would make too many or too few. */
const COLUMN_SPACING = 1.5;
const COLUMNS = { least: 200, most: 40_000 };
const MAX_SURFACES = 400;
const PAST_SURFACE = 0.02;
const SIGHT = 80;
const LOOKS = compass(0.25);
/** How many looks round may see nothing, under a roof and under the sky, before a place counts as outside. */
const MAX_ESCAPES = { roofed: 2, open: 0 };
/** The share of surfaces seen from behind above which a place is the inside of a solid. */
const SOLID_BACKS = 0.65;
/** With fewer than this share of places in the open, the level is taken to be wound inside out. */
const INSIDE_OUT = 0.05;
/** With fewer than this share of places indoors, the level is taken to be an outdoor one. */
const OUTDOORS = 0.05;

/** With less than this share under a roof, an area is open to the sky. */
const ROOFED = 0.2;

const roofedShare = (places: Place[]): number =>
  places.filter(({ height }) => height < Infinity).length / places.length;

/** Every surface that a vertical ray meets, from the top down. */
function surfacesUnder(surfaces: Surfaces, top: Vec3, bottom: number): Sight[] {
  const sights: Sight[] = [];
  for (let from = top; sights.length < MAX_SURFACES && from[1] > bottom;) {
    const sight = surfaces.look(from, DOWN, from[1] - bottom);
    if (!sight) break;
    sights.push(sight);
    from = withAxis(top, 1, Math.min(sight.point[1], from[1]) - PAST_SURFACE);
  }
  return sights;
}

/** No single surface can be trusted to be closed or to face the right way, so all the surfaces seen from a point vote. */
function kindOf({ level }: Surfaces, floor: Sight, ceiling: Sight | undefined): 'open' | 'solid' | 'outside' {
  const eye = advance(floor.point, UP, EYE);
  const seesBack = LOOKS.flatMap((direction) => {
    const wall = level.ray(eye, advance(eye, direction, SIGHT));
    return wall ? [dot(wall.front, direction) > 0] : [];
  });
  if (LOOKS.length - seesBack.length > MAX_ESCAPES[ceiling ? 'roofed' : 'open']) return 'outside';
  seesBack.push(floor.front[1] < 0, ...(ceiling ? [ceiling.front[1] > 0] : []));
  return seesBack.filter(Boolean).length > SOLID_BACKS * seesBack.length ? 'solid' : 'open';
}

/** Finds standing room on every storey within `region`: indoors, if the level has any. `whole` holds the entire level. */
export function* survey(
  surfaces: Surfaces,
  { region: { min, max }, whole }: { region: Bounds; whole: Bounds },
  isFloor: (mesh: LevelMesh) => boolean,
): Steps<Floors> {
  const planArea = (max[0] - min[0]) * (max[2] - min[2]);
  const spacing = Math.max(
    Math.min(COLUMN_SPACING, Math.sqrt(planArea / COLUMNS.least)),
    Math.sqrt(planArea / COLUMNS.most),
  );
  const found: Record<ReturnType<typeof kindOf>, Place[]> = { open: [], solid: [], outside: [] };
  if (!(spacing > 0)) return new Floors(surfaces, min, 1, []);
  for (let x = min[0] + spacing / 2; x < max[0]; x += spacing) {
    for (let z = min[2] + spacing / 2; z < max[2]; z += spacing) {
      const sights = surfacesUnder(surfaces, [x, whole.max[1] + 1, z], whole.min[1] - 1);
      for (const [i, floor] of sights.entries()) {
        const ceiling = i > 0 ? sights[i - 1] : undefined;
        const [bottom, height] = [floor.point[1], (ceiling?.point[1] ?? Infinity) - floor.point[1]];
        const isInRegion = bottom + MIN_HEIGHT <= max[1] && bottom + height > min[1];
        if (height < MIN_HEIGHT || floor.normal[1] < FLAT_ENOUGH || !isInRegion || !isFloor(floor.mesh)) continue;
        if (surfaces.isBuilding(floor)) found[kindOf(surfaces, floor, ceiling)].push({ floor: floor.point, height });
      }
    }
    yield;
  }
  const { open, solid, outside } = found;
  const isOutdoors = open.length + solid.length < OUTDOORS * outside.length;
  const places = isOutdoors
    ? [...open, ...outside]
    : open.length < INSIDE_OUT * solid.length
      ? [...open, ...solid]
      : open;
  const all = new Floors(surfaces, min, spacing, places);
  if (isOutdoors || roofedShare(places) < ROOFED) return all;
  // A roof between taller buildings has walls all round too, but no door leads from it to a room.
  return new Floors(
    surfaces,
    min,
    spacing,
    all
      .areas()
      .filter((area) => roofedShare(area) >= ROOFED)
      .flat(),
  );
}
