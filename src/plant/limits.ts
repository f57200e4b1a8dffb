import { estimateCableParts } from '../dress/cable/dress-cable.js';
import { estimateParts } from '../dress/repeats.js';
import { runOf } from '../dress/run.js';
import { transformPoint } from '../math/matrix.js';
import { polylineLength } from '../math/segments.js';
import { formatPoint } from '../math/vec3.js';
import { quote } from '../project/describe-issue.js';
import { ROUTING_LIMITS } from '../project/limits.js';
import { controlPointsOf, hostsOf } from '../project/pipe-points.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { fixedPointsOf, hasSavedPieces } from '../project/run-kind.js';
import { isFlexible } from '../project/styles.js';
import type { RoutedPipe } from './built-pipe.js';

/** Something that only so many pipes may share. */
interface SharedLimit {
  keysOf: (pipe: Pipe) => string[];
  limit: number;
  describe: (key: string, count: number) => string;
}

const knownEnds = new WeakMap<Pipe, string[]>();

function endsOf(pipe: Pipe): string[] {
  if (!knownEnds.has(pipe)) {
    const [points, toWorld] = [controlPointsOf(pipe), pipeToWorld(pipe)];
    const ends = [points[0], points.at(-1)].filter((point) => point !== undefined);
    knownEnds.set(
      pipe,
      ends.map((point) => formatPoint(transformPoint(toWorld, point))),
    );
  }
  return knownEnds.get(pipe)!;
}

const SHARED_LIMITS: SharedLimit[] = [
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
    const sharers = new Map<string, Pipe[]>();
    for (const pipe of pipes) {
      for (const key of new Set(keysOf(pipe))) (sharers.get(key) ?? sharers.set(key, []).get(key)!).push(pipe);
    }
    for (const [key, sharing] of sharers) {
      if (sharing.length <= limit) continue;
      for (const pipe of sharing) messages.set(pipe, `${describe(key, sharing.length)}; the limit is ${limit}.`);
    }
  }
  for (const pipe of pipes) {
    const message = tooManyLoops(pipe);
    if (message) messages.set(pipe, message);
  }
  return messages;
}

const estimates = new WeakMap<RoutedPipe, ReturnType<typeof estimateParts>>();

/** The pipes that ask for too many parts, alone or with the others, each with the cause. They are left bare. */
export function overPartLimits(pipes: RoutedPipe[]): Map<RoutedPipe, string> {
  const { repeatsInPipe, parts } = ROUTING_LIMITS;
  const messages = new Map<RoutedPipe, string>();
  const dressed = pipes.filter(({ pipe, route }) => !hasSavedPieces(pipe) && !route.failure);
  let total = 0;
  for (const routed of dressed) {
    const { pipe, route } = routed;
    if (!estimates.has(routed))
      estimates.set(routed, (isFlexible(pipe) ? estimateCableParts : estimateParts)(runOf(pipe, route.centreline)));
    const { repeats, densest, parts: own } = estimates.get(routed)!;
    if (repeats <= repeatsInPipe) total += own;
    else {
      const size = `is ${Math.round(runOf(pipe, route.centreline).length)} m long and would have ${repeats} repeating parts`;
      const advice = `Most come from "${densest}". Change that, or split the pipe.`;
      messages.set(routed, `Pipe "${pipe.name}" ${size}; the limit is ${repeatsInPipe}. ${advice}`);
    }
  }
  const tooMany = `The project's pipes ask for more than the limit of ${parts} parts. Space their fittings further apart, or split the project.`;
  for (const routed of total > parts ? dressed : []) {
    if (estimates.get(routed)!.parts > 0 && !messages.has(routed)) messages.set(routed, tooMany);
  }
  return messages;
}
