import type { KitMaterial } from '../kit/kit-mesh.js';
import type { PlainMaterial } from '../look/plain-materials.js';
import type { SheetMaterial } from '../look/trim-sheet.js';
import type { Patch } from '../mesh/patches.js';
import type { Names } from './names.js';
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
    private readonly planned: readonly (SheetMaterial | PlainMaterial | KitMaterial)[],
    private readonly names: Names,
  ) {}

  ofPatch({ placement: { material } }: Patch): number {
    const known = this.indices.get(material);
    if (known !== undefined) return known;
    const source = this.planned[material];
    const name = this.names.material(source.name);
    if ('alphaMode' in source) return this.add(material, { name, kit: source });
    return this.add(material, 'paint' in source ? { name, sheet: source } : { name, plain: source });
  }

  plain(use: keyof typeof PLAIN_COLORS): number {
    return this.indices.get(use) ?? this.add(use, { name: this.names.material(use), color: PLAIN_COLORS[use] });
  }

  private add(key: string | number, material: SceneMaterial): number {
    this.indices.set(key, this.list.length);
    return this.list.push(material) - 1;
  }
}

/** Whether a material has a normal map, or is a slot for one that may have. */
export const needsTangents = (material: SceneMaterial): boolean =>
  'kit' in material
    ? material.kit.pbr?.normal !== undefined
    : 'sheet' in material
      ? material.sheet.kind !== 'decals'
      : 'plain' in material && Boolean(material.plain.isSlot);
