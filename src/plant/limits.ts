import { transformPoint } from '../math/matrix.js';
import { memoize } from '../math/memoize.js';
import { polylineLength } from '../math/segments.js';
import { formatPoint } from '../math/vec3.js';
import { quote } from '../project/describe-issue.js';
import { ROUTING_LIMITS } from '../project/limits.js';
import { controlPointsOf, hostsOf, isBranch } from '../project/pipe-points.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { fixedPointsOf } from '../project/run-kind.js';

/** Something that only so many pipes may share. */
interface SharedLimit {
  /** With no repeats. */
  keysOf: (pipe: Pipe) => string[];
  limit: number;
  describe: (key: string, count: number) => string;
}

const endsOf = memoize((pipe: Pipe): string[] => {
  const [points, toWorld] = [controlPointsOf(pipe), pipeToWorld(pipe)];
  const ends = [points[0], points.at(-1)].filter((point) => point !== undefined);
  return [...new Set(ends.map((point) => formatPoint(transformPoint(toWorld, point))))];
});

const SHARED_LIMITS: SharedLimit[] = [
  {
    keysOf: (pipe) => (pipe.bundle === '' || fixedPointsOf(pipe) ? [] : [pipe.bundle]),
    limit: ROUTING_LIMITS.pipesInBundle,
    describe: (name, count) => `Bundle ${quote(name)} has ${count} pipes`,
  },
  {
    keysOf: (pipe) => (!isBranch(pipe) || fixedPointsOf(pipe) ? [] : [...new Set(hostsOf(pipe))]),
    limit: ROUTING_LIMITS.branchesOfPipe,
    describe: (name, count) => `${quote(name)} has ${count} branches`,
  },
  { keysOf: endsOf, limit: ROUTING_LIMITS.endsAtPoint, describe: (at, count) => `${count} pipes end at ${at}` },
];

function tooManyLoops(pipe: Pipe): string | undefined {
  if (pipe.expansionLoopEvery === 0 || fixedPointsOf(pipe)) return undefined;
  const loops = Math.floor(polylineLength(controlPointsOf(pipe)) / pipe.expansionLoopEvery);
  if (loops <= ROUTING_LIMITS.loopsInPipe) return undefined;
  return `"expansionLoopEvery" asks for ${loops} loops; the limit is ${ROUTING_LIMITS.loopsInPipe}.`;
}

/** The pipes that are past a limit, each with the cause. They fail without a search. */
export function overRoutingLimits(pipes: Pipe[]): Map<Pipe, string> {
  const messages = new Map<Pipe, string>();
  for (const { keysOf, limit, describe } of SHARED_LIMITS.filter((sharing) => pipes.length > sharing.limit)) {
    const counts = new Map<string, number>();
    let most = 0;
    for (const pipe of pipes) {
      for (const key of keysOf(pipe)) {
        const count = (counts.get(key) ?? 0) + 1;
        counts.set(key, count);
        most = Math.max(most, count);
      }
    }
    for (const pipe of most > limit ? pipes : []) {
      const key = keysOf(pipe).findLast((one) => counts.get(one)! > limit);
      if (key !== undefined) messages.set(pipe, `${describe(key, counts.get(key)!)}; the limit is ${limit}.`);
    }
  }
  for (const pipe of pipes) {
    const message = tooManyLoops(pipe);
    if (message) messages.set(pipe, message);
  }
  return messages;
}
