import type { Bounds } from '../math/bounds.js';
import type { GenerateSettings } from '../project/generate-settings.js';
import { crossSide, divide, SIDES, type Plot } from './recursive-division.js';
import type { RoomKind } from './plan.js';
import { Random, STREAM } from './random.js';
import { alongOf, edgeOf, signOf, SLAB_THICKNESS, WALL_THICKNESS } from './space.js';
import type { Claims, Face, Space } from './space.js';
import type { Theme } from './theme.js';

/** Metres above the usual ceiling. */
const RISE = { highCeiling: 1.6, courtyardWall: 0.9 };

export interface Layout {
  rooms: Space[];
  hallways: Space[];
  /** For each room and side, the face of its wall that looks onto the hallway. */
  outerFaces: (Face | undefined)[][];
}

const noClaims = (): Claims => ({ solid: [], clear: [] });

const boundsOf = ([west, east, north, south]: number[], height: number): Bounds => ({
  min: [west, 0, north],
  max: [east, height, south],
});

function faceOf(bounds: Bounds, side: number, claims: Claims): Face {
  const [from, to] = [bounds.min[alongOf(side)], bounds.max[alongOf(side)]];
  return { side, at: edgeOf(bounds, side), from, to, corners: [false, false], doors: [], breaks: [], claims };
}

type SpaceIdentity = Pick<Space, 'kind' | 'number' | 'function' | 'roll' | 'decor' | 'lengthAxis'>;

/** A room's walls stand on its own tiles, and the outer walls just outside the grid. */
function spaceOn(plot: Plot, identity: SpaceIdentity, height: number, { width, depth }: GenerateSettings): Space {
  const { kind, number } = identity;
  const isAtEdge = SIDES.map((side) => plot.edges[side] === [0, width, 0, depth][side]);
  const walled = isAtEdge.map((atEdge) => atEdge || kind === 'room' || kind === 'courtyard');
  const outerEdges = plot.edges.map((edge, side) => edge + (isAtEdge[side] ? signOf(side) * WALL_THICKNESS : 0));
  const innerEdges = plot.edges.map(
    (edge, side) => edge - (walled[side] && !isAtEdge[side] ? signOf(side) * WALL_THICKNESS : 0),
  );
  const [inner, claims] = [boundsOf(innerEdges, height), noClaims()];
  return {
    ...identity,
    name: `${kind === 'hallway' ? 'Hallway' : 'Room'} ${number}`,
    plot,
    outer: boundsOf(outerEdges, height + SLAB_THICKNESS),
    inner,
    walled,
    holes: SIDES.map(() => []),
    faces: SIDES.filter((side) => walled[side]).map((side) =>
      faceOf(inner, side, kind === 'hallway' ? noClaims() : claims),
    ),
    claims,
    pilasters: [],
    pieces: [],
  };
}

/** Assigns room kinds in a shuffled order. The shares are met exactly, and raising one keeps the rooms that it had. */
function dealKinds(count: number, settings: GenerateSettings): { kind: RoomKind; isHigh: boolean }[] {
  const random = new Random(settings.seed, STREAM.kinds);
  const ranks = random.shuffled(Array.from({ length: count }, (_, rank) => rank));
  const [halls, courtyards] = [Math.round(count * settings.openHalls), Math.round(count * settings.courtyards)];
  return ranks.map((rank) => ({
    kind: rank < courtyards ? 'courtyard' : rank >= count - halls ? 'hall' : 'room',
    isHigh: random.next() < settings.highCeilings,
  }));
}

/** Assigns functions like cards from a deck, so that even a small level has them all. A re-roll changes only its own room. */
function dealFunctions(kinds: RoomKind[], theme: Theme, { seed, rerolls }: GenerateSettings): string[] {
  const random = new Random(seed, STREAM.functions);
  const decks: Record<RoomKind, string[]> = { room: [], hall: [], courtyard: [] };
  return kinds.map((kind, index) => {
    const choices = Object.keys(theme.rooms).filter((name) => theme.rooms[name].kind === kind);
    if (decks[kind].length === 0) decks[kind] = random.shuffled(choices);
    const dealt = decks[kind].pop()!;
    const roll = rerolls[index + 1];
    return roll ? new Random(seed, STREAM.rerolls, index, roll).pick(choices) : dealt;
  });
}

function addOuterFace({ plot, outer, inner, walled }: Space, side: number, hallways: Space[]): Face | undefined {
  const hallway = plot.beyond[side];
  if (hallway === undefined || !walled[side]) return undefined;
  const corners = [0, 1].map((end) => plot.beyond[crossSide(side) + end] !== undefined) as Face['corners'];
  const along = alongOf(side);
  const face: Face = {
    ...faceOf(outer, side, noClaims()),
    side: side ^ 1,
    from: (corners[0] ? outer : inner).min[along],
    to: (corners[1] ? outer : inner).max[along],
    corners,
  };
  hallways[hallway].faces.push(face);
  return face;
}

/** Divides the grid, and gives each room its kind, its function and its height. */
export function layOut(settings: GenerateSettings, theme: Theme): Layout {
  const { ceilingHeight, rerolls } = settings;
  const division = divide(settings);
  const hallways = division.hallways.map((plot, index) => {
    const { decor } = theme.hallway;
    const identity = { number: index + 1, function: 'hallway', roll: 0, decor, lengthAxis: alongOf(plot.across) };
    return spaceOn(plot, { ...identity, kind: 'hallway' }, ceilingHeight, settings);
  });
  const dealt = dealKinds(division.rooms.length, settings);
  const functions = dealFunctions(
    dealt.map(({ kind }) => kind),
    theme,
    settings,
  );
  const rooms = division.rooms.map((plot, index) => {
    const { kind, isHigh } = dealt[index];
    const [west, east, north, south] = plot.edges;
    const rise = { courtyard: RISE.courtyardWall, room: isHigh ? RISE.highCeiling : 0, hall: 0 }[kind];
    const identity = {
      kind,
      number: index + 1,
      function: functions[index],
      roll: rerolls[index + 1] ?? 0,
      decor: theme.rooms[functions[index]].decor,
      lengthAxis: east - west >= south - north ? 0 : 2,
    };
    return spaceOn(plot, identity, ceilingHeight + rise, settings);
  });
  const outerFaces = rooms.map((room) => SIDES.map((side) => addOuterFace(room, side, hallways)));
  return { rooms, hallways, outerFaces };
}
