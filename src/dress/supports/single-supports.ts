import { clamp } from '../../math/scalar.js';
import { advance, dot, negate, normalize, reject, UP, uprightTo, type Vec3 } from '../../math/vec3.js';
import { CLAMP_ASPECT, CLAMP_REACH } from '../../parts/steelwork-shapes.js';
import { addMember, Assembly, type Jig, type Stock } from '../assembly.js';
import { kitSupportAt, putKitSupport } from '../kit/kit-supports.js';
import type { Layout } from '../layout.js';
import { DOWN, reachToward, type Place, type Run } from '../run.js';
import type { SurfaceHit } from '../surroundings.js';
import { addLeg, findFooting, plateHeight, plateWidth, postWidthFor, type Leg } from './footing.js';

/** A clamp's diameter, in pipe diameters. */
const CLAMP_SWELL = 1.07;
/** The cosine above which two directions are the same. */
const PLUMB = 1 - 1e-9;
/** A post taller than this many of its widths is made stouter. */
const MAX_SLENDER = 25;
/** Metres. Larger pipes stand on I-beams. */
const LARGEST_ON_A_POST = 0.15;
/** How far a strut falls for each metre toward its wall. */
const STRUT_FALL = 0.6;
/** An arm longer than this many of its depths gets a strut. */
const LONGEST_BARE_ARM = 7;
/** Where there is no room for a strut, an arm may be this many of its depths long. */
export const LONGEST_UNBRACED_ARM = 14;

/** The width of the steel sections that a run's supports are made from. */
const steelSizeOf = ({ section, size }: Run): number =>
  section.round ? Math.min(0.014 + 0.42 * size, 1.2 * size) : Math.min(0.028 + 0.03 * size, 0.4 * size);

const stockOf = (run: Run, part: Stock['part'], width = steelSizeOf(run), height = width): Stock => ({
  part,
  finish: run.palette.support,
  width,
  height,
});

const threadedRod = (run: Run): Stock => {
  const width = run.section.round ? Math.min(0.008 + 0.055 * run.size, 0.4 * run.size) : 0.3 * steelSizeOf(run);
  return { part: 'rod', finish: run.palette.hardware, width, height: width };
};

/** Half the length of run that a support takes. */
export const supportHalf = (run: Run, hasLongShoe: boolean): number =>
  run.section.round ? (hasLongShoe ? 0.75 : 0.25) * run.size + steelSizeOf(run) / 2 : steelSizeOf(run);

/** Marks an assembly as a support whose surface lies in a direction. */
export function asSupport(assembly: Assembly, toward: Vec3): Assembly {
  assembly.kind = 'support';
  assembly.type = toward === DOWN ? 'floor' : toward === UP ? 'ceiling' : 'wall';
  assembly.toward = toward;
  return assembly;
}

function start(run: Run, name: string, { span, along }: Place, up: Vec3, toward: Vec3): Jig {
  return asSupport(new Assembly(run, name, span, along, supportHalf(run, false)), toward).jig(up);
}

function addClamp(jig: Jig, { size, palette }: Run, z = 0): void {
  const diameter = CLAMP_SWELL * size;
  jig.put('clamp', palette.support, [0, 0, z], [diameter, diameter, diameter / CLAMP_ASPECT]);
}

/** How far from the centreline a pipe's shoe ends, given the `room` beside the pipe. A jacket stands on a tall one. */
function shoeDepth(run: Run, room: number): number {
  const wanted = run.jacketed ? Math.min(0.4 * run.size, 0.1) : 0.18 * run.size;
  return run.size / 2 + clamp(room / 3, 0.08 * run.size, wanted);
}

/** Clamps on a T-shaped shoe, whose sole lies `depth` down the jig's Y. */
function addShoe(jig: Jig, run: Run, depth: number): void {
  const { size, jacketed, palette } = run;
  const steel = steelSizeOf(run);
  const length = jacketed ? 1.5 * size : Math.max(0.55 * size, 1.25 * steel);
  for (const z of jacketed ? [-0.5 * size, 0.5 * size] : [0]) addClamp(jig, run, z);
  const { along } = jig.assembly;
  const half = supportHalf(run, jacketed);
  jig.assembly.stretch = [along - half, along + half];
  const sole = Math.min(0.14 * steel, (depth - size / 2) / 2);
  const top = 0.49 * size;
  jig.put('box', palette.support, [0, -(top + depth - sole) / 2, 0], [0.22 * steel, depth - sole - top, 0.92 * length]);
  jig.put('box', palette.support, [0, sole / 2 - depth, 0], [1.3 * steel, sole, length]);
  jig.encloseInBox();
}

