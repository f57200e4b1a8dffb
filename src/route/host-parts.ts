// A branch meets its host's straights in short lengths, so its route does not depend on where those straights end.
import { solidBetween } from '../collision/solid.js';
import { contains, type Bounds } from '../math/bounds.js';
import { memoize } from '../math/memoize.js';
import { lerp, steady, type Vec3 } from '../math/vec3.js';
import { pipeSolidOf, type PipeSolid } from './solid-index.js';

/** Metres between the planes of the world at which straights are cut. */
const SPACING = 1;
/** Keeps those planes off the round numbers at which ends and tees lie. */
const PHASE = 0.3719;

const slabOf = (coordinate: number): number => Math.floor((coordinate - PHASE) / SPACING);

/** The axis that a straight is cut along, and its lengths so far by their slabs. */
const cutsOf = memoize(({ solid: { from, to } }: PipeSolid) => {
  const spans = from.map((value, axis) => Math.abs(to[axis] - value));
  return { axis: spans.indexOf(Math.max(...spans)), parts: new Map<number, PipeSolid>() };
});

function partOf(whole: PipeSolid, axis: number, slab: number): PipeSolid {
  const { from, to } = whole.solid;
  const [first, last] = [slab, slab + 1].map(
    (plane) => (PHASE + plane * SPACING - from[axis]) / (to[axis] - from[axis]),
  );
  const at = (fraction: number): Vec3 => steady(lerp(from, to, fraction));
  const [begin, end] = [at(Math.max(Math.min(first, last), 0)), at(Math.min(Math.max(first, last), 1))];
  const part = pipeSolidOf(whole.owner, solidBetween(whole.solid, begin, end));
  const tips = whole.tips?.filter((tip) => contains(part.bounds, { min: tip, max: tip }));
  if (tips?.length) part.tips = tips;
  return part;
}

/** The lengths of a host's solid that may touch the bounds. Each is the same object every time. */
export function partsNear(whole: PipeSolid, { min, max }: Bounds): PipeSolid[] {
  const { solid, bounds } = whole;
  if (solid.kind === 'capsule' || whole.reserved) return [whole];
  const { axis, parts } = cutsOf(whole);
  const [low, high] = [Math.min(solid.from[axis], solid.to[axis]), Math.max(solid.from[axis], solid.to[axis])];
  if (low === high) return [whole];
  const spread = bounds.max[axis] - high;
  const near: PipeSolid[] = [];
  const last = slabOf(Math.min(max[axis] + spread, high));
  for (let slab = slabOf(Math.max(min[axis] - spread, low)); slab <= last; slab++) {
    near.push(parts.get(slab) ?? parts.set(slab, partOf(whole, axis, slab)).get(slab)!);
  }
  return near;
}
