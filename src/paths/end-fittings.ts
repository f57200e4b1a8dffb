import type { Vec3 } from '../math/vec3.js';
import type { PipeSpec } from '../project/pipe.js';

const FITTING_KEYS = ['startFitting', 'endFitting'] as const;

/** The ends of an open path that lies in the project's own space. */
export function endsOf({ path, closed, position, rotation, baked }: PipeSpec): Vec3[] {
  const isMoved = [...(position ?? []), ...(rotation ?? [])].some((value) => value !== 0);
  return path && path.length > 1 && !closed && !isMoved && !baked ? [path[0], path.at(-1)!] : [];
}

/** The points where two or more paths end, as text. */
function sharedEnds(pipes: readonly PipeSpec[]): Set<string> {
  const [seen, shared] = [new Set<string>(), new Set<string>()];
  for (const end of pipes.flatMap(endsOf).map(String)) (seen.has(end) ? shared : seen).add(end);
  return shared;
}

/**
 * Takes the fittings off the ends that an imported pipe shares, and counts those places.
 * An end that was shared `before` the import, and no longer is, gets its fitting back.
 */
export function openJunctions(
  pipes: PipeSpec[],
  imported: PipeSpec[],
  before: readonly PipeSpec[],
): { pipes: PipeSpec[]; junctions: number } {
  const [shared, sharedBefore] = [sharedEnds(pipes), sharedEnds(before)];
  const junctions = new Set(
    imported
      .flatMap(endsOf)
      .map(String)
      .filter((end) => shared.has(end)),
  );
  const endsBefore = new Map(before.map((pipe) => [pipe.name, endsOf(pipe).map(String)]));
  const fitted = pipes.map((pipe) => {
    const copy = { ...pipe };
    endsOf(pipe)
      .map(String)
      .forEach((end, side) => {
        const key = FITTING_KEYS[side];
        const wasShared = sharedBefore.has(endsBefore.get(pipe.name)?.[side] ?? '');
        if (junctions.has(end)) copy[key] = 'none';
        else if (wasShared && !shared.has(end) && copy[key] === 'none') delete copy[key];
      });
    return copy;
  });
  return { pipes: fitted, junctions: junctions.size };
}
