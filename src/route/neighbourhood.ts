import { contains, type Bounds } from '../math/bounds.js';
import { BoxList } from '../math/box-list.js';
import type { SolidGroup, SolidIndex } from './solid-index.js';

/**
 * The other pipes round one pipe. Those in the region that most of its queries lie in are looked up once, as a short
 * list is far quicker to search than the index. The index must not change meanwhile.
 */
export class Neighbourhood {
  private groups?: BoxList<SolidGroup>;

  constructor(
    private readonly index: SolidIndex,
    private readonly asker: string,
    private readonly region: Bounds,
  ) {}

  groupsNear(bounds: Bounds): SolidGroup[] {
    const { index, asker, region } = this;
    if (!contains(region, bounds)) return index.groupsNear(bounds, asker);
    return (this.groups ??= new BoxList(index.groupsNear(region, asker))).search(bounds);
  }
}
