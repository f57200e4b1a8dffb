import { finishName, type SheetMaterial } from '../look/trim-sheet.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { Names } from './names.js';
import type { Patch } from '../mesh/patches.js';
import type { SceneMaterial } from './scene.js';

const PLAIN_COLORS = {
  level: [0.5, 0.5, 0.5, 1],
  /** Transparent, so that an importer with no rule for colliders does not draw them over the pipes. */
  collider: [0, 1, 0, 0],
} satisfies Record<string, [number, number, number, number]>;

/** Numbers a scene's materials as they are first used, so that the file has no unused ones. */
export class SceneMaterials {
  readonly list: SceneMaterial[] = [];
  private readonly indices = new Map<string | number, number>();

  constructor(
    private readonly sheets: readonly SheetMaterial[],
    private readonly names: Names,
    private readonly hasSlots: boolean,
    private readonly assets: AssetLibrary,
  ) {}

  ofPatch({ piece, placement: { material } }: Patch): number {
    const sheet = this.sheets[material];
    const slot = this.hasSlots && sheet.kind !== 'decals' ? finishName(piece, this.assets) : undefined;
    const key = slot === undefined ? material : `${material} ${slot}`;
    return this.indices.get(key) ?? this.add(key, { name: this.names.material(slot ?? sheet.name), sheet });
  }

  plain(use: keyof typeof PLAIN_COLORS): number {
    return this.indices.get(use) ?? this.add(use, { name: this.names.material(use), color: PLAIN_COLORS[use] });
  }

  private add(key: string | number, material: SceneMaterial): number {
    this.indices.set(key, this.list.length);
    return this.list.push(material) - 1;
  }
}
