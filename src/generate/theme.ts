import industrial from '../../assets/themes/industrial.json';
import torchlit from '../../assets/themes/torchlit.json';
import type { Vec3 } from '../math/vec3.js';
import type { ThemeName } from '../project/generate-settings.js';
import type { Texture } from './finish.js';
import type { RoomKind } from './plan.js';

/** Bands of named finishes. Each starts at its `from`, in metres, and ends where the next one starts. */
export type Stripes = [from: number, finish: string][];

/** How a space is finished. */
export interface Decor {
  /** From the floor's edge to its middle; a room's has one stripe. */
  floor: Stripes;
  /** From the floor up. */
  walls: Stripes;
  ceiling: string;
  beams: string;
  /** Pilasters, columns and skirting, from the floor up. */
  trim: Stripes;
}

export interface Rule {
  /** Pieces or sets, which take turns in a shuffled order; a row repeats the same one. */
  pieces: string[];
  /** Against a wall, in a corner, in the middle, free-standing in rows, or hung on a wall. */
  place: 'wall' | 'corner' | 'centre' | 'free' | 'hung';
  /** How many there are to 16 m² of a room or 10 m of a hallway's wall, at the densest furnishing. A core rule gives one. */
  count?: number;
  most?: number;
  /** How many stand side by side along a wall. */
  row?: number;
}

export interface RoomFunction {
  kind: RoomKind;
  decor: Decor;
  /** Hangs from the ceiling. A room without one has lamps on its walls. */
  pendant?: string;
  core: Rule[];
  extras: Rule[];
}

/** All that differs between themes. Pieces are named as in `props/catalogue.ts`. */
export interface Theme {
  /** Linear light where no lamp reaches. */
  ambient: Record<'indoors' | 'courtyard' | 'outside', Vec3>;
  finishes: Record<string, [Texture, string]>;
  outside: string;
  roof: string;
  /** The sides of doorways and windows. */
  reveals: string;
  fittings: Record<'lamp' | 'doorFrame' | 'doorLeaf' | 'window', string>;
  /** Pieces that go together, each with its X, Z and quarter turns. If the first is a rug, the rest stand on it. */
  sets: Record<string, [piece: string, x: number, z: number, turns: number][]>;
  hallway: { decor: Decor; extras: Rule[] };
  rooms: Record<string, RoomFunction>;
  /** The last pass, in every space but courtyards. */
  decoration: Rule[];
}

export const THEMES = { industrial, torchlit } as unknown as Record<ThemeName, Theme>;
