import { bakedDressing, lacksKitParts } from '../bake/in-place.js';
import type { CollisionWorld } from '../collision/collision-world.js';
import { areSameConnections, noConnections, type Connections } from '../dress/connections.js';
import { dressFailedRoute, dressPipe } from '../dress/dress-pipe.js';
import type { Dressing } from '../dress/piece.js';
import type { Bounds } from '../math/bounds.js';
import { isEqual } from '../math/equal.js';
import type { Steps } from '../math/steps.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { hasSavedPieces } from '../project/run-kind.js';
import { isFlexible } from '../project/styles.js';
import { holdsIn } from '../route/query-log.js';
import { groupItemSolids, SolidIndex, type SolidGroup } from '../route/solid-index.js';
import type { BuiltPipe, RoutedPipe } from './built-pipe.js';
import { flowPhases, withPhase } from './flow-phases.js';
import { HandPlacer } from './hand-placer.js';
import { JointFitter } from './joint-fitter.js';
import { Joints, type Joint } from './joints.js';
import type { PlacedPipe } from './layout.js';
import { overPartLimits } from './limits.js';
import { forgetIn, LoggedSurroundings, type Asked } from './surroundings.js';

interface DressEntry extends Asked {
  routed: RoutedPipe;
  connections: Connections;
  /** The dressing before its glow is synchronised with the pipes that it joins. */
  dressing: Dressing;
  built: BuiltPipe;
  groups: SolidGroup[];
  /** Why it was left bare, if it asks for too many parts. */
  overLimit?: string;
}

const ALONE = noConnections();

/**
 * Keeps the old objects where a new dressing equals the old. Most neighbours of a moved pipe then need not be sent or
 * drawn again.
 */
function reuseIfSame(old: DressEntry | undefined, fresh: DressEntry): DressEntry {
  const isSame =
    old?.routed === fresh.routed && old.built.route === fresh.built.route && isEqual(old.dressing, fresh.dressing);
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

  /** The first pipe of a bundle that has supports, by its settings or else by hand, carries those after it. */
  addBundles(pipes: RoutedPipe[]): void {
    const leaders = new Map<string, string>();
    const supported = new Set(pipes.flatMap(({ pipe }) => (pipe.supports === 'none' ? [] : pipe.bundle)));
    for (const { pipe, route } of pipes) {
      if (pipe.bundle === '' || hasSavedPieces(pipe) || route.failure) continue;
      const leader = leaders.get(pipe.bundle);
      if (leader !== undefined) this.of(leader).siblings.push({ pipe, line: route.centreline });
      else if (pipe.supports !== 'none' || !supported.has(pipe.bundle)) leaders.set(pipe.bundle, pipe.name);
    }
  }
}

/** Dresses routed pipes in order, and keeps each dressing until something that it asked about changes. */
export class Dresser {
  private entries = new Map<string, DressEntry>();
  private readonly index = new SolidIndex();
  private readonly joints: Joints;
  private readonly jointFitter: JointFitter;
  private readonly handPlacer: HandPlacer;

  constructor(
    private readonly world: CollisionWorld,
    private readonly assets: AssetLibrary,
  ) {
    this.joints = new Joints(assets);
    this.jointFitter = new JointFitter(world);
    this.handPlacer = new HandPlacer(world, assets);
  }

  forget(changed: Bounds[]): void {
    this.jointFitter.forget(changed);
    this.handPlacer.forget(changed);
    forgetIn(this.entries, changed);
  }

  *update(routes: PlacedPipe[]): Steps<BuiltPipe[]> {
    const pipes = routes.map(({ routed }) => routed);
    const overLimits = overPartLimits(pipes);
    const index = this.index.restart();
    for (const { groups } of routes) index.add(groups);
    // Baked pieces cannot make way, so they come first. Junctions come next, as they cannot slide.
    for (const routed of pipes.filter(({ pipe }) => hasSavedPieces(pipe)))
      yield* this.place(routed, ALONE, index, overLimits.get(routed));
    const rigid = pipes.filter(({ pipe }) => !isFlexible(pipe));
    const joints = yield* this.jointFitter.update(yield* this.joints.update(rigid), index);
    const phases = flowPhases(joints);
    const table = new ConnectionTable();
    table.addJoints(joints);
    table.addBundles(rigid);
    const edited = rigid.filter(
      (one) => one.pipe.added && !hasSavedPieces(one.pipe) && !one.route.failure && !overLimits.has(one),
    );
    this.handPlacer.update(edited, (name) => table.of(name), index);
    // Cables come last, since the strands of a bunch droop only as far as the fittings of pipes let them.
    const cables = pipes.filter(({ pipe }) => isFlexible(pipe));
    for (const routed of [...rigid, ...cables].filter(({ pipe }) => !hasSavedPieces(pipe))) {
      const { name } = routed.pipe;
      const entry = yield* this.place(routed, table.get(name) ?? ALONE, index, overLimits.get(routed));
      this.handPlacer.release(name, index);
      const phase = phases.get(name) ?? 0;
      if (phase !== (entry.built.dressing.phase ?? 0))
        entry.built = { ...entry.built, dressing: withPhase(entry.dressing, phase) };
      for (const hold of entry.dressing.holds ?? []) table.of(hold.pipe).holds.push(hold);
    }
    this.entries = new Map(pipes.map(({ pipe }) => [pipe.name, this.entries.get(pipe.name)!]));
    return [...this.entries.values()].map(({ built }) => built);
  }

  /** Dresses a pipe unless its last dressing still holds, and adds its items to the index. */
  private *place(
    routed: RoutedPipe,
    connections: Connections,
    index: SolidIndex,
    overLimit?: string,
  ): Steps<DressEntry> {
    let entry = this.entries.get(routed.pipe.name);
    if (
      entry?.routed !== routed ||
      entry.overLimit !== overLimit ||
      !areSameConnections(entry.connections, connections) ||
      !holdsIn(entry.pipeQueries, index)
    ) {
      entry = reuseIfSame(entry, yield* this.dress(routed, connections, index, overLimit));
      this.entries.set(routed.pipe.name, entry);
      yield;
    }
    index.add(entry.groups);
    return entry;
  }

  private *dress(
    routed: RoutedPipe,
    connections: Connections,
    index: SolidIndex,
    overLimit?: string,
  ): Steps<DressEntry> {
    const { pipe } = routed;
    const failure = { cause: 'too-many-parts' as const, place: routed.route.centreline.points[0] };
    const route = overLimit ? { ...routed.route, failure, message: overLimit } : routed.route;
    const surroundings = new LoggedSurroundings(pipe, this.world, index, route.centreline.points);
    const isKitLost = hasSavedPieces(pipe) && lacksKitParts(pipe, this.assets);
    const dressing: Dressing =
      hasSavedPieces(pipe) && !isKitLost
        ? bakedDressing(pipe, this.assets)
        : route.failure || isKitLost
          ? dressFailedRoute(pipe, route.centreline)
          : yield* dressPipe(pipe, route.centreline, surroundings, connections, this.assets);
    const groups = pipe.collision ? groupItemSolids(pipe.name, dressing.solids, route.centreline.points[0]) : [];
    return {
      routed,
      connections,
      dressing,
      built: { dressing, ...routed, route },
      groups,
      overLimit,
      ...surroundings.close(),
    };
  }
}
