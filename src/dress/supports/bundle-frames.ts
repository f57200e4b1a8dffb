// The steelwork of the frames that the pipes of a bundle share.
import type { Solid } from '../../collision/solid.js';
import { memoizeRecent } from '../../math/memoize.js';
import { clamp } from '../../math/scalar.js';
import { advance, dot, UP, type Vec3 } from '../../math/vec3.js';
import { ROUTING_LIMITS } from '../../project/limits.js';
import { addMember, Assembly, RESTING_GAP, type Jig, type Stock } from '../assembly.js';
import type { Layout } from '../layout.js';
import { DOWN, isRiser, type Run } from '../run.js';
import { SelfCollision } from '../self-collision.js';
import { Volume } from '../volume.js';
import { addLeg, findFooting, postWidthFor } from './footing.js';
import { barTopOf, CLIP_SWELL, clipTopOf, roomUnder, THINNEST_STRAP, type Lane, type Rack } from './lanes.js';
import { addNut, addStrut, asSupport, LONGEST_UNBRACED_ARM } from './single-supports.js';

const collisionOf = memoizeRecent(ROUTING_LIMITS.pipesInBundle, (run: Run) => new SelfCollision(run));

/** One frame at one place: a bar under each tier, a clip on each pipe, and the legs or arms that hold the bars. */
export class Frame {
  private readonly lanes: Lane[];
  /** The x of the outsides of the outer clips. */
  private readonly left: number;
  private readonly right: number;
  /** The width of its steel, which grows with its span and its load. */
  private readonly steel: number;
  /** The solids round the bars and clips. These alone may touch the pipes. */
  private readonly barSolids = new Set<Solid>();

  /** A `lightness` under 1 makes the steel thinner, for pipes that lie close to a wall. */
  constructor(
    private readonly layout: Layout,
    private readonly rack: Rack,
    lightness = 1,
  ) {
    this.lanes = rack.tiers.flat();
    this.left = Math.min(...this.lanes.map(({ x, halfWidth }) => x - CLIP_SWELL * halfWidth));
    this.right = Math.max(...this.lanes.map(({ x, halfWidth }) => x + CLIP_SWELL * halfWidth));
    const tallest = 2 * Math.max(...this.lanes.map(({ halfHeight }) => halfHeight));
    this.steel = lightness * clamp(0.025 + 0.015 * (this.right - this.left) + 0.12 * tallest, 0.03, 0.3);
  }

  /** Bars between two posts, two rods, or two stand-offs from a wall. `tallPost` is the height of posts outdoors. */
  onLegs(direction: Vec3, tallPost = 0): Assembly | undefined {
    const { layout, steel } = this;
    const { place, tiers, up } = this.rack;
    const { palette } = layout.run;
    const isHung = direction === UP;
    const wallName = isRiser(place.span) ? 'riser bracket' : 'wall bracket';
    const assembly = this.start(isHung ? 'trapeze hanger' : direction === DOWN ? 'rack stand' : wallName, direction);
    const width = isHung ? 0.28 * steel : Math.max(0.9 * steel, postWidthFor(tallPost, 2));
    const stock: Stock = {
      part: isHung ? 'rod' : 'beam',
      finish: isHung ? palette.hardware : palette.support,
      width,
      height: width,
    };
    const offset = 0.75 * steel + Math.max(width, 0.9 * steel) / 2;
    const xs = [this.left - offset, this.right + offset];

    const ends = tiers.map((_, index) => {
      const { jig, bar, y } = this.barOf(assembly, index, direction);
      const [left, right] = xs.map((x) => jig.point(x, y, 0));
      addMember(assembly, bar, advance(left, jig.side, -0.6 * steel), advance(right, jig.side, 0.6 * steel), up);
      if (isHung)
        for (const end of [left, right]) addNut(assembly, stock, advance(end, UP, -0.75 * steel), 1.5 * steel);
      this.addClips(jig, index);
      return { points: [left, right], y };
    });
    // The legs begin at the bar that is farthest from the surface, and pass all the others.
    const rise = dot(direction, up);
    const { points, y } = ends.at(rise > 0 ? 0 : -1)!;
    const least = (rise > 0 ? clipTopOf(tiers.at(-1)!) - y : y - barTopOf(tiers[0]) + steel) / Math.abs(rise);
    const stands = points.every((from) => {
      const leg = { stock, from, direction, up: place.span.forward, least };
      return addLeg(layout, assembly, leg, findFooting(layout, from, direction, least + tallPost));
    });
    return stands ? this.finish(assembly) : undefined;
  }

