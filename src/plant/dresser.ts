import { bakedDressing, lacksKitParts } from '../bake/in-place.js';
import type { CollisionWorld } from '../collision/collision-world.js';
import { areSameConnections, noConnections, type Connections } from '../dress/connections.js';
import { dressFailedRoute, dressPipe } from '../dress/dress-pipe.js';
import type { Dressing } from '../dress/piece.js';
import type { Bounds } from '../math/bounds.js';
import { isEqual } from '../math/equal.js';
import type { Steps } from '../math/steps.js';
import { young } from '../math/young.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { holdsIn } from '../route/query-log.js';
import { groupItemSolids, SolidIndex, type SolidGroup } from '../route/solid-index.js';
import type { BuiltPipe, RoutedPipe } from './built-pipe.js';
import { flowPhases, withPhase } from './flow-phases.js';
import { HandPlacer } from './hand-placer.js';
import { JointFitter } from './joint-fitter.js';
import { Joints, type Joint } from './joints.js';
import { LaidPipes, type LaidPipe } from './laid-pipes.js';
import type { PlacedPipe } from './layout.js';
import { overPartLimits } from './part-limits.js';
import { forgetIn, LoggedSurroundings, type Asked } from './surroundings.js';

interface DressEntry extends Asked {
  laid: LaidPipe;
  connections: Connections;
  /** Why it was left bare, if it asks for too many parts. */
  overLimit?: string;
  /** The dressing before its glow is synchronised with the pipes that it joins. */
  dressing: Dressing;
  groups: SolidGroup[];
  /** The result, and what else it was made from. */
  result?: { built: BuiltPipe; routed: RoutedPipe; phase: number };
}

const ALONE = noConnections();

/**
 * Keeps the old objects where a new dressing equals the old. Most neighbours of a moved pipe then need not be sent or
 * drawn again.
 */
function reuseIfSame(old: DressEntry | undefined, fresh: DressEntry): DressEntry {
  const isSame = old?.laid === fresh.laid && old.overLimit === fresh.overLimit && isEqual(old.dressing, fresh.dressing);
  return isSame ? Object.assign(fresh, { dressing: old.dressing, groups: old.groups, result: old.result }) : fresh;
}

function builtOf(entry: DressEntry, phase: number): BuiltPipe {
  const { laid, overLimit, result } = entry;
  const { routed } = laid;
  if (result?.routed === routed && result.phase === phase) return result.built;
  const { pipe, ms } = routed;
  const failure = { cause: 'too-many-parts' as const, place: routed.route.centreline.points[0] };
  const route = overLimit ? { ...routed.route, failure, message: overLimit } : routed.route;
  const dressing = result?.phase === phase ? result.built.dressing : withPhase(entry.dressing, phase);
  entry.result = young({ built: young({ dressing, pipe, route, ms }), routed, phase });
  return entry.result.built;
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
  addBundles(bundled: LaidPipe[]): void {
    const leaders = new Map<string, string>();
    const supported = new Set<string>();
    for (const { first } of bundled) if (first.pipe.supports !== 'none') supported.add(first.pipe.bundle);
    for (const { run } of bundled) {
      if (!run) continue;
      const { pipe } = run;
      const leader = leaders.get(pipe.bundle);
      if (leader !== undefined) this.of(leader).siblings.push(run);
      else if (pipe.supports !== 'none' || !supported.has(pipe.bundle)) leaders.set(pipe.bundle, pipe.name);
    }
  }
}

/** Dresses routed pipes in order, and keeps each dressing until something that it asked about changes. */
export class Dresser {
  private readonly entries = new Map<string, DressEntry>();
  private readonly index = new SolidIndex();
  private readonly laidPipes: LaidPipes;
  private readonly joints: Joints;
  private readonly jointFitter: JointFitter;
  private readonly handPlacer: HandPlacer;

  constructor(
    private readonly world: CollisionWorld,
    private readonly assets: AssetLibrary,
  ) {
    this.laidPipes = new LaidPipes(assets);
    this.joints = new Joints(assets);
    this.jointFitter = new JointFitter(world);
    this.handPlacer = new HandPlacer(world);
  }

