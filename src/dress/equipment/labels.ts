import type { KitPart } from '../../kit/kit.js';
import { clamp } from '../../math/scalar.js';
import { cross, dot, negate, rotateAbout, type Vec3 } from '../../math/vec3.js';
import type { ItemLook } from '../../project/equipment-edits.js';
import { hasGlow, isLadder } from '../../project/styles.js';
import type { Station } from '../../route/spans.js';
import { Assembly, type Jig } from '../assembly.js';
import { namedOrAll, putKitLabel } from '../kit/kit-equipment.js';
import { loosePartsFor, pickBy } from '../kit/kit-pieces.js';
import { directionOfTurn, directionsNear, nearestFirst } from '../hand/turns.js';
import type { Layout } from '../layout.js';
import type { Mark } from '../marks.js';
import type { Decal } from '../piece.js';
import { DOWN, isRiser, quarterTurns, reachToward, topOf, type Run } from '../run.js';
import { variantsOf } from '../variants.js';

/** A pipe between these heights is read from the side; a plate on any other leans toward the reader. */
const EYE_LEVEL = { lowest: 1.1, highest: 2.1 };
const LEAN = Math.PI / 7;
const FARTHEST_FLOOR = 30;
/** The cosine above which a face looks straight up or down. */
const FLAT = 0.99;
/** A wrap's diameter, in pipe diameters. */
const WRAP_SWELL = 1.01;

export interface Legend {
  text: string;
  /** Width over height. It is rounded to a half so that pipes can share a texture. */
  aspect: number;
  /** Whether its arrow points against the flow. */
  flip?: boolean;
}

export function legendOf({ pipe }: Pick<Run, 'pipe'>, isWrap: boolean, look: ItemLook): Legend {
  const own = look.text?.trim() || (isWrap ? '' : pipe.label.trim());
  const text = own || pipe.service.replace('-', ' ').toUpperCase();
  return { text, aspect: clamp(Math.round(0.75 * [...text].length + 4.5) / 2, 4, 14), flip: look.flip };
}

/** The way that text runs on a face: so that it stands upright, or from bottom to top on a riser. */
function readingDirection(jig: Jig, facing: Vec3): Vec3 {
  const { station } = jig.assembly;
  const isForward = isRiser(station) ? station.forward[1] > 0 : cross(facing, station.forward)[1] > 0;
  return isForward ? station.forward : negate(station.forward);
}

function decalOf({ pipe }: Run, jig: Jig, reading: Vec3, { flip, ...legend }: Legend): Decal {
  const flow = hasGlow(pipe) && pipe.flowSpeed < 0 ? -1 : 1;
  const arrow = flow * dot(reading, jig.forward) > 0 === !flip ? 'right' : 'left';
  return { kind: 'legend', service: pipe.service, arrow, ...legend };
}

/** Which way a face should lean to be read from the floor: 1 for up, -1 for down, 0 at eye level or with no floor. */
function leanAt(layout: Layout, { point }: Station): number {
  const height = layout.roomToward(point, DOWN, FARTHEST_FLOOR);
  if (height < EYE_LEVEL.lowest) return 1;
  return height > EYE_LEVEL.highest && height < Infinity ? -1 : 0;
}

/**
 * Four faces round the pipe. Away from eye level they lean up and down on each side. Otherwise two face the sides, and
 * the top and bottom, where no text could stand upright, carry the arrow alone.
 */
function addWrap(jig: Jig, layout: Layout, legend: Legend, length: number, toward?: Vec3): void {
  const { run } = layout;
  const { station } = jig.assembly;
  const diameter = WRAP_SWELL * run.size;
  const leans = !isRiser(station) && leanAt(layout, station) !== 0;
  const first = toward ?? rotateAbout(topOf(station), jig.forward, leans ? Math.PI / 4 : 0);
  jig.assembly.toward = first;
  quarterTurns(jig.forward, first).forEach((facing) => {
    const isBlank = !isRiser(station) && Math.abs(dot(facing, topOf(station))) > FLAT;
    const reading = isBlank ? jig.forward : readingDirection(jig, facing);
    const decal = decalOf(run, jig, reading, isBlank ? { ...legend, text: '' } : legend);
    const quarter = jig.at([0, 0, 0], negate(reading), cross(facing, reading));
    quarter.put('wrap', run.palette.print, [0, 0, 0], [diameter, diameter, length], decal);
  });
  jig.encloseInCylinder();
}

