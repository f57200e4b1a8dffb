import type { Room } from '../../generate/plan.js';
import type { LevelEntry } from '../../project/level-entry.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import { capitalized } from '../lines.js';

const SAME_SPACE = 0.01;

/** What the names of a room's pipes begin with. */
export const roomName = (room: Room): string => `${capitalized(room.function.replaceAll('-', ' '))} ${room.number}`;

/** Tells the pipes that a fill made for one room of a level, whatever the room was then, by their names and their space. */
export function isOfRoom({ position, rotation }: LevelEntry, room: number): (pipe: PipeSpec) => boolean {
  const space = pipeToWorld({ position, rotation });
  return (pipe) =>
    /^(?!Hallway |Main )\D+ (\d+) /.exec(pipe.name)?.[1] === String(room) &&
    pipeToWorld(pipe).every((value, i) => Math.abs(value - space[i]) < SAME_SPACE);
}
