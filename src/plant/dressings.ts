import { dequal } from 'dequal';
import { bakedDressing } from '../bake/in-place.js';
import type { CollisionWorld } from '../collision/collision-world.js';
import { noConnections, type Connections } from '../dress/connections.js';
import { dressFailedRoute, dressPipe } from '../dress/dress-pipe.js';
import type { Dressing } from '../dress/piece.js';
import { estimateParts } from '../dress/repeats.js';
import { runOf } from '../dress/run.js';
import { emptyBounds, intersects, type Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import { InputError } from '../project/input-error.js';
import type { BuiltPipe, RoutedPipe } from './built-pipe.js';
import { flowPhases, withPhase } from './flow-phases.js';
import { Joints, type Joint } from './joints.js';
import type { RouteEntry } from './routes.js';
import { groupSolids, Inquiry, SolidIndex, type SolidGroup } from './solid-index.js';
import { surroundingsOf } from './surroundings.js';

interface DressEntry {
  routed: RoutedPipe;
  connections: Connections;
  /** Before its glow is put in step with other pipes'. */
  dressing: Dressing;
  built: BuiltPipe;
  groups: SolidGroup[];
  footprint: Bounds;
  inquiry: Inquiry;
  /** It was left bare because the project asks for too much. */
  isExcess?: boolean;
}

const ALONE = noConnections();

/** Of all pipes together. More would not fit in memory. */
const MAX_PARTS = 500_000;
const TOO_MANY_PARTS = `The project's pipes ask for more than the limit of ${MAX_PARTS} parts. Space their fittings further apart, or split the project.`;

const areAlike = <Item>(a: Item[], b: Item[], isSame: (a: Item, b: Item) => boolean): boolean =>
  a.length === b.length && a.every((item, i) => isSame(item, b[i]));

const areSameConnections = (a: Connections, b: Connections): boolean =>
  a === b ||
  (areAlike(a.takes, b.takes, (one, other) => describeTake(one) === describeTake(other)) &&
    areAlike(a.fittings, b.fittings, (one, other) => one.fitting === other.fitting) &&
    areAlike(a.siblings, b.siblings, (one, other) => one.pipe === other.pipe && one.line === other.line) &&
    JSON.stringify(a.holds) === JSON.stringify(b.holds));

const describeTake = ({ arm, cut, keep }: Connections['takes'][number]): string =>
  [arm.distance, arm.way, arm.isEnd, cut, keep].join();

/** Most neighbours of a moved pipe are dressed again only to look the same, and then need not be sent or drawn again. */
function sparing(old: DressEntry | undefined, fresh: DressEntry): DressEntry {
  const isSame =
    old?.routed === fresh.routed && old.built.route === fresh.built.route && dequal(old.dressing, fresh.dressing);
  return isSame ? { ...fresh, dressing: old.dressing, built: old.built, groups: old.groups } : fresh;
}

/** The connections of each pipe that has any, by name. */
class ConnectionTable extends Map<string, Connections> {
  of(name: string): Connections {
    return this.get(name) ?? this.set(name, noConnections()).get(name)!;
  }

  addJoints(joints: Joint[]): void {
    for (const { fitting, bearer } of joints) {
      for (const take of fitting.takes) this.of(take.arm.pipe.name).takes.push(take);
      this.of(bearer.pipe.name).fittings.push({ fitting, distance: bearer.distance });
    }
  }

  /** The first pipe of a bundle that has supports carries those after it. */
  addBundles(pipes: RoutedPipe[]): void {
    const leaders = new Map<string, string>();
    for (const { pipe, route } of pipes) {
      if (pipe.bundle === '' || pipe.baked || route.failure) continue;
      const leader = leaders.get(pipe.bundle);
      if (leader !== undefined) this.of(leader).siblings.push({ pipe, line: route.centreline });
      else if (pipe.supports !== 'none') leaders.set(pipe.bundle, pipe.name);
    }
  }
}

/** Dresses routed pipes in order, and keeps each dressing until something that it asked about changes. */
export class Dressings {
  private entries = new Map<string, DressEntry>();
  private readonly joints = new Joints();
  private readonly parts = new WeakMap<RoutedPipe, number>();

  constructor(private readonly world: CollisionWorld) {}

  forget(changed: Bounds[]): void {
    for (const [name, { footprint }] of this.entries) {
      if (changed.some((bounds) => intersects(bounds, footprint))) this.entries.delete(name);
    }
  }

  *update(routes: RouteEntry[]): Steps<BuiltPipe[]> {
    const pipes = routes.map(({ routed }) => routed);
    const joints = this.joints.update(pipes);
    const phases = flowPhases(joints);
    const table = new ConnectionTable();
    table.addJoints(joints);
    table.addBundles(pipes);
    const isOverLimit = pipes.reduce((total, routed) => total + this.partsOf(routed), 0) > MAX_PARTS;
    const index = new SolidIndex();
    index.add([...routes, ...joints].flatMap(({ groups }) => groups));
    for (const routed of [...pipes.filter(({ pipe }) => pipe.baked), ...pipes.filter(({ pipe }) => !pipe.baked)]) {
      const { name, baked } = routed.pipe;
      const connections = (!baked && table.get(name)) || ALONE;
      const isExcess = isOverLimit && this.partsOf(routed) > 0;
      let entry = this.entries.get(name);
      if (
        entry?.routed !== routed ||
        !!entry.isExcess !== isExcess ||
        !areSameConnections(entry.connections, connections) ||
        !entry.inquiry.holdsIn(index)
      ) {
        entry = isExcess
          ? { ...this.fail(routed, connections, index, TOO_MANY_PARTS), isExcess }
          : sparing(entry, this.dressOrFail(routed, connections, index));
        this.entries.set(name, entry);
        yield;
      }
      const phase = baked ? 0 : (phases.get(name) ?? 0);
      if (phase !== (entry.built.dressing.phase ?? 0))
        entry.built = { ...entry.built, dressing: withPhase(entry.dressing, phase) };
      for (const hold of entry.dressing.holds ?? []) table.of(hold.pipe).holds.push(hold);
      index.add(entry.groups);
    }
    this.entries = new Map(pipes.map(({ pipe }) => [pipe.name, this.entries.get(pipe.name)!]));
    return [...this.entries.values()].map(({ built }) => built);
  }

  private partsOf(routed: RoutedPipe): number {
    const { pipe, route } = routed;
    if (pipe.baked || route.failure) return 0;
    if (!this.parts.has(routed)) this.parts.set(routed, estimateParts(runOf(pipe, route.centreline)));
    return this.parts.get(routed)!;
  }

  /** A pipe that asks for too much fails alone, as one with no route does. */
  private dressOrFail(routed: RoutedPipe, connections: Connections, index: SolidIndex): DressEntry {
    try {
      return this.dress(routed, connections, index);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.fail(routed, connections, index, error.message);
    }
  }

  private fail(routed: RoutedPipe, connections: Connections, index: SolidIndex, message: string): DressEntry {
    const failure = { cause: 'too-many-parts' as const, place: routed.route.centreline.points[0] };
    return { ...this.dress({ ...routed, route: { ...routed.route, failure, message } }, connections, index), routed };
  }

  private dress(routed: RoutedPipe, connections: Connections, index: SolidIndex): DressEntry {
    const { pipe, route } = routed;
    const [footprint, inquiry] = [emptyBounds(), new Inquiry(pipe.name)];
    const surroundings = (): ReturnType<typeof surroundingsOf> =>
      surroundingsOf(pipe, this.world, (bounds) => inquiry.solidsNear(index, bounds), footprint);
    const dressing: Dressing = pipe.baked
      ? bakedDressing(pipe)
      : route.failure
        ? dressFailedRoute(pipe, route.centreline)
        : dressPipe(pipe, route.centreline, surroundings(), connections);
    inquiry.close(index);
    const groups = pipe.collision ? groupSolids(pipe.name, dressing.solids) : [];
    return { routed, connections, dressing, built: { dressing, ...routed }, groups, footprint, inquiry };
  }
}
