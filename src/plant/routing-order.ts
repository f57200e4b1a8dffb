import type { Pipe } from '../project/pipe.js';
import { fixedPointsOf } from '../route/fixed-route.js';

/** What is routed in one go: a pipe, or the pipes of a bundle. */
export interface Unit {
  pipes: Pipe[];
  /** Why it cannot be routed at all. */
  fault?: string;
}

/** The names of the pipes that a pipe starts or ends on. */
export const hostsOf = ({ startOn, endOn }: Pipe): string[] => [startOn, endOn].flatMap((name) => name ?? []);

export const isFixed = ({ pipes }: Unit): boolean => fixedPointsOf(pipes[0]) !== undefined;

function unitsOf(pipes: Pipe[]): Unit[] {
  const bundles = new Map<string, Unit>();
  return pipes.flatMap((pipe): Unit[] => {
    if (pipe.bundle === '' || fixedPointsOf(pipe)) return [{ pipes: [pipe] }];
    if (hostsOf(pipe).length > 0)
      return [{ pipes: [pipe], fault: 'A pipe of a bundle cannot start or end on another pipe.' }];
    const known = bundles.get(pipe.bundle);
    known?.pipes.push(pipe);
    return known ? [] : [bundles.set(pipe.bundle, { pipes: [pipe] }).get(pipe.bundle)!];
  });
}

/** Fixed pipes first, then the rest in file order, but each branch after the pipes that it joins. */
export function routingOrder(pipes: Pipe[]): Unit[] {
  const units = unitsOf(pipes);
  const unitOf = new Map(units.flatMap((unit) => unit.pipes.map(({ name }) => [name, unit] as const)));
  const order = new Set(units.filter(isFixed));
  for (const root of units) {
    // A stack, not recursion: a chain of branches may be thousands long.
    const waiting = order.has(root) ? [] : [root];
    const isWaiting = new Set(waiting);
    for (let unit; (unit = waiting.at(-1));) {
      const names = hostsOf(unit.pipes[0]);
      const missing = names.find((name) => !unitOf.has(name));
      if (missing !== undefined) unit.fault ??= `There is no pipe "${missing}" for it to join.`;
      const host = unit.fault ? undefined : names.map((name) => unitOf.get(name)!).find((other) => !order.has(other));
      if (!host) order.add(waiting.pop()!);
      else if (!isWaiting.has(host)) isWaiting.add(waiting[waiting.push(host) - 1]);
      else {
        const cycle = waiting.slice(waiting.indexOf(host));
        const chain = [...cycle, host].map((member) => `"${member.pipes[0].name}"`).join(' joins ');
        for (const member of cycle) member.fault = `Pipes cannot join each other in a circle: ${chain}.`;
      }
    }
  }
  return [...order];
}
