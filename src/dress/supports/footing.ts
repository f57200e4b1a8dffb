import { clamp } from '../../math/scalar.js';
import { advance, cross, dot, heading, negate, subtract, UP, type Vec3 } from '../../math/vec3.js';
import { ANCHOR_PLATE_SHARE } from '../../parts/steelwork-shapes.js';
import { addMember, BACK_DEPTH, STANDOFF, type Assembly, type Jig, type Stock } from '../assembly.js';
import type { Layout } from '../layout.js';
import { jigOnSurface, slantOf } from '../slant.js';
import type { SurfaceHit } from '../surroundings.js';

/** A surface that leans more than this (a little over 45°) from a leg is not one to stand on. */
const STEEPEST_COSINE = 0.7;
/** How far above a plate's corner the surface is looked for, and how far off flat it may be there. */
const PROBE = 0.02;
const FLATNESS = 0.002;
const PARALLEL = 1 - 1e-9;
const CORNERS = [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].map((y) => ({ x, y })));

/** A post, rod or arm. Its length is set by the surface that it reaches. */
export interface Leg {
  stock: Stock;
  from: Vec3;
  direction: Vec3;
  /** Where the stock's height points. */
  up: Vec3;
  /** Its shortest length, which keeps its anchor plate clear of the pipe. */
  least: number;
}

/** Metres. A rod is in tension, so in a tall hall it can be far longer than any post or arm. */
const LONGEST_HANGER = 10;

/** A post on its own is at most this many of its widths tall. */
const MAX_POST_SLENDERNESS = 40;

/** The least width of tall posts. Two that are joined by a bar brace each other, and can be thinner. */
export const postWidthFor = (height: number, posts = 1): number => height / MAX_POST_SLENDERNESS / Math.sqrt(posts);

export const plateWidth = ({ width, height }: Stock): number => 0.035 + 1.9 * Math.max(width, height);
export const plateHeight = (stock: Stock): number => clamp(0.13 * plateWidth(stock), 0.011, 0.2);

/** Casts a ray for a surface that a leg could stand on. The first `skip` metres do not count toward its reach. */
export function findFooting(
  { surroundings, run }: Layout,
  from: Vec3,
  direction: Vec3,
  skip = 0,
): SurfaceHit | undefined {
  const { supportReach, adaptive } = run.pipe;
  const reach = direction === UP && adaptive.supportReach ? LONGEST_HANGER : supportReach;
  const hit = surroundings.findSurface(from, advance(from, direction, skip + reach));
  return hit && -dot(hit.normal, direction) >= STEEPEST_COSINE ? hit : undefined;
}

/** How far a point in a triangle's plane lies within its nearest edge; less than 0 outside it. */
function insetIn(triangle: readonly Vec3[], normal: Vec3, point: Vec3): number {
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < 3; i++) {
    const side = dot(normal, cross(heading(triangle[i], triangle[(i + 1) % 3]), subtract(point, triangle[i])));
    least = Math.min(least, side);
    most = Math.max(most, side);
  }
  // The triangle may be wound either way.
  return Math.max(least, -most);
}

/** Whether the corners of a square plate all lie on the surface. */
function isFlat(
  { surroundings }: Layout,
  { point, normal, patch = [] }: SurfaceHit,
  plate: Jig,
  width: number,
): boolean {
  if (patch.some((triangle) => insetIn(triangle, normal, point) > Math.SQRT1_2 * width)) return true;
  // A corner on a triangle that is known to lie in the plate's plane needs no ray.
  const known = [...patch];
  return CORNERS.every(({ x, y }) => {
    const corner = plate.point(x * width, y * width, 0);
    if (known.some((one) => insetIn(one, normal, corner) > 0)) return true;
    const under = surroundings.findSurface(advance(corner, normal, PROBE), advance(corner, normal, -FLATNESS));
    if (under?.patch && dot(under.normal, normal) > PARALLEL) known.push(...under.patch);
    return !!under && under.distance > PROBE - FLATNESS;
  });
}

/** Adds a leg and its anchor plate, if the plate's four corners all lie on the surface. */
export function addLeg(layout: Layout, assembly: Assembly, leg: Leg, hit: SurfaceHit | undefined): boolean {
  if (!hit) return false;
  const { stock, from, direction, up, least } = leg;
  const [width, height] = [plateWidth(stock), plateHeight(stock)];
  const away = negate(direction);
  const isRound = stock.part === 'rod';
  const slant = slantOf(away, hit.normal, (isRound ? stock.width : Math.hypot(stock.width, stock.height)) / 2);
  const length = dot(hit.point, direction) - dot(from, direction);
  if (length < least + STANDOFF + height + slantOf(away, hit.normal, width).setback) return false;

  const ground = jigOnSurface(assembly, hit.point, hit.normal, up);
  if (!isFlat(layout, hit, ground, width)) return false;

  const plate = ground.at([0, 0, STANDOFF]);
  const thickness = ANCHOR_PLATE_SHARE * height;
  plate.put('anchor-plate', layout.run.palette.support, [0, 0, height / 2], [width, width, height]);
  if (slant.bossHeight > thickness / 10) {
    plate.stack(
      'collar',
      layout.run.palette.support,
      2.3 * slant.bossRadius,
      thickness / 2,
      slant.bossHeight + 1.5 * thickness,
    );
  }
  plate.encloseInBox(BACK_DEPTH);
  const foot = advance(hit.point, away, slant.setback + (STANDOFF + 0.85 * thickness) / dot(away, hit.normal));
  const member = addMember(assembly, stock, from, foot, up);
  if (isRound) member.encloseInCylinder();
  else member.encloseInBox();
  return true;
}
