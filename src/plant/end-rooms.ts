import type { CollisionWorld } from '../collision/collision-world.js';
import type { Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import type { Pipe } from '../project/pipe.js';
import { endRoomOf } from '../route/end-room.js';
import { groupOf, type SolidGroup } from '../route/solid-index.js';
import { isFixed, type Unit } from './routing-order.js';
import { forgetIn } from './surroundings.js';

interface EndRoom {
  group?: SolidGroup;
  footprint: Bounds;
}

/** Keeps the room at each pipe's ends until the pipe, or the level there, changes. */
export class EndRooms {
  private known = new Map<Pipe, EndRoom>();

  constructor(private readonly world: CollisionWorld) {}

  forget(changed: Bounds[]): void {
    forgetIn(this.known, changed);
  }

  /** Nothing, if no room is kept for the pipe. */
  of(pipe: Pipe): SolidGroup | undefined {
    return (this.known.get(pipe) ?? this.measure(pipe)).group;
  }

  /** The room at the ends of the pipes that are to be searched for. The rooms of all others are forgotten. */
  *reserve(order: Unit[]): Steps<SolidGroup[]> {
    const reserved: SolidGroup[] = [];
    const kept = new Map<Pipe, EndRoom>();
    for (const unit of order) {
      if (unit.fault || isFixed(unit)) continue;
      for (const pipe of unit.pipes) {
        let room = this.known.get(pipe);
        if (!room) yield void (room = this.measure(pipe));
        kept.set(pipe, room);
        if (room.group) reserved.push(room.group);
      }
    }
    this.known = kept;
    return reserved;
  }

  private measure(pipe: Pipe): EndRoom {
    const { solids, footprint } = endRoomOf(pipe, this.world);
    const room = { group: solids.length > 0 ? groupOf(solids) : undefined, footprint };
    this.known.set(pipe, room);
    return room;
  }
}
