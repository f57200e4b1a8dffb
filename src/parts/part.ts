import type { KitMaterial } from '../kit/kit-mesh.js';
import { boundsOfPositions, emptyBounds, include, type Bounds } from '../math/bounds.js';
import type { Matrix } from '../math/matrix.js';
import type { Tier } from '../project/bake-settings.js';
import { fitUvs, measureUvs, type PartMesh, type UvLayout } from './part-mesh.js';
import { DETAILED_SIDES, MIN_SIDES } from './sides.js';

/** Builds a part at unit size, with `sides` segments in its largest ring. */
export type PartModel = (sides: number) => PartMesh;

/** Gives a simpler model than the low tier's own where one will do for a piece, within `error` metres. */
export type StandIn = (matrix: Matrix, error: number) => PartModel | undefined;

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
  /** Marks a ring that never closes a pipe's end, so that the low tier may draw its band there too. */
  isOpen?: boolean;
  standIn?: StandIn;
  /** Marks a part whose rim is most of an item's outline, so that the low tier gives it more sides. */
  showsRim?: boolean;
  /** A kit's part has its own material, which its UVs are made for. */
  material?: KitMaterial;
  /** The part in bare outline, for LODs and budgets that the low tier is too fine for. */
  distant?: PartModel;
}

export interface PartMeasures {
  /** The bounds of the part at any number of sides, and its greatest distance from the Z axis. */
  extent: Bounds & { radius: number };
  uvLayout: UvLayout;
}

/** A rigid part. Its meshes and measurements are computed on first use and then shared, so do not change them. */
export class Part {
  readonly definition: PartDefinition;
  private readonly meshes = new Map<PartModel, PartMesh[]>();
  private readonly measures: Partial<PartMeasures>;

  /** `known` saves modelling the part at full detail only to measure it. */
  constructor(
    { model, medium, low, distant, radius, isFastener, band, isOpen, standIn, showsRim, material }: PartDefinition,
    known?: PartMeasures,
  ) {
    // Definitions are read for every piece, and V8 reads objects of one shape fastest.
    this.definition = { model, medium, low, distant, radius, isFastener, band, isOpen, standIn, showsRim, material };
    this.measures = { extent: known?.extent, uvLayout: known?.uvLayout };
  }

  /** The model of a tier, or null if the tier leaves the part out. */
  modelAt(tier: Tier): PartModel | null {
    const { model, medium = model, low = medium } = this.definition;
    return tier === 'high' ? model : tier === 'medium' ? medium : low;
  }

  mesh(sides: number, model = this.definition.model): PartMesh {
    const bySides = this.meshes.get(model) ?? this.meshes.set(model, []).get(model)!;
    return (bySides[this.definition.radius ? sides : 0] ??= this.build(sides, model));
  }

  get extent(): PartMeasures['extent'] {
    return (this.measures.extent ??= this.measureExtent());
  }

  get uvLayout(): UvLayout {
    return (this.measures.uvLayout ??= measureUvs(this.mesh(DETAILED_SIDES)));
  }

  /** Every tier shares one place on the trim sheet, which is laid out for the full model. */
  private build(sides: number, model: PartModel): PartMesh {
    const mesh = model(sides);
    return model === this.definition.model || this.definition.material ? mesh : fitUvs(mesh, this.uvLayout);
  }

  private measureExtent(): PartMeasures['extent'] {
    const extent = { ...emptyBounds(), radius: 0 };
    for (const sides of [MIN_SIDES, DETAILED_SIDES]) {
      const { positions } = this.mesh(sides);
      include(extent, boundsOfPositions(positions));
      for (let at = 0; at < positions.length; at += 3) {
        extent.radius = Math.max(extent.radius, Math.sqrt(positions[at] ** 2 + positions[at + 1] ** 2));
      }
    }
    return extent;
  }
}
