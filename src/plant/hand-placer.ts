import type { CollisionWorld } from '../collision/collision-world.js';
import type { Assembly } from '../dress/assembly.js';
import { areSameConnections, type Connections } from '../dress/connections.js';
import { placeByHand } from '../dress/dress-pipe.js';
import type { Bounds } from '../math/bounds.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { holdsIn } from '../route/query-log.js';
import { groupSolids, type SolidGroup, type SolidIndex } from '../route/solid-index.js';
import type { RoutedPipe } from './built-pipe.js';
import { forgetIn, LoggedSurroundings, type Asked } from './surroundings.js';

interface Entry extends Asked {
  routed: RoutedPipe;
  connections: Connections;
  placed: Assembly[];
  groups: SolidGroup[];
}

/** Fits the hand-placed items of all pipes before any is dressed, so that no automatic item can take their room. */
export class HandPlacer {
  private entries = new Map<string, Entry>();

  constructor(
    private readonly world: CollisionWorld,
    private readonly assets: AssetLibrary,
  ) {}

  forget(changed: Bounds[]): void {
    forgetIn(this.entries, changed);
  }

  /** Adds the items to the index, and to their pipes' connections. */
  update(pipes: RoutedPipe[], connectionsOf: (name: string) => Connections, index: SolidIndex): void {
    const old = this.entries;
    this.entries = new Map();
    for (const routed of pipes) {
      const { name } = routed.pipe;
      const connections = { ...connectionsOf(name), holds: [] };
      let entry = old.get(name);
      if (
        entry?.routed !== routed ||
        !areSameConnections(entry.connections, connections) ||
        !holdsIn(entry.pipeQueries, index)
      )
        entry = this.place(routed, connections, index);
      this.entries.set(name, entry);
      index.add(entry.groups);
      connectionsOf(name).placed = entry.placed;
    }
  }

  /** Takes a pipe's items out of the index, once its dressing stands for them. */
  release(name: string, index: SolidIndex): void {
    for (const group of this.entries.get(name)?.groups ?? []) index.remove(group);
  }

  private place(routed: RoutedPipe, connections: Connections, index: SolidIndex): Entry {
    const { pipe, route } = routed;
    const surroundings = new LoggedSurroundings(pipe, this.world, index);
    const placed = placeByHand(pipe, route.centreline, surroundings, connections, this.assets);
    const groups = groupSolids(pipe.name, pipe.collision ? placed.flatMap(({ solids }) => solids) : []);
    for (const solid of groups.flatMap(({ solids }) => solids)) solid.byHand = true;
    return { routed, connections, placed, groups, ...surroundings.close() };
  }
}
