import { boundsOfPositions, type Bounds } from '../math/bounds.js';
import { measureUvs, type PartMesh, type UvLayout } from './part-mesh.js';
import { DETAILED_SIDES, MIN_SIDES } from './sides.js';

export interface PartDefinition {
  /** Builds the part at unit size, with `sides` segments in its largest ring. */
  model(sides: number): PartMesh;
  /** The radius of its largest ring, which lies in the XY plane. Without one, the part has a single mesh. */
  radius?: number;
  /** Marks a bolt, nut or weld, which distant LODs leave out. */
  isFastener?: boolean;
}

/** A rigid part. Its meshes and measurements are computed on first use and then shared, so do not change them. */
export class Part {
  private readonly meshes = new Map<number, PartMesh>();
  private cachedExtent?: Bounds & { radius: number };
  private cachedUvLayout?: UvLayout;

  constructor(readonly definition: PartDefinition) {}

  mesh(sides: number): PartMesh {
    const key = this.definition.radius ? sides : 0;
    return this.meshes.get(key) ?? this.meshes.set(key, this.definition.model(sides)).get(key)!;
  }

  /** The bounds of the part at any number of sides, and its greatest distance from the Z axis. */
  get extent(): Bounds & { radius: number } {
    if (this.cachedExtent) return this.cachedExtent;
    const all = [MIN_SIDES, DETAILED_SIDES].flatMap((sides) => [...this.mesh(sides).positions]);
    const radius = all.reduce((most, x, at) => (at % 3 === 0 ? Math.max(most, Math.hypot(x, all[at + 1])) : most), 0);
    return (this.cachedExtent = { ...boundsOfPositions(all), radius });
  }

  get uvLayout(): UvLayout {
    return (this.cachedUvLayout ??= measureUvs(this.mesh(DETAILED_SIDES)));
  }
}
