import { SIDES } from './recursive-division.js';
import type { Layout } from './lay-out.js';
import { put } from './place-furniture.js';
import type { Door } from './plan.js';
import { propNamed } from './props/catalogue.js';
import { BESIDE_DOOR, DOOR, WINDOW } from './props/fittings.js';
import { Random, STREAM } from './random.js';
import { boxAt, middles, overlapsAny, pointAt, sizeOf, turned, turnsFrom, WALL_THICKNESS } from './space.js';
import type { Face, Space } from './space.js';
import type { Theme } from './theme.js';

/** Metres from a door's middle to the corner of its room: enough for the open leaf. */
const DOOR_MARGIN = 2.15;
/** Metres kept free in front of a door. */
const APRON = 1;
/** A room of this many square metres has a second door. */
const TWO_DOOR_AREA = 60;
const WINDOW_SPACING = 2.3;
const WINDOW_MARGIN = 0.4;
const THROUGH_WALL = [-WALL_THICKNESS, 0] as const;

/** Both faces of a wall between a room and a hallway. */
interface Wall {
  room: Space;
  hallway: Space;
  inside: Face;
  outside: Face;
}

function hang(space: Space, face: Face, name: string, along: number): void {
  put(space, face.claims, {
    prop: propNamed(name),
    position: pointAt(face, along, 0, 0),
    turns: turnsFrom(face.side),
  });
}

function addDoor({ room, hallway, inside, outside }: Wall, theme: Theme, random: Random): Door {
  const { width, height, frame } = DOOR;
  const along = inside.from + DOOR_MARGIN + random.whole(0, (inside.to - inside.from - 2 * DOOR_MARGIN) * 2) / 2;
  const middle = Math.min(along, inside.to - DOOR_MARGIN);
  const framed: [number, number] = [middle - width / 2 - frame, middle + width / 2 + frame];
  room.holes[inside.side].push(boxAt(inside, [middle - width / 2, middle + width / 2], [0, height], THROUGH_WALL));
  for (const [space, face] of [[room, inside] as const, [hallway, outside] as const]) {
    hang(space, face, theme.fittings.doorFrame, middle);
    face.doors.push(middle);
    face.breaks.push(framed);
    face.claims.clear.push(boxAt(face, framed, [0, height], [0, APRON]));
  }
  hang(room, inside, theme.fittings.doorLeaf, middle);
  return {
    centre: pointAt(inside, middle, 0, -WALL_THICKNESS / 2),
    outward: turned([0, 0, 1], turnsFrom(outside.side)),
    width,
    height,
    hallway: hallway.number - 1,
  };
}

function addWindows({ room, hallway, inside, outside }: Wall, theme: Theme): void {
  const { width, sill, top, frame } = WINDOW;
  for (const middle of middles(inside.from + WINDOW_MARGIN, inside.to - WINDOW_MARGIN, WINDOW_SPACING)) {
    const framed = [middle - width / 2 - frame, middle + width / 2 + frame] as const;
    if (inside.doors.some((door) => Math.abs(door - middle) < BESIDE_DOOR + width)) continue;
    if (overlapsAny(inside.claims.solid, boxAt(inside, framed, [sill, top], [0, APRON]))) continue;
    room.holes[inside.side].push(boxAt(inside, [middle - width / 2, middle + width / 2], [sill, top], THROUGH_WALL));
    hang(hallway, outside, theme.fittings.window, middle);
    outside.claims.clear.push(boxAt(outside, framed, [sill, top], [0, APRON]));
    inside.claims.solid.push(boxAt(inside, framed, [sill - frame, top + frame], [0, frame]));
  }
}

/** Cuts the doors of every walled room, and the windows of courtyards. Returns each room's doors. */
export function addOpenings({ rooms, hallways, outerFaces }: Layout, theme: Theme, seed: number): Door[][] {
  return rooms.map((room, index) => {
    const random = new Random(seed, STREAM.openings, index);
    const walls = random.shuffled(SIDES).flatMap((side): Wall[] => {
      const outside = outerFaces[index][side];
      return outside ? [{ room, hallway: hallways[room.plot.beyond[side]!], inside: room.faces[side], outside }] : [];
    });
    // A second door faces the first, so their leaves cannot meet in a corner.
    const isLarge = sizeOf(room.inner, 0) * sizeOf(room.inner, 2) >= TWO_DOOR_AREA;
    const withDoors = walls.filter(
      (wall) => wall === walls[0] || (isLarge && wall.inside.side === walls[0].outside.side),
    );
    const doors = withDoors.map((wall) => addDoor(wall, theme, random));
    if (room.kind === 'courtyard') for (const wall of walls) addWindows(wall, theme);
    return doors;
  });
}
