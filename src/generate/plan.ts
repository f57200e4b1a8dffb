import type { Bounds } from '../math/bounds.js';
import type { Vec3 } from '../math/vec3.js';
import type { Service } from '../project/dress-settings.js';
import type { ThemeName } from '../project/generate-settings.js';

/** A walled room, an open hall that shares the hallways' ceiling, or a walled courtyard with none. */
export type RoomKind = 'room' | 'hall' | 'courtyard';

/** Metres. In a hallway, nothing but pilasters is fixed to the walls above this. */
export const FIXTURE_HEIGHT = 2.75;
/** Metres that pilasters, and the beams along the walls, stand out from them. */
export const PILASTER_DEPTH = 0.14;
/** Metres that beams hang below a ceiling. */
export const BEAM_DEPTH = 0.24;

export interface Hallway {
  /** The ends of its centreline, on the floor. It runs towards +X or +Z, and ends at a wall or another hallway's side. */
  start: Vec3;
  end: Vec3;
  /** Between the walls. */
  width: number;
  ceiling: number;
  /** From wall to wall and floor to ceiling. */
  bounds: Bounds;
  /** The hallways whose sides its start and its end open into, as indices. Each comes earlier in the list. */
  joins: [start: number | undefined, end: number | undefined];
}

export interface Door {
  /** The middle of the threshold, halfway through the wall. */
  centre: Vec3;
  /** From the room to the hallway. */
  outward: Vec3;
  width: number;
  height: number;
  /** An index into the hallways. */
  hallway: number;
}

export interface Room {
  /** From 1. It is the key of `rerolls`, and the room's meshes are named `Room 7 ...` after it. */
  number: number;
  kind: RoomKind;
  /** What it is for, as its theme names it, such as `boiler-room` or `kitchen`. */
  function: string;
  /** From wall to wall, and from the floor to the ceiling or the top of a courtyard's walls. */
  bounds: Bounds;
  /** An open hall has none. */
  doors: Door[];
  /** The hallway along its -X, +X, -Z and +Z side, as indices. None where that side is an outer wall. */
  hallways: (number | undefined)[];
}

/** A nozzle that waits for a pipe. No piece stands within half a metre ahead of it, or above one that points up. */
export interface Port {
  /** The middle of the nozzle's face. */
  point: Vec3;
  /** Away from the equipment, along an axis. */
  direction: Vec3;
  service: Service;
  diameter: number;
  /** The room's number. */
  room: number;
  /** The name of the mesh that it is on. */
  mesh: string;
}

/** A generated level as plain data, in its own space: metres, the floor at Y = 0, the first tile's corner at the origin. */
export interface LevelPlan {
  theme: ThemeName;
  /** Of everything, outer walls and slabs included. */
  bounds: Bounds;
  wallThickness: number;
  hallways: Hallway[];
  rooms: Room[];
  ports: Port[];
}
