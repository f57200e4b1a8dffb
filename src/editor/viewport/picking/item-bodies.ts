import { boundsOfSolid, solidBox, type Solid } from '../../../collision/solid.js';
import type { Item } from '../../../dress/piece.js';
import { boundsOfPoints, emptyBounds, expand, include, type Bounds } from '../../../math/bounds.js';
import { invert, transformDirection, transformPoint } from '../../../math/matrix.js';
import { memoize } from '../../../math/memoize.js';
import { clipToBounds, type Ray } from '../../../math/ray.js';
import { distance } from '../../../math/vec3.js';
import type { BuiltPipe } from '../../../plant/built-pipe.js';
import type { Lens } from '../camera/lens.js';

export interface ItemHit {
  built: BuiltPipe;
  item: Item;
  /** Metres from the ray's origin. */
  depth: number;
}

/** Pixels by which a click may miss a thin rod. */
const REACH = 2;
/** Pixels. A smaller item is not picked by its body, so that a click on a distant pipe selects the pipe. */
const SMALLEST = 14;

export const solidsOfItem = ({ dressing }: BuiltPipe, { solids = [0, 0] }: Item): Solid[] =>
  dressing.solids.slice(...solids);

/** Metres round an item within which a ray is worth testing against its solids. */
const MARGIN = 0.2;

/** Quick to find, so that the first mouse move over a large plant measures only the items of pipes near the ray. */
const roughBoundsOf = memoize(({ dressing: { solids } }: BuiltPipe): Bounds => {
  const reachOf = (solid: Solid): number => (solid.kind === 'box' ? Math.max(solid.width, solid.height) : solid.radius);
  const reach = solids.reduce((most, solid) => Math.max(most, reachOf(solid)), 0);
  return expand(boundsOfPoints(solids.flatMap(({ from, to }) => [from, to])), reach + MARGIN);
});

const bodiesOf = memoize((built: BuiltPipe) =>
  built.dressing.items.flatMap((item) => {
    const solids = solidsOfItem(built, item);
    const bounds = solids.map(boundsOfSolid).reduce(include, emptyBounds());
    const size = distance(bounds.min, bounds.max);
    return solids.length > 0 ? { item, solids, size, bounds: expand(bounds, MARGIN) } : [];
  }),
);

/** The items whose collision solids a ray meets before `far`, nearest first. */
export function itemsAlong(pipes: BuiltPipe[], ray: Ray, lens: Lens, far: number): ItemHit[] {
  const entry = (along: Ray, bounds: Bounds): number => {
    const [from, to] = clipToBounds(along, bounds, [0, far]);
    return from <= to ? from : Infinity;
  };
  const near = pipes.filter((built) => built.dressing.solids.length > 0 && entry(ray, roughBoundsOf(built)) < Infinity);
  const hits = near.flatMap((built) =>
    bodiesOf(built).flatMap(({ item, solids, size, bounds }) => {
      if (entry(ray, bounds) === Infinity) return [];
      const pixel = lens.metresPerPixel(lens.depthOf(item.point));
      if (size < SMALLEST * pixel) return [];
      const depths = solids.map(solidBox).map((box) => {
        const toBox = invert(box.matrix);
        const own = { origin: transformPoint(toBox, ray.origin), direction: transformDirection(toBox, ray.direction) };
        return entry(own, expand(box.bounds, REACH * Math.max(pixel, 0)));
      });
      const depth = Math.min(...depths);
      return depth < Infinity ? { built, item, depth } : [];
    }),
  );
  return hits.sort((a, b) => a.depth - b.depth);
}
