import type { CollisionWorld } from '../collision/collision-world.js';
import type { Bounds } from '../math/bounds.js';
import { PassList } from '../math/pass-list.js';
import type { Steps } from '../math/steps.js';
import type { Pipe } from '../project/pipe.js';
import { endRoomOf } from '../route/end-room.js';
import { groupOf, type SolidGroup } from '../route/solid-index.js';
import type { Reserved } from './layout.js';
import { isToBeRouted, type Unit } from './routing-order.js';
import { isChangedBy } from './surroundings.js';

interface EndRoom {
  name: string;
  pipe: Pipe;
  /** One group, or none if no room is kept for the pipe. */
  groups: SolidGroup[];
  footprint: Bounds;
}

/** Keeps the room at each pipe's ends until the pipe, or the level there, changes. */
export class EndRooms {
  private last = new PassList<EndRoom>();

  constructor(private readonly world: CollisionWorld) {}

  forget(changed: Bounds[]): void {
    this.last = new PassList(this.last.items.filter((room) => !isChangedBy(changed, room)));
  }

  /** The room at the ends of the pipes that are to be searched for. The rooms of all others are forgotten. */
  *reserve(order: Unit[]): Steps<Reserved> {
    const rooms: EndRoom[] = [];
    for (let i = 0; i < order.length; i++) {
      const unit = order[i];
      if (!isToBeRouted(unit)) continue;
      for (let lane = 0; lane < unit.pipes.length; lane++) {
        const pipe = unit.pipes[lane];
        const known = this.last.find(pipe.name, rooms.length);
        if (known?.pipe === pipe) rooms.push(known);
        else yield void rooms.push(this.measure(pipe));
      }
    }
    return (this.last = new PassList(rooms)).items;
  }

  private measure(pipe: Pipe): EndRoom {
    const { solids, footprint } = endRoomOf(pipe, this.world);
    return { name: pipe.name, pipe, groups: solids.length > 0 ? [groupOf(solids)] : [], footprint };
  }
}
