import { transformPoint } from '../math/matrix.js';
import { polylineLength } from '../math/segments.js';
import { formatPoint } from '../math/vec3.js';
import { quote } from '../project/describe-issue.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { fixedPointsOf } from '../project/run-kind.js';
import { givenPointsOf, hostsOf } from './given.js';

/** Routing takes time that grows with the square of each of these. */
const ROUTING_LIMITS = { pipesInBundle: 100, branchesOfPipe: 1000, endsAtPoint: 256, loopsInPipe: 250 };

/** Something that only so many pipes may share. */
interface Crowd {
  keysOf: (pipe: Pipe) => string[];
  limit: number;
  describe: (key: string, count: number) => string;
}

function endsOf(pipe: Pipe): string[] {
  const points = givenPointsOf(pipe);
  const toWorld = pipeToWorld(pipe);
  return [points[0], points.at(-1)].flatMap((point) => (point ? formatPoint(transformPoint(toWorld, point)) : []));
}

const CROWDS: Crowd[] = [
  {
    keysOf: (pipe) => (pipe.bundle === '' || fixedPointsOf(pipe) ? [] : [pipe.bundle]),
    limit: ROUTING_LIMITS.pipesInBundle,
    describe: (name, count) => `Bundle ${quote(name)} has ${count} pipes`,
  },
  {
    keysOf: (pipe) => (fixedPointsOf(pipe) ? [] : hostsOf(pipe)),
    limit: ROUTING_LIMITS.branchesOfPipe,
    describe: (name, count) => `${quote(name)} has ${count} branches`,
  },
  { keysOf: endsOf, limit: ROUTING_LIMITS.endsAtPoint, describe: (at, count) => `${count} pipes end at ${at}` },
];

function loopExcess(pipe: Pipe): string | undefined {
  if (pipe.expansionLoopEvery === 0 || fixedPointsOf(pipe)) return undefined;
  const loops = Math.floor(polylineLength(givenPointsOf(pipe)) / pipe.expansionLoopEvery);
  if (loops <= ROUTING_LIMITS.loopsInPipe) return undefined;
  return `"expansionLoopEvery" asks for ${loops} loops; the limit is ${ROUTING_LIMITS.loopsInPipe}.`;
}

/** The pipes that are past a limit, each with the cause. They fail without a search. */
export function excessesOf(pipes: Pipe[]): Map<Pipe, string> {
  const excesses = new Map<Pipe, string>();
  for (const { keysOf, limit, describe } of CROWDS.filter((crowd) => pipes.length > crowd.limit)) {
    const sharers = new Map<string, Pipe[]>();
    for (const pipe of pipes) {
      for (const key of new Set(keysOf(pipe))) (sharers.get(key) ?? sharers.set(key, []).get(key)!).push(pipe);
    }
    for (const [key, crowd] of sharers) {
      if (crowd.length <= limit) continue;
      for (const pipe of crowd) excesses.set(pipe, `${describe(key, crowd.length)}; the limit is ${limit}.`);
    }
  }
  for (const pipe of pipes) {
    const excess = loopExcess(pipe);
    if (excess) excesses.set(pipe, excess);
  }
  return excesses;
}
