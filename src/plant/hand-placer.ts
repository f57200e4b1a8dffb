import type { CollisionWorld } from '../collision/collision-world.js';
import type { Assembly } from '../dress/assembly.js';
import { areSameConnections, type Connections } from '../dress/connections.js';
import { placeByHand } from '../dress/dress-pipe.js';
import type { Run } from '../dress/run.js';
import type { Bounds } from '../math/bounds.js';
import { holdsIn } from '../route/query-log.js';
import { groupSolids, type SolidGroup, type SolidIndex } from '../route/solid-index.js';
import { forgetIn, LoggedSurroundings, type Asked } from './surroundings.js';

interface Entry extends Asked {
  run: Run;
  connections: Connections;
  placed: Assembly[];
  groups: SolidGroup[];
}

/** Fits the hand-placed items of all pipes before any is dressed, so that no automatic item can take their room. */
export class HandPlacer {
  private entries = new Map<string, Entry>();

  constructor(private readonly world: CollisionWorld) {}

  forget(changed: Bounds[]): void {
    forgetIn(this.entries, changed);
  }

  /** Adds the items to the index, and to their pipes' connections. */
  update(runs: Run[], connectionsOf: (name: string) => Connections, index: SolidIndex): void {
    const old = this.entries;
    this.entries = new Map();
    for (const run of runs) {
      const { name } = run.pipe;
      const connections = { ...connectionsOf(name), holds: [] };
      let entry = old.get(name);
      if (
        entry?.run !== run ||
        !areSameConnections(entry.connections, connections) ||
        !holdsIn(entry.pipeQueries, index)
      )
        entry = this.place(run, connections, index);
      this.entries.set(name, entry);
      index.add(entry.groups);
      connectionsOf(name).placed = entry.placed;
    }
  }

  /** Takes a pipe's items out of the index, once its dressing stands for them. */
  release(name: string, index: SolidIndex): void {
    index.remove(this.entries.get(name)?.groups ?? []);
  }

  private place(run: Run, connections: Connections, index: SolidIndex): Entry {
    const { pipe } = run;
    const surroundings = new LoggedSurroundings(pipe, this.world, index);
    const placed = placeByHand(run, surroundings, connections);
    const groups = groupSolids(pipe.name, pipe.collision ? placed.flatMap(({ solids }) => solids) : []);
    for (const solid of groups.flatMap(({ solids }) => solids)) solid.byHand = true;
    return { run, connections, placed, groups, ...surroundings.close() };
  }
}
