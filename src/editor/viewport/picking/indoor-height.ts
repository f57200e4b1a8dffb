import type { Bounds } from '../../../math/bounds.js';
import type { Vec3 } from '../../../math/vec3.js';
import type { LevelHit, LevelPicker } from '../../../level/level-picker.js';
import { minBy } from './centreline-queries.js';

/** Rooms are found with a grid of downward rays: this many along each side, each through this many surfaces. */
const [LINES, MAX_SURFACES] = [16, 24];
const HEIGHTS_TRIED = 41;
/** Metres: the least height of a room, and how far above its floor a cut must be to leave some wall. */
const [MIN_ROOM, MIN_WALL] = [2, 1.5];
const PAST_SURFACE = 0.01;
/** A height is good enough if it cuts through this fraction of the rooms that the best height does. */
const NEARLY_ALL = 0.85;
const MIN_HOLLOW = 0.05;
const DOWN: Vec3 = [0, -1, 0];

interface Room {
  floor: number;
  ceiling: number;
  /** Its floor and its ceiling both face away from it. */
  seemsSolid: boolean;
}

function roomsBelow(picker: LevelPicker, [x, top, z]: Vec3): Room[] {
  const hits: LevelHit[] = [];
  while (hits.length < MAX_SURFACES) {
    const hit = picker.pick({ origin: [x, (hits.at(-1)?.point[1] ?? top + 1) - PAST_SURFACE, z], direction: DOWN });
    if (!hit) break;
    hits.push(hit);
  }
  return hits
    .slice(1)
    .map((under, i) => ({
      floor: under.point[1],
      ceiling: hits[i].point[1],
      seemsSolid: under.isBack && !hits[i].isBack,
    }))
    .filter(({ floor, ceiling }) => ceiling - floor >= MIN_ROOM);
}

const along = ({ min, max }: Bounds, axis: number, step: number, steps: number): number =>
  min[axis] + ((max[axis] - min[axis]) * (step + 0.5)) / steps;

function roomsIn(picker: LevelPicker, region: Bounds): Room[] {
  const gaps = Array.from({ length: LINES ** 2 }, (_, i) =>
    roomsBelow(picker, [
      along(region, 0, i % LINES, LINES),
      region.max[1],
      along(region, 2, Math.floor(i / LINES), LINES),
    ]),
  ).flat();
  // A level that seems solid throughout is a shell that faces outward.
  const hollow = gaps.filter(({ seemsSolid }) => !seemsSolid);
  return hollow.length > MIN_HOLLOW * gaps.length ? hollow : gaps;
}

const openedAt = (rooms: Room[], height: number): Room[] =>
  rooms.filter(({ floor, ceiling }) => height > floor + MIN_WALL && height < ceiling);

/** The highest ceiling of the rooms that the top of a section box cuts through. With none, it is that top. */
export function ceilingOver(picker: LevelPicker, { min, max: [x, top, z] }: Bounds, levelTop: number): number {
  const rooms = openedAt(roomsIn(picker, { min, max: [x, levelTop, z] }), top);
  return Math.max(top, ...rooms.map(({ ceiling }) => ceiling));
}

/** Chooses a section height that cuts through most rooms, preferring one near the middle of the level. */
export function indoorHeight(picker: LevelPicker, bounds: Bounds): number {
  const { min, max } = bounds;
  const rooms = roomsIn(picker, bounds);
  const tries = Array.from({ length: HEIGHTS_TRIED }, (_, step) => {
    const height = along(bounds, 1, step, HEIGHTS_TRIED);
    return { height, opened: openedAt(rooms, height).length };
  });
  const most = Math.max(...tries.map(({ opened }) => opened));
  const good = tries.filter(({ opened }) => opened >= NEARLY_ALL * most);
  return minBy(good, ({ height }) => Math.abs(height - (min[1] + max[1]) / 2))!.height;
}
