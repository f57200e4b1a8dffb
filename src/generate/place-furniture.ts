import { emptyBounds, expand, include, type Bounds } from '../math/bounds.js';
import { add, advance, type Vec3 } from '../math/vec3.js';
import { propNamed } from './props/catalogue.js';
import type { Prop } from './props/prop-builder.js';
import { overlapsAny, placeBounds, pointAt, turned, turnsFrom, type Claims, type Face } from './space.js';
import type { PlacedProp, Space } from './space.js';
import type { Theme } from './theme.js';

/** The width in metres that is kept free for a player, who is 0.6 m wide. */
export const AISLE = 0.85;
export const HEADROOM = 2.1;
/** Furniture stands this far from a wall, clear of the skirting. */
const WALL_GAP = 0.05;
/** Metres kept free round a nozzle, ahead of one, and above one that points up. */
const PORT_CLEARANCE = { round: 0.2, ahead: 0.5, above: 20 };
const MAX_RUG_THICKNESS = 0.03;

/** Pieces that are placed as one, in the set's own space. */
export interface PieceSet {
  members: PlacedProp[];
  bounds: Bounds;
  /** The bounds of the parts that a player would bump into. */
  footprint: Bounds;
  /** The space that must stay free for pipes to reach its nozzles. */
  portClearances: Bounds[];
}

const isRug = ({ bounds }: Prop): boolean => bounds.min[1] === 0 && bounds.max[1] < MAX_RUG_THICKNESS;

function portClearancesOf({ prop, position, turns }: PlacedProp): Bounds[] {
  return prop.ports.map(({ point, direction }) => {
    const near = advance(point, direction, PORT_CLEARANCE.round);
    const far = advance(point, direction, direction[1] > 0 ? PORT_CLEARANCE.above : PORT_CLEARANCE.ahead);
    const line = include({ min: [...near], max: [...near] }, { min: far, max: far });
    return placeBounds(expand(line, PORT_CLEARANCE.round), position, turns);
  });
}

function gather(members: PlacedProp[]): PieceSet {
  const union = (some: PlacedProp[], pick: (prop: Prop) => Bounds): Bounds =>
    some.reduce((all, each) => include(all, placeBounds(pick(each.prop), each.position, each.turns)), emptyBounds());
  const standing = members.filter(({ prop }) => !isRug(prop));
  return {
    members,
    bounds: union(members, (prop) => prop.bounds),
    footprint: union(standing.length > 0 ? standing : members, (prop) => prop.footprint),
    portClearances: members.flatMap(portClearancesOf),
  };
}

const known = new Map<string | object, PieceSet>();

/** One of a theme's sets, or else a single piece. */
export function setNamed(theme: Theme, name: string): PieceSet {
  const listed = theme.sets[name] as Theme['sets'][string] | undefined;
  if (known.has(listed ?? name)) return known.get(listed ?? name)!;
  const members = listed ?? [[name, 0, 0, 0]];
  const first = propNamed(members[0][0]);
  const lift = isRug(first) ? first.bounds.max[1] : 0;
  const set = gather(
    members.map(([piece, x, z, turns], i) => ({ prop: propNamed(piece), position: [x, i > 0 ? lift : 0, z], turns })),
  );
  known.set(listed ?? name, set);
  return set;
}

/** Places a piece without asking whether it fits. */
export function put(space: Space, claims: Claims, piece: PlacedProp): void {
  space.pieces.push(piece);
  claims.solid.push(placeBounds(piece.prop.bounds, piece.position, piece.turns));
}

/** A candidate position for a set. */
export interface Placement {
  position: Vec3;
  turns: number;
  /** The sides from which a player must be able to reach it. */
  access: 'front' | 'round' | 'none';
  claims: Claims;
}

function accessClearance({ footprint: { min, max } }: PieceSet, access: Placement['access']): Bounds | undefined {
  if (access === 'none') return undefined;
  const margin = access === 'round' ? AISLE : 0;
  return {
    min: [min[0] - margin, MAX_RUG_THICKNESS, access === 'round' ? min[2] - margin : max[2]],
    max: [max[0] + margin, HEADROOM, max[2] + AISLE],
  };
}

/** A tree may rise above a courtyard's walls. */
function fitsIn({ inner, kind }: Space, { min, max }: Bounds): boolean {
  const isWithin = (axis: number): boolean => min[axis] > inner.min[axis] - 1e-6 && max[axis] < inner.max[axis] + 1e-6;
  return isWithin(0) && isWithin(2) && (kind === 'courtyard' || isWithin(1));
}

/** Places a set if it fits, with room to use it. */
export function tryPlace(space: Space, set: PieceSet, { position, turns, access, claims }: Placement): boolean {
  const bounds = placeBounds(set.bounds, position, turns);
  if (overlapsAny(claims.solid, bounds) || !fitsIn(space, bounds)) return false;
  if (overlapsAny(claims.clear, placeBounds(set.footprint, position, turns))) return false;
  const way = accessClearance(set, access);
  const needs = (way ? [way, ...set.portClearances] : set.portClearances).map((need) =>
    placeBounds(need, position, turns),
  );
  if (needs.some((need) => overlapsAny(claims.solid, need))) return false;
  for (const member of set.members) {
    const at = add(position, turned(member.position, turns));
    space.pieces.push({ prop: member.prop, position: at, turns: (member.turns + turns) % 4 });
  }
  claims.solid.push(bounds);
  claims.clear.push(...needs);
  return true;
}

/** Places a set with its back to a face and its middle at `along`, if it fits. */
export function tryAtWall(
  space: Space,
  set: PieceSet,
  face: Face,
  along: number,
  access: Placement['access'],
): boolean {
  const { min, max } = set.bounds;
  const half = (max[0] - min[0]) / 2;
  if (along - half < face.from + WALL_GAP - 1e-6 || along + half > face.to - WALL_GAP + 1e-6) return false;
  const turns = turnsFrom(face.side);
  const isHung = min[1] > MAX_RUG_THICKNESS;
  const back = turned([-(min[0] + half), 0, isHung ? 0 : WALL_GAP - min[2]], turns);
  return tryPlace(space, set, {
    position: add(pointAt(face, along, 0, 0), back),
    turns,
    access,
    claims: face.claims,
  });
}

/** The range along a wall within which a set's centre may lie. */
export function wallRange({ bounds: { min, max } }: PieceSet, { from, to }: Face): [number, number] {
  const margin = (max[0] - min[0]) / 2 + WALL_GAP;
  return [from + margin, to - margin];
}
