import { mat4 } from 'gl-matrix';
import type { FinishTable, ListedFinish } from './finish-table.js';
import type { InstancePool, Slot } from './instance-pool.js';
import { FIELD_AT, MATRIX_FLOATS } from './instance-record.js';

/**
 * Tells motion blur how instances have moved since the last frame. The material has no attribute or varying to spare,
 * so for that one frame each takes a copy of its finish that holds its motion.
 */
export class MovingFinishes {
  private readonly moving = new Map<Slot, { stillPlace: number; listed: ListedFinish }>();

  constructor(private readonly finishes: FinishTable) {}

  /** Call it before the pools upload. */
  update(pools: Iterable<InstancePool>, toWorld: mat4): void {
    for (const [slot, { stillPlace, listed }] of this.moving) {
      slot.record[FIELD_AT.finish] = stillPlace;
      slot.pool.touch(slot);
      this.finishes.release(listed);
    }
    this.moving.clear();
    for (const { lastMatrices } of pools) {
      for (const [slot, last] of lastMatrices) {
        const [then, now] = [last, slot.record.slice(0, MATRIX_FLOATS)].map((own) => mat4.multiply([], toWorld, own));
        const stillPlace = slot.record[FIELD_AT.finish];
        // A parent that is scaled to nothing has no inverse.
        if (!mat4.invert(now, now)) continue;
        const listed = this.finishes.acquireMoving(stillPlace, mat4.multiply(then, then, now));
        this.moving.set(slot, { stillPlace, listed });
        slot.record[FIELD_AT.finish] = listed.place;
        slot.pool.touch(slot);
      }
    }
  }
}
