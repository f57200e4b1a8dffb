import type { RigidPiece } from '../dress/piece.js';
import { invert, multiply, withoutScale, type Matrix } from '../math/matrix.js';
import type { Patch } from './patches.js';

/** An item's parts in its own space. Items that are alike share one. */
export interface Prototype {
  name: string;
  patches: Patch[];
  copies: number;
}

export interface Instance {
  prototype: Prototype;
  /** From the prototype's space to the world. It has no scale. */
  matrix: Matrix;
  /** The same parts in world space, to be merged if the item turns out to be the only one of its kind. */
  patches: Patch[];
}

/** Parts whose places differ by less than about a tenth of a millimetre count as the same. */
const STEPS_PER_METRE = 1e4;

/** Finds the items that repeat, across all the meshes of a bake. */
export class InstanceFinder {
  private readonly prototypes = new Map<string, Prototype>();
  private readonly meshIds = new Map<Patch['source'], number>();

  /** Divides one pipe's patches into items that could be instances, and the rest. `nameOf` names an item by index. */
  split(patches: readonly Patch[], nameOf: (item: number) => string): { instances: Instance[]; rest: Patch[] } {
    const items = new Map<number | Patch, Patch[]>();
    const rest: Patch[] = [];
    for (const patch of patches) {
      const { piece } = patch;
      const key = piece.item ?? patch;
      // A glowing part's UVs hold its distance along the run, and a link has its own weight for sway, so no two are alike.
      if ('profile' in piece || piece.finish.surface === 'glow' || piece.sway) rest.push(patch);
      else (items.get(key) ?? items.set(key, []).get(key)!).push(patch);
    }
    const instances = [...items.values()].map((parts) => {
      const { item, part } = parts[0].piece as RigidPiece;
      return this.instanceOf(parts, item === undefined ? part : nameOf(item));
    });
    return { instances, rest };
  }

  private instanceOf(patches: Patch[], name: string): Instance {
    const matrix = withoutScale(patches[0].piece.matrix);
    const toLocal = invert(matrix);
    const local = patches.map((patch) => ({
      ...patch,
      piece: { ...patch.piece, matrix: multiply(toLocal, patch.piece.matrix) },
    }));
    const key = local.map((patch) => this.keyOf(patch)).join('\n');
    if (!this.prototypes.has(key)) this.prototypes.set(key, { name, patches: local, copies: 0 });
    const prototype = this.prototypes.get(key)!;
    prototype.copies++;
    return { prototype, matrix, patches };
  }

  private keyOf({ source, piece, placement }: Patch): string {
    if (!this.meshIds.has(source)) this.meshIds.set(source, this.meshIds.size);
    const { finish, decal, matrix } = piece as RigidPiece;
    const rounded = matrix.map((value) => Math.round(value * STEPS_PER_METRE));
    return JSON.stringify([this.meshIds.get(source), placement.material, finish, decal, rounded]);
  }
}
