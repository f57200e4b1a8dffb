import type { KitMaterial } from '../kit/kit-mesh.js';
import { boundsOfPositions, emptyBounds, include, type Bounds } from '../math/bounds.js';
import type { Tier } from '../project/bake-settings.js';
import { fitUvs, measureUvs, type PartMesh, type UvLayout } from './part-mesh.js';
import { DETAILED_SIDES, MIN_SIDES } from './sides.js';

/** Builds a part at unit size, with `sides` segments in its largest ring. */
export type PartModel = (sides: number) => PartMesh;

export interface PartDefinition {
  model: PartModel;
  /** Simpler models, within the bounds of `model`. Without one a tier uses the next finer; null omits it. */
  medium?: PartModel | null;
  low?: PartModel | null;
  /** The radius of its largest ring, which lies in the XY plane. Without one, the part has a single mesh. */
  radius?: number;
  /** Marks a bolt, nut or weld, which distant LODs leave out. */
  isFastener?: boolean;
  /** An open ring that stands in for the part where it lies almost flush on a pipe. The low tier then leaves it out. */
  band?: PartModel;
  /** A kit's part has its own material, which its UVs are made for. */
  material?: KitMaterial;
  /** A kit's part in bare outline, for LODs and budgets that the low tier is too fine for. */
  distant?: PartModel;
}

/** A rigid part. Its meshes and measurements are computed on first use and then shared, so do not change them. */
export class Part {
  private readonly meshes = new Map<PartModel, PartMesh[]>();
  private cachedExtent?: Bounds & { radius: number };
  private cachedUvLayout?: UvLayout;

  constructor(readonly definition: PartDefinition) {}

  /** The model of a tier, or null if the tier leaves the part out. */
  modelAt(tier: Tier): PartModel | null {
    const { model, medium = model, low = medium } = this.definition;
    return tier === 'high' ? model : tier === 'medium' ? medium : low;
  }

  mesh(sides: number, model = this.definition.model): PartMesh {
    const bySides = this.meshes.get(model) ?? this.meshes.set(model, []).get(model)!;
    // Every tier shares one place on the trim sheet, which is laid out for the full model.
    const build = (): PartMesh =>
      model === this.definition.model || this.definition.material ? model(sides) : fitUvs(model(sides), this.uvLayout);
    return (bySides[this.definition.radius ? sides : 0] ??= build());
  }

  /** The bounds of the part at any number of sides, and its greatest distance from the Z axis. */
  get extent(): Bounds & { radius: number } {
    if (this.cachedExtent) return this.cachedExtent;
    const extent = { ...emptyBounds(), radius: 0 };
    for (const sides of [MIN_SIDES, DETAILED_SIDES]) {
      const { positions } = this.mesh(sides);
      include(extent, boundsOfPositions(positions));
      for (let at = 0; at < positions.length; at += 3) {
        extent.radius = Math.max(extent.radius, Math.sqrt(positions[at] ** 2 + positions[at + 1] ** 2));
      }
    }
    return (this.cachedExtent = extent);
  }

  get uvLayout(): UvLayout {
    return (this.cachedUvLayout ??= measureUvs(this.mesh(DETAILED_SIDES)));
  }
}
