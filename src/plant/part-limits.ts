import { ROUTING_LIMITS } from '../project/limits.js';
import type { LaidPipe } from './laid-pipes.js';

/** The pipes that ask for too many parts, alone or with the others, each with the cause. They are left bare. */
export function overPartLimits(pipes: LaidPipe[]): Map<LaidPipe, string> {
  const { repeatsInPipe, parts } = ROUTING_LIMITS;
  const messages = new Map<LaidPipe, string>();
  let total = 0;
  for (const laid of pipes) {
    const { name, run, estimate } = laid;
    if (!estimate) continue;
    if (estimate.repeats <= repeatsInPipe) total += estimate.parts;
    else {
      const size = `is ${Math.round(run!.length)} m long and would have ${estimate.repeats} repeating parts`;
      const advice = `Most come from "${estimate.densest}". Change that, or split the pipe.`;
      messages.set(laid, `Pipe "${name}" ${size}; the limit is ${repeatsInPipe}. ${advice}`);
    }
  }
  if (total <= parts) return messages;
  const tooMany = `The project's pipes ask for more than the limit of ${parts} parts. Space their fittings further apart, or split the project.`;
  for (const laid of pipes) if (laid.estimate?.parts && !messages.has(laid)) messages.set(laid, tooMany);
  return messages;
}
