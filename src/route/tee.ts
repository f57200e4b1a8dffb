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

type Segment = Pick<TeeStretch, 'from' | 'to'>;

/** Every stretch at which an end may join some hosts, or only the point nearest to where the user pinned its tee. */
function stretchesAt(pipe: Pipe, side: keyof Tees, hosts: Host[], branches: Host[]): TeeStretch[] {
  const { width, height } = sectionOf(pipe);
  const all: TeeStretch[] = [];
  for (let i = 0; i < hosts.length; i++) hosts[i].addStretches(all, Math.max(width, height), branches, i > 0);
  if (pipe.adaptive[side]) return all;
  const pin = transformPoint(pipeToWorld(pipe), pipe[side]);
  const spots = all.map((stretch) => ({
    ...stretch,
    from: steady(nearestOnSegment(stretch.from, stretch.to, pin), PIN_PARTS),
  }));
  const nearest = spots.sort((a, b) => distance(a.from, pin) - distance(b.from, pin)).slice(0, 1);
  return nearest.map((stretch) => ({ ...stretch, to: stretch.from }));
}

/** The few stretches that are nearest to any of some targets, and the nearest on the host that was named. */
function nearestTo(stretches: TeeStretch[], targets: Segment[]): TeeStretch[] {
  const ranked = stretches.map((stretch) => {
    let gap = Infinity;
    for (const { from, to } of targets) gap = Math.min(gap, nearestBetween(stretch.from, stretch.to, from, to).gap);
    return { stretch, gap };
  });
  const onHost = ranked.sort((a, b) => a.gap - b.gap).find(({ stretch }) => !stretch.isOnBranch);
  return ranked.filter((one, rank) => rank < MAX_STRETCHES || one === onHost).map(({ stretch }) => stretch);
}

/**
 * The places where a branch's ends may join their hosts. Each list of hosts begins with the one that was named, and
 * `branches` are the pipes that have joined those hosts already.
 */
export function teesOf(pipe: Pipe, hosts: { start?: Host[]; end?: Host[] }, branches: Host[]): Tees {
  const start = hosts.start && stretchesAt(pipe, 'start', hosts.start, branches);
  const end = hosts.end && stretchesAt(pipe, 'end', hosts.end, branches);
  const pointLike = (point: Vec3): Segment[] => {
    const at = transformPoint(pipeToWorld(pipe), point);
    return [{ from: at, to: at }];
  };
  const { via } = pipe;
  const starts = start && nearestTo(start, via.length > 0 ? pointLike(via[0]) : (end ?? pointLike(pipe.end)));
  const ends = end && nearestTo(end, via.length > 0 ? pointLike(via.at(-1)!) : (starts ?? pointLike(pipe.start)));
  return { start: starts, end: ends };
}