  forget(changed: Bounds[]): void {
    this.jointFitter.forget(changed);
    this.handPlacer.forget(changed);
    forgetIn(this.entries, changed);
  }

  *update(routes: PlacedPipe[]): Steps<BuiltPipe[]> {
    const pipes = yield* this.laidPipes.update(routes);
    const overLimits = overPartLimits(pipes);
    const index = this.index.restart();
    for (const { groups } of pipes) index.add(groups);
    const table = new ConnectionTable();
    // Baked pieces cannot make way, so they come first. Junctions come next, as they cannot slide.
    const baked = pipes.filter(({ isBaked }) => isBaked);
    yield* this.place(baked, table, overLimits);
    const rigid = pipes.filter(({ isCable }) => !isCable);
    const joints = yield* this.jointFitter.update(yield* this.joints.update(rigid.map(({ first }) => first)), index);
    table.addJoints(joints);
    table.addBundles(rigid.filter(({ isBundled }) => isBundled));
    const edited = rigid.filter((one) => one.hasHandItems && !overLimits.has(one)).flatMap(({ run }) => run ?? []);
    this.handPlacer.update(edited, (name) => table.of(name), index);
    // Cables come last, since the strands of a bunch droop only as far as the fittings of pipes let them.
    const cables = pipes.filter(({ isCable }) => isCable);
    const unbaked = rigid.concat(cables).filter(({ isBaked }) => !isBaked);
    yield* this.place(unbaked, table, overLimits);
    this.keepOnly(pipes);
    const phases = flowPhases(joints);
    return pipes.map(({ name, isBaked }) => builtOf(this.entries.get(name)!, isBaked ? 0 : (phases.get(name) ?? 0)));
  }

  /** Dresses each pipe unless its last dressing still holds, and adds its items to the index. */
  private *place(pipes: LaidPipe[], table: ConnectionTable, overLimits: Map<LaidPipe, string>): Steps<void> {
    const { entries, index } = this;
    for (let i = 0; i < pipes.length; i++) {
      const laid = pipes[i];
      const { name } = laid;
      const connections = table.get(name) ?? ALONE;
      const overLimit = overLimits.size > 0 ? overLimits.get(laid) : undefined;
      let entry = entries.get(name);
      if (
        entry?.laid !== laid ||
        entry.overLimit !== overLimit ||
        !areSameConnections(entry.connections, connections) ||
        !holdsIn(entry.pipeQueries, index)
      ) {
        entry = reuseIfSame(entry, yield* this.dress(laid, connections, overLimit));
        entries.set(name, entry);
        yield;
      }
      index.add(entry.groups);
      if (laid.hasHandItems && !laid.isBaked) this.handPlacer.release(name, index);
      if (laid.isBundled) for (const hold of entry.dressing.holds ?? []) table.of(hold.pipe).holds.push(hold);
    }
  }

  private *dress(laid: LaidPipe, connections: Connections, overLimit?: string): Steps<DressEntry> {
    const { pipe, route } = laid.first;
    const { centreline } = route;
    const surroundings = new LoggedSurroundings(pipe, this.world, this.index);
    const dressing: Dressing =
      laid.isBaked && !lacksKitParts(pipe, this.assets)
        ? bakedDressing(pipe, this.assets)
        : !laid.run || overLimit
          ? dressFailedRoute(pipe, centreline)
          : yield* dressPipe(laid.run, surroundings, connections);
    const groups = pipe.collision ? groupItemSolids(pipe.name, dressing.solids, centreline.points[0]) : [];
    const { footprint, pipeQueries } = surroundings.close();
    return young({ laid, connections, overLimit, dressing, groups, footprint, pipeQueries, result: undefined });
  }

  private keepOnly(pipes: LaidPipe[]): void {
    if (this.entries.size === pipes.length) return;
    const names = new Set(pipes.map(({ name }) => name));
    for (const name of this.entries.keys()) if (!names.has(name)) this.entries.delete(name);
  }
}
