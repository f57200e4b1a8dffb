import { transformPoint } from '../math/matrix.js';
import { nearestBetween, nearestOnSegment } from '../math/segments.js';
import { distance, steady, type Vec3 } from '../math/vec3.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { sectionOf } from '../project/section.js';
import { PIN_PARTS } from './tee-choice.js';
import type { Host } from './tee-host.js';
import type { TeeStretch } from './tee-room.js';

/** Where each end that joins another pipe may do so. */
export interface Tees {
  start?: TeeStretch[];
  end?: TeeStretch[];
}

/** How many of the nearest stretches the search chooses among. Each adds lines to the grid. */
const MAX_STRETCHES = 5;

/**
 * The places where a branch's ends may join their hosts: the nearest few, or the one nearest to where the user
 * pinned the tee. Each list of hosts begins with the one that was named, and `branches` are the pipes that have joined those hosts already.
 */
export function teesOf(pipe: Pipe, hosts: { start?: Host[]; end?: Host[] }, branches: Host[]): Tees {
  const { width, height } = sectionOf(pipe);
  const [size, matrix] = [Math.max(width, height), pipeToWorld(pipe)];
  const toWorld = (point: Vec3): Vec3 => transformPoint(matrix, point);
  const [start, end] = (['start', 'end'] as const).map((side) => {
    const all = hosts[side]?.flatMap((host, i) => host.stretchesFor(size, branches, i > 0));
    if (!all || pipe.adaptive[side]) return all;
    const pin = toWorld(pipe[side]);
    const spots = all.map((stretch) => ({
      ...stretch,
      from: steady(nearestOnSegment(stretch.from, stretch.to, pin), PIN_PARTS),
    }));
    const nearest = spots.sort((a, b) => distance(a.from, pin) - distance(b.from, pin)).slice(0, 1);
    return nearest.map((stretch) => ({ ...stretch, to: stretch.from }));
  });
  const pointLike = (point: Vec3): Pick<TeeStretch, 'from' | 'to'>[] => [{ from: toWorld(point), to: toWorld(point) }];
  const nearestTo = (stretches: TeeStretch[], targets: Pick<TeeStretch, 'from' | 'to'>[]): TeeStretch[] => {
    const gapOf = ({ from, to }: TeeStretch): number => {
      let least = Infinity;
      for (const target of targets) least = Math.min(least, nearestBetween(from, to, target.from, target.to).gap);
      return least;
    };
    const ranked = stretches.map((stretch) => ({ stretch, gap: gapOf(stretch) })).sort((a, b) => a.gap - b.gap);
    const onHost = ranked.find(({ stretch }) => !stretch.isOnBranch);
    return ranked.filter((one, rank) => rank < MAX_STRETCHES || one === onHost).map(({ stretch }) => stretch);
  };
  const { via } = pipe;
  const starts = start && nearestTo(start, via.length > 0 ? pointLike(via[0]) : (end ?? pointLike(pipe.end)));
  const ends = end && nearestTo(end, via.length > 0 ? pointLike(via.at(-1)!) : (starts ?? pointLike(pipe.start)));
  return { start: starts, end: ends };
}
