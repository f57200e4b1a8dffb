import type { Section } from '../../project/section.js';
import type { Offset } from '../../route/bundle/lanes.js';

export const HELD_BY = ['ceiling', 'wall'] as const;
export type HeldBy = (typeof HELD_BY)[number];

/** The cross-section of a run: its pipes, the box round them, and how it is held. */
export interface Lane {
  members: { section: Section; offset: Offset }[];
  width: number;
  height: number;
  /** The largest of its pipes'. */
  bendRadius: number;
  heldBy: HeldBy;
  /** Metres from its middle to the wall that it follows, and to the farthest surface that can hold it. */
  offWall: number;
  reach: number;
  /** On a wall: 1 if that is toward the positive side of the offsets, or else -1. */
  wallSide: number;
}

/** Metres between neighbouring pipes, which leave room for flanges and for the tee of a branch. */
const GAP = 0.15;

/** Sections side by side on one level under a ceiling, or one above the other on a wall. */
export function laneOf(sections: Section[], heldBy: HeldBy): Lane {
  const [spread, other] = heldBy === 'ceiling' ? (['width', 'height'] as const) : (['height', 'width'] as const);
  const total = sections.reduce((sum, section) => sum + section[spread] + GAP, -GAP);
  const deepest = Math.max(...sections.map((section) => section[other]));
  let edge = -total / 2;
  const members = sections.map((section) => {
    const middle = edge + section[spread] / 2;
    edge += section[spread] + GAP;
    const offset: Offset = heldBy === 'ceiling' ? [middle, (section.height - deepest) / 2] : [0, middle];
    return { section, offset };
  });
  const [width, height] = heldBy === 'ceiling' ? [total, deepest] : [deepest, total];
  const bendRadius = Math.max(...sections.map((section) => section.bendRadius));
  return { members, width, height, bendRadius, heldBy, offWall: width / 2 + 0.4, reach: 2, wallSide: 1 };
}

/** The same lane for somebody who follows it the other way. */
export const reversedLane = (lane: Lane): Lane => ({
  ...lane,
  wallSide: -lane.wallSide,
  members: lane.members.map(({ section, offset: [across, above] }) => ({ section, offset: [-across, above] })),
});

/** Metres of straight that a square turn takes on each side: in plan, and up or down. */
export const turnRoom = ({ width, bendRadius }: Lane): number => width / 2 + bendRadius + 0.05;
export const riseRoom = ({ height, bendRadius }: Lane): number => height / 2 + bendRadius + 0.05;

/** Metres from a surface to the first corner of a pipe that leaves it: the router's lead-out, and an elbow. */
export const leadRoom = ({ width, height, bendRadius }: Section): number =>
  0.62 * Math.max(width, height) + 0.07 + bendRadius;