/** A channel across a tray or duct, on the -Y side. Returns the points, in line with its middle, that legs go to. */
function addCrossbar(jig: Jig, run: Run, overhang: number): Vec3[] {
  const { station } = jig.assembly;
  const steel = steelSizeOf(run);
  const y = -reachToward(run.section, station, jig.up) - steel / 2;
  const x = reachToward(run.section, station, jig.side) + overhang;
  const end = x + 0.6 * steel;
  addMember(jig.assembly, stockOf(run, 'channel'), jig.point(-end, y, 0), jig.point(end, y, 0), jig.up);
  return [jig.point(-x, y, 0), jig.point(x, y, 0)];
}

/** Holds the run off the surface that a ray along `direction` met: the floor, a close ceiling, or a riser's wall. */
export function stand(layout: Layout, place: Place, direction: Vec3, below: SurfaceHit): Assembly | undefined {
  const { run } = layout;
  const { forward } = place.span;
  const isFloor = direction === DOWN;
  const steel = steelSizeOf(run);
  const floorName = run.section.round ? 'floor stand' : 'trapeze stand';
  const name = isFloor ? floorName : direction === UP ? 'ceiling bracket' : 'riser bracket';
  const up = normalize(reject(negate(direction), forward));
  const own = kitSupportAt(run, place, up, below.distance - steel / 2);
  const jig = start(run, own?.name ?? name, place, up, direction);
  const { assembly } = jig;
  const tallPost = below.distance > run.size / 2 + run.pipe.supportReach && isFloor ? below.distance : 0;
  if (!run.section.round) {
    const stock = stockOf(run, tallPost > 0 ? 'beam' : 'channel', Math.max(0.9 * steel, postWidthFor(tallPost, 2)));
    const overhang = Math.max(0, plateWidth(stock) - reachToward(run.section, assembly.station, jig.side));
    const tops = addCrossbar(jig, run, overhang);
    jig.encloseInBox();
    const stands = tops.every((top) => {
      const from = advance(top, direction, (tallPost > 0 ? 0.35 : -0.35) * steel);
      return addLeg(
        layout,
        assembly,
        { stock, from, direction, up: forward, least: steel / 2 },
        findFooting(layout, from, direction, steel + tallPost),
      );
    });
    return stands ? assembly : undefined;
  }

  const width = Math.max(below.distance > MAX_SLENDER * steel ? 1.25 * steel : steel, postWidthFor(tallPost));
  const stock = stockOf(run, run.size > LARGEST_ON_A_POST || tallPost > 0 ? 'beam' : 'rod', width);
  const depth = own?.depth ?? shoeDepth(run, below.distance - run.size / 2 - plateHeight(stock));
  // A tall post is wider than the shoe, so it has a cap plate for the shoe to stand on.
  const cap = tallPost > 0 ? width / 10 : 0;
  if (cap > 0) jig.put('box', run.palette.support, [0, -depth - cap / 2, 0], [1.15 * width, cap, 1.15 * width]);
  if (own) putKitSupport(jig, run, own);
  else addShoe(jig, run, depth);
  const from = jig.point(0, 0.05 * steel - depth - cap, 0);
  const isPlumb = dot(jig.up, direction) < -PLUMB;
  const hit = isPlumb ? below : findFooting(layout, from, direction, tallPost);
  // An open post would show its inside where a sloped shoe lifts off it.
  const post: Stock = isPlumb || stock.part === 'beam' ? stock : { ...stock, part: 'box' };
  return addLeg(layout, assembly, { stock: post, from, direction, up: forward, least: 0 }, hit) ? assembly : undefined;
}

export function addNut(assembly: Assembly, rod: Stock, from: Vec3, length: number): void {
  const nut: Stock = { part: 'nut', finish: rod.finish, width: 2 * rod.width, height: 2 * rod.width };
  addMember(assembly, nut, from, advance(from, UP, length), assembly.station.forward);
}

