import { lerp, subtract, type Vec3 } from '../math/vec3.js';
import type { GenerateSettings } from '../project/generate-settings.js';
import { addRoomLamps } from './lamps.js';
import { AISLE, HEADROOM, setNamed, tryAtWall, tryPlace, wallRange, type PieceSet } from './place-furniture.js';
import { Random, STREAM } from './random.js';
import { alongOf, axisOf, boxAt, sizeOf, turned, type Face, type Space } from './space.js';
import type { Rule, Theme } from './theme.js';
import { addPilasters } from './trim.js';

/** A rule's `count` is for this many square metres of a room, or metres of a hallway's wall. */
const COUNT_BASIS = { area: 16, wall: 10 };
/** Random places tried for an extra piece, before it is left out. */
const TRIES = 8;
/** Metres between the places tried for a core piece. */
const FINE_STEP = 0.2;
/** Metres that free-standing pieces keep from the walls where they can, to leave room for those along them. */
const WALL_ZONE = 1.7;
const ROW_GAP = 0.06;
const LANE_WIDTH = 0.9;
/** Nothing stands on the floor of a hallway narrower than this. */
const MIN_FURNISHED_HALLWAY = 3;

function steps(from: number, to: number, step: number): number[] {
  return Array.from({ length: Math.max(0, Math.floor((to - from) / step + 1e-6) + 1) }, (_, i) => from + i * step);
}

class Furnisher {
  constructor(
    private readonly space: Space,
    private readonly theme: Theme,
    private readonly random: Random,
  ) {}

  /** Places a piece that the room must have, trying every position until one fits. */
  addCore(rule: Rule): void {
    const { space, random } = this;
    const set = setNamed(this.theme, random.pick(rule.pieces));
    // Walls without doors are tried first, and each from its middle outward, as a designer would.
    const faces = random.shuffled(space.faces).sort((a, b) => a.doors.length - b.doors.length);
    const atWall = (face: Face): boolean => {
      const middle = (face.from + face.to) / 2;
      const places = steps(...wallRange(set, face), FINE_STEP);
      places.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
      return [middle, ...places].some((along) => tryAtWall(space, set, face, along, 'front'));
    };
    if (rule.place === 'wall' ? faces.some(atWall) : this.addNearCentre(set)) return;
    throw new Error(`${rule.pieces.join(' or ')} does not fit in ${space.name}, a ${space.function}`);
  }

  /** `amount` multiplies the rule's count. */
  addExtras(rule: Rule, amount: number, faces = this.space.faces): void {
    const { random, theme } = this;
    const count = Math.min(random.round((rule.count ?? 1) * amount), rule.most ?? Infinity);
    if (count === 0) return;
    if (rule.place === 'free') return this.addInRows(rule, count);
    const order = random.shuffled(rule.pieces);
    for (let placed = 0; placed < count; placed++) {
      const set = setNamed(theme, order[placed % order.length]);
      if (rule.place === 'centre') this.addNearCentre(set);
      else if (faces.length > 0) this.addAlongWall(rule, set, faces);
    }
  }