  /** An arm under each tier, from the wall on one side. Only the lowest has room for a strut. */
  onArms(direction: Vec3): Assembly | undefined {
    const { layout, steel, left, right } = this;
    const assembly = this.start('wall bracket', direction);
    const least = right - left + 1.2 * steel;
    const stands = this.rack.tiers.every((_, index) => {
      const { jig, bar, y } = this.barOf(assembly, index, this.rack.up);
      const from = jig.point(dot(direction, jig.side) > 0 ? left - 1.2 * steel : right + 1.2 * steel, y, 0);
      const arm = { stock: bar, from, direction, up: jig.up, least };
      const hit = findFooting(layout, from, direction, least);
      if (!hit || !addLeg(layout, assembly, arm, hit)) return false;
      // The arm is this tier's bar, on which a tray or duct rests.
      this.barSolids.add(assembly.solids.at(-1)!);
      this.addClips(jig, index);
      return index === 0 ? addStrut(layout, assembly, arm, hit, steel) : hit.distance < LONGEST_UNBRACED_ARM * steel;
    });
    return stands ? this.finish(assembly) : undefined;
  }

  private start(name: string, toward: Vec3): Assembly {
    const { span, along } = this.rack.place;
    const assembly = new Assembly(this.layout.run, `bundle ${name}`, span, along, this.steel);
    assembly.holds = [];
    return asSupport(assembly, toward);
  }

  /** A tier's axes, its bar, and the height of the bar's middle. On a slope, the bars line up along the legs. */
  private barOf(assembly: Assembly, index: number, legs: Vec3): { jig: Jig; bar: Stock; y: number } {
    const { tiers, up } = this.rack;
    const { run } = this.layout;
    const top = barTopOf(tiers[index]);
    const aboveOwn = top - barTopOf(tiers.find((tier) => tier.some((lane) => lane.run === run))!);
    const jig = assembly.jig(up);
    const height = Math.min(this.steel, roomUnder(tiers, index) - RESTING_GAP);
    return {
      jig: jig.at([0, 0, (aboveOwn * dot(legs, jig.forward)) / dot(legs, up)]),
      bar: { part: 'channel', finish: run.palette.support, width: this.steel, height },
      y: top - height / 2,
    };
  }

  private addClips(jig: Jig, index: number): void {
    const { run } = this.layout;
    const tier = this.rack.tiers[index];
    for (const lane of tier) {
      const clip = jig.at([lane.x, lane.y, 0]);
      addClip(clip, run, lane, lane.y - barTopOf(tier), this.steel);
      if (lane.run !== run)
        jig.assembly.holds!.push({ pipe: lane.run.pipe.name, point: clip.origin, half: 1.5 * this.steel });
    }
    jig.encloseInBox();
    this.barSolids.add(jig.assembly.solids.at(-1)!);
  }

  /** The layout lets a frame touch the pipes that it carries, so this checks that its legs and plates do not. */
  private finish(assembly: Assembly): Assembly | undefined {
    const straights = this.lanes.map(({ straight }) => straight);
    const isClear = assembly.solids.every((solid) => {
      const volume = new Volume([solid]);
      const clipped = this.barSolids.has(solid) ? straights : [];
      return this.lanes.every(({ run }) => collisionOf(run).isFree(volume, clipped));
    });
    return isClear ? assembly : undefined;
  }
}

/** A strap over a round pipe, or a cleat each side of a tray or duct, bolted to the bar that lies `depth` below. */
function addClip(jig: Jig, { palette }: Run, { run, halfWidth, halfHeight }: Lane, depth: number, steel: number): void {
  const { round } = run.section;
  const length = Math.min(0.7 * steel, 1.6 * halfWidth);
  const thickness = round ? Math.max((CLIP_SWELL - 1) * halfWidth, THINNEST_STRAP) : steel / 12;
  const foot = Math.min(0.35 * steel, 0.02);
  const [outside, sole] = [halfWidth + thickness, foot / 5];
  if (round) jig.stack('cylinder', palette.hardware, 2 * outside, -length / 2, length / 2);
  if (depth - halfHeight > thickness / 2) {
    jig.put(
      'box',
      palette.support,
      [0, -(depth + 0.9 * halfHeight) / 2, 0],
      [round ? halfWidth / 2 : 2 * halfWidth, depth - 0.9 * halfHeight, 0.9 * length],
    );
  }
  for (const side of [-1, 1]) {
    jig.put(
      'box',
      palette.hardware,
      [side * (outside - thickness / 2), -depth / 2, 0],
      [thickness, depth, 0.98 * length],
    );
    const base = jig.at([side * (outside + foot / 2), -depth, 0], jig.up, jig.forward);
    base.put('box', palette.hardware, [0, 0, sole / 2], [foot, 0.98 * length, sole]);
    base.stack('nut', palette.hardware, 0.8 * foot, sole, sole + 0.45 * foot);
  }
}