function rodHanger(layout: Layout, place: Place, above: SurfaceHit): Assembly | undefined {
  const { run } = layout;
  const { forward } = place.span;
  const own = kitSupportAt(run, place, negate(uprightTo(forward)));
  const jig = start(run, own?.name ?? 'ceiling hanger', place, uprightTo(forward), UP);
  const stock = threadedRod(run);
  const ear = own?.depth ?? (CLAMP_REACH - 0.04) * CLAMP_SWELL * run.size;
  if (above.distance < ear + 3 * stock.width + plateHeight(stock)) return stand(layout, place, UP, above);

  if (own) putKitSupport(jig.at([0, 0, 0], forward, negate(jig.up)), run, own);
  else addClamp(jig.at([0, 0, 0], forward, jig.side), run);
  addNut(jig.assembly, stock, jig.point(0, ear, 0), 2 * stock.width);
  jig.encloseInBox();
  const from = jig.point(0, ear, 0);
  const hit = jig.up[1] > PLUMB ? above : findFooting(layout, from, UP);
  return addLeg(layout, jig.assembly, { stock, from, direction: UP, up: forward, least: 0 }, hit)
    ? jig.assembly
    : undefined;
}

function trapezeHanger(layout: Layout, place: Place): Assembly | undefined {
  const { run } = layout;
  const { forward } = place.span;
  const jig = start(run, 'trapeze hanger', place, uprightTo(forward), UP);
  const { assembly } = jig;
  const [stock, steel] = [threadedRod(run), steelSizeOf(run)];
  const least = (2 * reachToward(run.section, assembly.station, jig.up) + steel / 2) / jig.up[1];
  const ends = addCrossbar(jig, run, 0.9 * steel);
  for (const end of ends) addNut(assembly, stock, advance(end, UP, -0.75 * steel), 1.5 * steel);
  jig.encloseInBox();
  const hangs = ends.every((from) =>
    addLeg(layout, assembly, { stock, from, direction: UP, up: forward, least }, findFooting(layout, from, UP, least)),
  );
  return hangs ? assembly : undefined;
}

/** `above` is what a ray up from the centreline met. */
export const hanger = (layout: Layout, place: Place, above?: SurfaceHit): Assembly | undefined =>
  layout.run.section.round ? above && rodHanger(layout, place, above) : trapezeHanger(layout, place);

/** An arm from the wall on one side, under a level run. */
export function bracket(layout: Layout, place: Place, direction: Vec3): Assembly | undefined {
  const { run } = layout;
  const { forward } = place.span;
  const own = kitSupportAt(run, place, uprightTo(forward));
  const jig = start(run, own?.name ?? 'wall bracket', place, uprightTo(forward), direction);
  const { assembly } = jig;
  const steel = steelSizeOf(run);
  const stock = run.section.round ? stockOf(run, 'beam', 0.85 * steel, steel) : stockOf(run, 'channel');
  const depth =
    own?.depth ?? (run.section.round ? shoeDepth(run, Infinity) : reachToward(run.section, assembly.station, jig.up));
  const beside = reachToward(run.section, assembly.station, direction);
  const overhang = Math.max(beside + 0.3 * steel, 0.7 * steel);
  const from = advance(jig.point(0, -depth - steel / 2, 0), direction, -overhang);
  const least = overhang + beside;
  const hit = findFooting(layout, from, direction, least);
  if (!hit) return undefined;
  if (own) putKitSupport(jig, run, own);
  else if (run.section.round) addShoe(jig, run, depth);
  const arm = { stock, from, direction, up: jig.up, least };
  return addLeg(layout, assembly, arm, hit) && addStrut(layout, assembly, arm, hit, steel) ? assembly : undefined;
}

/** Braces an arm that is long. False if it needs a strut and has nowhere to put one. */
export function addStrut(layout: Layout, assembly: Assembly, arm: Leg, wall: SurfaceHit, steel: number): boolean {
  if (wall.distance < LONGEST_BARE_ARM * steel) return true;
  const from = advance(arm.from, arm.direction, Math.max(1.5 * steel, 0.2 * wall.distance));
  const direction = normalize(advance(arm.direction, arm.up, -STRUT_FALL));
  const strut = { stock: stockOf(layout.run, 'box', 0.5 * steel), from, direction, up: arm.up, least: steel };
  const isBraced = addLeg(layout, assembly, strut, findFooting(layout, from, direction, wall.distance));
  return isBraced || wall.distance < LONGEST_UNBRACED_ARM * steel;
}
