import { solidBox, type Solid } from '../../../collision/solid.js';
import type { Item } from '../../../dress/piece.js';
import { boundsOfPoints, emptyBounds, expand, include, transformBounds, type Bounds } from '../../../math/bounds.js';
import { invert, transformDirection, transformPoint } from '../../../math/matrix.js';
import { memoize } from '../../../math/memoize.js';
import { clipToBounds, pointAlong, type Ray } from '../../../math/ray.js';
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

const bodiesOf = memoize((built: BuiltPipe) => {
  const bodies = built.dressing.items.flatMap((item) => {
    const boxes = solidsOfItem(built, item).map(solidBox);
    const bounds = boxes.reduce(
      (all, box) => include(all, transformBounds(box.matrix, box.bounds)),
      boundsOfPoints([item.point]),
    );
    return boxes.length > 0 ? { item, boxes, bounds } : [];
  });
  return { bodies, bounds: bodies.reduce((all, { bounds }) => include(all, bounds), emptyBounds()) };
});

/** Metres round a pipe's items within which a ray is worth testing against each. */
const MARGIN = 0.2;

/** The items whose collision solids a ray meets before `far`, nearest first. */
export function itemsAlong(pipes: BuiltPipe[], ray: Ray, lens: Lens, far: number): ItemHit[] {
  const entry = (along: Ray, bounds: Bounds): number => {
    const [from, to] = clipToBounds(along, bounds, [0, far]);
    return from <= to ? from : Infinity;
  };
  const hits = pipes.flatMap((built) => {
    const { bodies, bounds } = bodiesOf(built);
    if (bodies.length === 0 || entry(ray, expand(bounds, MARGIN)) === Infinity) return [];
    return bodies.flatMap(({ item, boxes, bounds }) => {
      const near = entry(ray, expand(bounds, MARGIN));
      if (near === Infinity) return [];
      const pixel = lens.metresPerPixel(lens.depthOf(pointAlong(ray, near)));
      if (distance(bounds.min, bounds.max) < SMALLEST * pixel) return [];
      const depths = boxes.map((box) => {
        const toBox = invert(box.matrix);
        const own = { origin: transformPoint(toBox, ray.origin), direction: transformDirection(toBox, ray.direction) };
        return entry(own, expand(box.bounds, REACH * pixel));
      });
      const depth = Math.min(...depths);
      return depth < Infinity ? { built, item, depth } : [];
    });
  });
  return hits.sort((a, b) => a.depth - b.depth);
}
