import { invert, transformPoint } from '../math/matrix.js';
import { memoize } from '../math/memoize.js';
import { nearestOnPolyline } from '../math/segments.js';
import { controlPointsOf, hostsOf, isBranch } from '../project/pipe-points.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { fixedPointsOf } from '../project/run-kind.js';
import { isFlexible } from '../project/styles.js';
import type { Fault } from '../route/solve.js';
import { overRoutingLimits } from './limits.js';

/** What is routed in one go: a pipe, or the pipes of a bundle. */
export interface Unit {
  pipes: Pipe[];
  /** Fixed pipes are placed first, and hanging ones last. */
  stage: 'fixed' | 'routed' | 'hanging';
  /** Where its first pipe is in the file, if it comes from one. */
  position: number;
  /** Why it cannot be routed at all. */
  fault?: Fault;
}

const CIRCLE_SHOWN = 8;

const badJoint = (message: string): Fault => ({ cause: 'bad-joint', message });

export const nameOf = ({ pipes }: Unit): string => pipes[0].name;
export const isFixed = ({ stage }: Unit): boolean => stage === 'fixed';
/** Whether its route is still to be found. */
export const isToBeRouted = (unit: Unit): boolean => !unit.fault && !isFixed(unit);

const isBundled = (pipe: Pipe): boolean => pipe.bundle !== '' && !fixedPointsOf(pipe) && !isFlexible(pipe);

/** Says why a pipe has no place for an end, if it has none. */
type PlaceCheck = (pipe: Pipe, index: number) => string | undefined;

export function unitOf(pipes: Pipe[], fault?: Fault): Unit {
  const stage = fixedPointsOf(pipes[0]) ? 'fixed' : isFlexible(pipes[0]) ? 'hanging' : 'routed';
  return { pipes, stage, position: 0, fault };
}

/** The unit of a pipe that joins no other is kept, so that a pass makes no garbage for the pipes that stay. */
const loneUnitOf = memoize((pipe: Pipe) => unitOf([pipe]));

function unitsOf(pipes: Pipe[], whyUnplaced?: PlaceCheck): Unit[] {
  const bundles = new Map<string, Unit>();
  const overLimit = overRoutingLimits(pipes);
  const faultOf = (pipe: Pipe, index: number): Fault | undefined => {
    const unplaced = whyUnplaced?.(pipe, index);
    if (unplaced) return badJoint(unplaced);
    if (overLimit.size > 0 && overLimit.has(pipe)) return { cause: 'over-limit', message: overLimit.get(pipe)! };
    if (!isBranch(pipe)) return undefined;
    if (isFlexible(pipe)) return badJoint(`A ${pipe.style} cannot branch from a pipe. Give it a start and an end.`);
    return isBundled(pipe) ? badJoint('A pipe of a bundle cannot start or end on another pipe.') : undefined;
  };
  const units: Unit[] = [];
  pipes.forEach((pipe, index) => {
    const fault = faultOf(pipe, index);
    const unit = fault || isBranch(pipe) || isBundled(pipe) ? unitOf([pipe], fault) : loneUnitOf(pipe);
    unit.position = index;
    const joinsBundle = !unit.fault && isBundled(pipe);
    if (joinsBundle && bundles.has(pipe.bundle)) return void bundles.get(pipe.bundle)!.pipes.push(pipe);
    if (joinsBundle) bundles.set(pipe.bundle, unit);
    units.push(unit);
  });
  return units;
}

/** The pipes that others join, by name. */
type Hosts = Map<string, { pipe: Pipe; unit: Unit }>;

function hostsAmong(units: Unit[], branches: Pipe[]): Hosts {
  const names = new Set(branches.flatMap(hostsOf));
  const hosts: Hosts = new Map();
  for (const unit of units) unit.pipes.forEach((pipe) => names.has(pipe.name) && hosts.set(pipe.name, { pipe, unit }));
  return hosts;
}

/**
 * Among the branches of one host whose tees the router picks, the farthest is routed first. The nearer ones can then
 * drop from its run; in another order each would have to go round the one before.
 */