function addPlates(jig: Jig, run: Run, legend: Legend, length: number, facings: Vec3[], own?: KitPart): void {
  const { section, palette, size } = run;
  const height = length / legend.aspect;
  const thickness = clamp(height / 20, 0.002, 0.01);
  jig.assembly.toward = facings[0];
  const strapped = section.round ? 1.03 : 1;
  if (section.round) {
    for (const z of [-0.36 * length, 0.36 * length]) {
      jig.stack('cylinder', palette.hardware, strapped * size, z - height / 10, z + height / 10);
    }
    jig.encloseInCylinder();
  }
  for (const facing of facings) {
    const reading = readingDirection(jig, facing);
    const plate = jig.at([0, 0, 0], facing, cross(facing, reading));
    const back = reachToward(section, jig.assembly.station, facing) * (section.round ? 1.02 : 1);
    if (own) {
      putKitLabel(plate, run, own, back, length);
      plate.encloseInBox();
      continue;
    }
    const rim = height / 10;
    plate.put('box', palette.hardware, [0, 0, back + thickness / 2], [length + rim, height + rim, thickness]);
    // Far enough off its plate that the two do not flicker from across a room.
    const front = back + thickness + Math.max(0.001, thickness / 4);
    plate.put('sign', palette.print, [0, 0, front], [length, height, height], decalOf(run, jig, reading, legend));
    plate.encloseInBox();
  }
}

/** The two faces that someone walking up would see. */
function plateFacings(layout: Layout, { station }: Assembly): Vec3[] {
  const { point, forward, up } = station;
  const { section, pipe } = layout.run;
  const turns = quarterTurns(forward, section.round ? topOf(station) : up);
  const [topAndBottom, sides] = [
    [turns[0], turns[3]],
    [turns[1], turns[2]],
  ];
  if (isLadder(pipe)) return sides;
  if (isRiser(station)) {
    const nearestWall = (pair: Vec3[]): number => Math.min(...pair.map((way) => layout.roomToward(point, way, 2)));
    return nearestWall(topAndBottom) < nearestWall(sides) ? topAndBottom : sides;
  }
  if (!section.round) return Math.abs(sides[0][1]) < Math.abs(up[1]) ? sides : topAndBottom;
  const lean = LEAN * leanAt(layout, station);
  return sides.map((side) => rotateAbout(side, cross(side, turns[0]), lean));
}

/** The pairs of faces, and the single ones, to try for a plate. One that was turned by hand keeps the face asked for. */
function plateVariants(layout: Layout, assembly: Assembly, turn: number | undefined): Vec3[][] {
  if (turn === undefined) {
    const both = plateFacings(layout, assembly);
    return [both, [both[0]], [both[1]]];
  }
  const { pipe, section } = layout.run;
  const { forward, up } = assembly.station;
  const flats = quarterTurns(forward, up).slice(...(isLadder(pipe) ? [1, 3] : []));
  const facings = section.round
    ? directionsNear(pipe, forward, turn)
    : nearestFirst(flats, directionOfTurn(pipe, forward, turn));
  return facings.map((facing) => [facing]);
}

export function fitLabel(layout: Layout, mark: Mark, range: number): Assembly | undefined {
  const { run } = layout;
  const { pipe, section, size } = run;
  const { look = {} } = mark;
  const style = look.type ?? pipe.labelStyle;
  const isBuiltIn = look.type || look.text || (style === 'wrap' && !look.part);
  const own = isBuiltIn
    ? undefined
    : pickBy(namedOrAll(loosePartsFor(run, 'label'), look.part), mark.random('kit label'));
  const isWrap = section.round && !own && (style === 'wrap' || (style === 'auto' && !pipe.label.trim()));
  const legend = own ? { text: '', aspect: 0.5 / own.bounds.max[1] } : legendOf(run, isWrap, look);
  const narrowest = Math.min(section.width, section.height);
  const plateHeight = section.round ? clamp(0.75 * size, 0.03, 0.4) : Math.min(0.75 * narrowest, 0.05 + 0.15 * size);
  const length = legend.aspect * (isWrap ? (Math.PI * size) / 4 : plateHeight);
  const half = 0.55 * length;

  return layout.fitNear(mark, { half: half + size / 2, range }, (along) => {
    const start = (): Assembly => {
      const assembly = new Assembly(run, own?.name ?? (isWrap ? 'pipe marker' : 'label plate'), mark.span, along, half);
      if (own) assembly.part = own.name;
      else assembly.type = isWrap ? 'wrap' : 'plate';
      return assembly;
    };
    if (isWrap) {
      const assembly = start();
      const toward = look.turn === undefined ? undefined : directionOfTurn(pipe, mark.span.forward, look.turn);
      addWrap(assembly.jig(), layout, legend, length, toward);
      return [assembly];
    }
    return variantsOf(plateVariants(layout, start(), look.turn), (facings) => {
      const assembly = start();
      addPlates(assembly.jig(), run, legend, length, facings, own);
      return assembly;
    });
  });
}
