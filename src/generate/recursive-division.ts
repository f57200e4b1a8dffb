import type { GenerateSettings } from '../project/generate-settings.js';
import { Random, STREAM } from './random.js';

/** Sides are numbered -X, +X, -Z, +Z. */
export const SIDES = [0, 1, 2, 3];

/** A rectangle of tiles. */
export interface Plot {
  /** The grid line on each side. */
  edges: number[];
  /** The hallway beyond each side, as an index. None at the level's edge. */
  beyond: (number | undefined)[];
}

export interface Division {
  /** `across` is the first of the two sides that the hallway runs between. */
  hallways: (Plot & { across: number })[];
  rooms: Plot[];
}

/** The lower-numbered of the two sides that are at right angles to this one. */
export const crossSide = (side: number): number => (side < 2 ? 2 : 0);

/** Recursive division. Each dividing line becomes a hallway, which always opens into an earlier one. */
export function divide({ seed, width, depth, roomSize, hallwayWidth }: GenerateSettings): Division {
  const division: Division = { hallways: [], rooms: [] };

  /** `path` seeds this plot's random numbers, so that they do not depend on how its neighbours were divided. */
  function split(plot: Plot, path: number): void {
    const { edges, beyond } = plot;
    const random = new Random(seed, STREAM.division, path);
    const sizeOf = (side: number): number => edges[side + 1] - edges[side];
    const canSplit = (side: number): boolean => sizeOf(side) >= 2 * roomSize + hallwayWidth;
    const isJoined = (side: number): boolean =>
      division.hallways.length === 0 || (beyond[crossSide(side)] ?? beyond[crossSide(side) + 1]) !== undefined;

    const longer = sizeOf(0) >= sizeOf(2) ? 0 : 2;
    // The first line runs the long way where it can, as the spine that the others open into.
    const preferred = division.hallways.length === 0 ? crossSide(longer) : longer;
    let side = [preferred, crossSide(preferred)].find((each) => canSplit(each) && isJoined(each));
    let at = side === undefined ? 0 : edges[side] + random.whole(roomSize, sizeOf(side) - roomSize - hallwayWidth);
    if (side === undefined) {
      // A strip too narrow for rooms on both sides gets a hallway along its outer wall, if a room fits beside that.
      side = crossSide(longer);
      if (!canSplit(longer) || sizeOf(side) < roomSize + hallwayWidth) return void division.rooms.push(plot);
      at = edges[side];
    }

    const across = side;
    const hallwayEdges = edges.with(side, at).with(side + 1, at + hallwayWidth);
    const ends = beyond.map((hallway, each) => (each >> 1 === across >> 1 ? undefined : hallway));
    const index = division.hallways.push({ edges: hallwayEdges, beyond: ends, across }) - 1;
    const paths = [random.whole(0, 2 ** 30), random.whole(0, 2 ** 30)];
    if (at > edges[side]) split({ edges: edges.with(side + 1, at), beyond: beyond.with(side + 1, index) }, paths[0]);
    split({ edges: edges.with(side, at + hallwayWidth), beyond: beyond.with(side, index) }, paths[1]);
  }

  split({ edges: [0, width, 0, depth], beyond: SIDES.map(() => undefined) }, 0);
  return division;
}