  private addAlongWall({ place, row = 1 }: Rule, set: PieceSet, faces: Face[]): void {
    const { space, random } = this;
    const access = place === 'wall' ? 'front' : 'none';
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const face = random.pick(faces);
      const [from, to] = wallRange(set, face);
      // In a hallway the ends of a face are corners, where the next face has pieces of its own.
      const margin = space.kind === 'hallway' ? AISLE : 0;
      if (to - from < 2 * margin) continue;
      const along = place === 'corner' ? random.pick([from, to]) : random.between(from + margin, to - margin);
      if (!tryAtWall(space, set, face, along, access)) continue;
      const step = (sizeOf(set.bounds, 0) + ROW_GAP) * (along < (from + to) / 2 ? 1 : -1);
      for (let next = 1; next < row; next++) if (!tryAtWall(space, set, face, along + next * step, access)) break;
      return;
    }
  }

  private tryStanding(set: PieceSet, [x, , z]: Vec3, turns: number): boolean {
    const [offsetX, , offsetZ] = turned(lerp(set.footprint.min, set.footprint.max, 0.5), turns);
    const position: Vec3 = [x - offsetX, 0, z - offsetZ];
    return tryPlace(this.space, set, { position, turns, access: 'round', claims: this.space.claims });
  }

  /** The quarter turns that put a set's width along the room's longer side. */
  private lengthwise(): number {
    return (this.space.lengthAxis === 0 ? 0 : 1) + 2 * this.random.whole(0, 1);
  }

  /** How far a set may move from the room's centre along X and Z, and still be `margin` metres from the walls. */
  private play(set: PieceSet, turns: number, margin: number): { play: number[]; size: number[] } {
    const [x, , z] = turned(subtract(set.footprint.max, set.footprint.min), turns).map(Math.abs);
    const size = [x, z];
    return { size, play: [0, 2].map((axis, i) => (sizeOf(this.space.inner, axis) - size[i]) / 2 - margin) };
  }

  private addNearCentre(set: PieceSet): boolean {
    const { inner } = this.space;
    const [x, , z] = lerp(inner.min, inner.max, 0.5);
    const first = this.lengthwise();
    return [first, (first + 1) % 4].some((turns) => {
      const { play } = this.play(set, turns, this.space.kind === 'hall' ? FINE_STEP : AISLE);
      if (Math.min(...play) < 0) return false;
      if (this.tryStanding(set, [x, 0, z], turns)) return true;
      const [alongX, alongZ] = play.map((metres) => steps(-Math.min(metres, 1), Math.min(metres, 1), FINE_STEP));
      const shifts = alongX.flatMap((dx) => alongZ.map((dz) => [dx, dz, dx * dx + dz * dz]));
      return shifts.sort((a, b) => a[2] - b[2]).some(([dx, dz]) => this.tryStanding(set, [x + dx, 0, z + dz], turns));
    });
  }

  /** Places pieces on a grid that is centred in the room, all facing the same way. */
  private addInRows(rule: Rule, count: number): void {
    const { space, random } = this;
    const sets = rule.pieces.map((name) => setNamed(this.theme, name));
    const turns = this.lengthwise();
    const { play, size } = this.play(sets[0], turns, space.kind === 'hall' ? AISLE : WALL_ZONE);
    const middle = lerp(space.inner.min, space.inner.max, 0.5);
    const [alongX, alongZ] = [0, 2].map((axis, i) => {
      const gaps = Math.floor((2 * Math.max(play[i], 0)) / (size[i] + AISLE));
      return gaps === 0 ? [middle[axis]] : steps(middle[axis] - play[i], middle[axis] + play[i], (2 * play[i]) / gaps);
    });
    if (Math.min(...play) < AISLE - WALL_ZONE) return;
    let placed = 0;
    for (const point of random.shuffled(alongX.flatMap((x) => alongZ.map((z): Vec3 => [x, 0, z])))) {
      if (this.tryStanding(random.pick(sets), point, turns) && ++placed === count) return;
    }
  }
}

/** Reserves a lane from each door to the room's centre. Free-standing pieces are placed first, and have their own aisles. */
function keepLanes({ faces, inner, claims }: Space): void {
  for (const face of faces) {
    const reach = sizeOf(inner, axisOf(face.side)) / 2;
    for (const door of face.doors)
      claims.clear.push(boxAt(face, [door - LANE_WIDTH / 2, door + LANE_WIDTH / 2], [0, HEADROOM], [0, reach]));
  }
}

/** Furnishes a room in three passes: its core pieces, its extras, and the theme's decoration. */
export function furnishRoom(room: Space, theme: Theme, settings: GenerateSettings): void {
  const { core, extras } = theme.rooms[room.function];
  const furnisher = new Furnisher(room, theme, new Random(settings.seed, STREAM.furniture, room.number, room.roll));
  for (const rule of core) furnisher.addCore(rule);
  addPilasters(room);
  addRoomLamps(room, theme, settings);

  const amount = (settings.furnishing * sizeOf(room.inner, 0) * sizeOf(room.inner, 2)) / COUNT_BASIS.area;
  const standsFree = ({ place }: Rule): boolean => place === 'free' || place === 'centre';
  for (const rule of extras.filter(standsFree)) furnisher.addExtras(rule, amount);
  keepLanes(room);
  for (const rule of extras.filter((each) => !standsFree(each))) furnisher.addExtras(rule, amount);
  if (room.kind !== 'courtyard') for (const rule of theme.decoration) furnisher.addExtras(rule, amount);
}

export function furnishHallway(hallway: Space, theme: Theme, settings: GenerateSettings): void {
  const furnisher = new Furnisher(hallway, theme, new Random(settings.seed, STREAM.hallways, hallway.number));
  const rules = [...theme.hallway.extras, ...theme.decoration].filter(
    ({ place }) => place === 'hung' || settings.hallwayWidth >= MIN_FURNISHED_HALLWAY,
  );
  for (const face of hallway.faces.filter(({ side }) => alongOf(side) === hallway.lengthAxis)) {
    const amount = (settings.furnishing * (face.to - face.from)) / COUNT_BASIS.wall;
    for (const rule of rules) furnisher.addExtras(rule, amount, [face]);
  }
}
