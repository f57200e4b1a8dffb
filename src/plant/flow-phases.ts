import type { Arm } from '../dress/junctions/junction.js';
import { hasGlow } from '../project/styles.js';
import type { Dressing } from '../dress/piece.js';
import { GLOW_PERIOD } from '../look/shade.js';
import type { Joint } from './joints.js';

/** Metres to add to the distances along each joined conduit, so that a pulse reaches a junction in all of them at once. */
export function flowPhases(joints: Joint[]): Map<string, number> {
  const meetings = new Map<string, { own: Arm; all: Arm[] }[]>();
  for (const { fitting } of joints) {
    const all = fitting.takes.map(({ arm }) => arm).filter(({ pipe }) => hasGlow(pipe));
    for (const own of all) {
      const { name } = own.pipe;
      (meetings.get(name) ?? meetings.set(name, []).get(name)!).push({ own, all });
    }
  }
  const phases = new Map<string, number>();
  for (const root of meetings.keys()) {
    if (phases.has(root)) continue;
    phases.set(root, 0);
    const reached = [root];
    for (const name of reached) {
      for (const { own, all } of meetings.get(name)!) {
        for (const { pipe, distance } of all) {
          if (phases.has(pipe.name)) continue;
          const phase = phases.get(name)! + own.distance - distance;
          phases.set(pipe.name, phase - GLOW_PERIOD * Math.floor(phase / GLOW_PERIOD));
          reached.push(pipe.name);
        }
      }
    }
  }
  return phases;
}

export const withPhase = (dressing: Dressing, phase: number): Dressing =>
  phase === 0
    ? dressing
    : { ...dressing, phase, pieces: dressing.pieces.map((piece) => ({ ...piece, distance: piece.distance + phase })) };