function withFarthestOutletsFirst(units: Unit[], hosts: Hosts): Unit[] {
  const outlets = new Map<Pipe, { position: number; gap: number }[]>();
  for (let position = 0; position < units.length; position++) {
    const unit = units[position];
    const pipe = unit.pipes[0];
    const host = isBranch(pipe) ? hosts.get(hostsOf(pipe)[0])?.pipe : undefined;
    if (!host || hostsOf(pipe).length > 1 || isFixed(unit) || !(pipe.adaptive.start || pipe.adaptive.end)) continue;
    const points = controlPointsOf(host);
    const outlet = transformPoint(pipeToWorld(pipe), pipe.adaptive.start ? pipe.end : pipe.start);
    const { gap } = nearestOnPolyline(
      points.length > 0 ? points : [host.start],
      transformPoint(invert(pipeToWorld(host)), outlet),
    );
    if (!outlets.has(host)) outlets.set(host, []);
    outlets.get(host)!.push({ position, gap: Math.round(gap * 100) });
  }
  const traded = [...units];
  for (const group of outlets.values()) {
    group.toSorted((a, b) => b.gap - a.gap).forEach(({ position }, i) => (traded[group[i].position] = units[position]));
  }
  return traded;
}

function inStages(units: Unit[]): Unit[] {
  const stages: Record<Unit['stage'], Unit[]> = { fixed: [], routed: [], hanging: [] };
  for (const unit of units) stages[unit.stage].push(unit);
  return stages.fixed.concat(stages.routed, stages.hanging);
}

/** Fixed pipes first, then the rest in file order, but each branch after the pipes that it joins. Cables rest on all. */
export function routingOrder(pipes: Pipe[], whyUnplaced?: PlaceCheck): Unit[] {
  const inFileOrder = unitsOf(pipes, whyUnplaced);
  const branches = pipes.filter(isBranch);
  if (branches.length === 0) return inStages(inFileOrder);
  const hosts = hostsAmong(inFileOrder, branches);
  return withHostsFirst(inStages(withFarthestOutletsFirst(inFileOrder, hosts)), hosts);
}

function withHostsFirst(units: Unit[], hosts: Hosts): Unit[] {
  const order = new Set<Unit>();
  for (const root of units) {
    if (isFixed(root) || !isBranch(root.pipes[0])) order.add(root);
    if (order.has(root)) continue;
    // A stack, not recursion: a chain of branches may be thousands long.
    const waiting = [root];
    const isWaiting = new Set(waiting);
    for (let unit; (unit = waiting.at(-1));) {
      const names = hostsOf(unit.pipes[0]);
      const missing = names.find((name) => !hosts.has(name));
      if (missing !== undefined) unit.fault ??= badJoint(`There is no pipe "${missing}" for it to join.`);
      const cable = names.find((name) => hosts.get(name)?.unit.pipes.some(isFlexible));
      if (cable !== undefined) unit.fault ??= badJoint(`It cannot join "${cable}", which hangs.`);
      const host = unit.fault
        ? undefined
        : names.map((name) => hosts.get(name)!.unit).find((other) => !order.has(other));
      if (!host) order.add(waiting.pop()!);
      else if (!isWaiting.has(host)) isWaiting.add(waiting[waiting.push(host) - 1]);
      else {
        const cycle = waiting.slice(waiting.indexOf(host));
        const links = cycle.slice(0, CIRCLE_SHOWN).map((member) => `"${member.pipes[0].name}"`);
        const chain = [...links, cycle.length > CIRCLE_SHOWN ? `${cycle.length - CIRCLE_SHOWN} more` : links[0]].join(
          ' joins ',
        );
        for (const member of cycle) member.fault = badJoint(`Pipes cannot join each other in a circle: ${chain}.`);
      }
    }
  }
  return [...order];
}

/** The order with each blocked unit ahead of the pipes that blocked it, though not of its own hosts. */
export function withBlockedAhead(order: Unit[], blockersOf: (string[] | undefined)[]): Unit[] {
  if (!blockersOf.some(Boolean)) return order;
  const positions = new Map(order.flatMap(({ pipes }, position) => pipes.map(({ name }) => [name, position] as const)));
  const ranks = order.map(({ pipes }, position) => {
    const lastHost = Math.max(-1, ...hostsOf(pipes[0]).map((name) => positions.get(name) ?? -1));
    const blockers = (blockersOf[position] ?? []).map((name) => positions.get(name)!);
    return Math.min(position, ...blockers.filter((at) => at > lastHost && !isFixed(order[at])).map((at) => at - 0.5));
  });
  if (ranks.every((rank, position) => rank === position)) return order;
  return [...order.keys()].sort((a, b) => ranks[a] - ranks[b]).map((position) => order[position]);
}
