import { boundsOfPoints, contains, expand, type Bounds } from '../math/bounds.js';
import { BoxList } from '../math/box-list.js';
import type { Vec3 } from '../math/vec3.js';
import type { SolidGroup, SolidIndex } from './solid-index.js';

/** Metres beside a pipe's points, and above and below them, within which most of its route and its items lie. */
const REACH = { beside: 1.5, upright: 6.5 };

/**
 * The other pipes round one pipe. Those in the region that most of its queries lie in are looked up once, as a short
 * list is far quicker to search than the index. The index must not change meanwhile.
 */
export class Neighbourhood {
  private readonly region: Bounds;
  private groups?: BoxList<SolidGroup>;

  /** `points` are in world space. */
  constructor(
    private readonly index: SolidIndex,
    private readonly asker: string,
    points: readonly Vec3[],
  ) {
    this.region = expand(boundsOfPoints(points), REACH.beside);
    this.region.min[1] -= REACH.upright - REACH.beside;
    this.region.max[1] += REACH.upright - REACH.beside;
  }

  groupsNear(bounds: Bounds): SolidGroup[] {
    const { index, asker, region } = this;
    if (!contains(region, bounds)) return index.groupsNear(bounds, asker);
    return (this.groups ??= new BoxList(index.groupsNear(region, asker))).search(bounds);
  }
}
