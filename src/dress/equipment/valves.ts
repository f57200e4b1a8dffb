import { advance, negate, type Vec3 } from '../../math/vec3.js';
import { GATE, LEVER_RISE, TAPE_LENGTH } from '../../parts/equipment-shapes.js';
import { Assembly, type Jig } from '../assembly.js';
import { addBoltedPair, addNeck, flangeSize, isWelded, type FlangeSize } from '../flanges.js';
import { directionsNear } from '../hand/turns.js';
import { jacketStop, stopJacket } from '../jacket.js';
import { fitInLine, kitPartsAt, putKitWheel } from '../kit/kit-equipment.js';
import type { Layout } from '../layout.js';
import type { Mark } from '../marks.js';
import { quarterTurns, topOf, type Run } from '../run.js';
import { variantsOf } from '../variants.js';

export type ValveKind = 'gate' | 'ball' | 'butterfly' | 'check';

/** The unit of a valve's proportions: its flange's diameter, or about two bores if it has sockets. */
function unitOf(run: Run): number {
  const { diameter } = flangeSize(run.pipe.diameter);
  return isWelded(run) ? diameter : Math.min(diameter, 1.9 * run.pipe.diameter);
}

/** Half the length between a valve's faces, in units. */
const HALF_LENGTHS: Record<ValveKind, number> = { gate: 0.58, ball: 0.54, butterfly: 0.14, check: 0.66 };
/** The length of a socket, in bores. */
const SOCKET = 0.5;

/** Metres of free room beyond which one side is as easy to work from as another. */
const WORKING_ROOM = 1.5;

/** The ways that a stem may point: up, then to the sides with the most room first, and never down unless by hand. */
export function* stemDirections(layout: Layout, { span, along, random, look }: Mark): Iterable<Vec3> {
  if (look?.turn !== undefined) return yield* directionsNear(layout.run.pipe, span.forward, look.turn);
  const turns = quarterTurns(span.forward, topOf(span)).filter(([, y]) => y > -0.01);
  if (turns[0][1] > 0.5) yield turns.shift()!;
  const point = advance(span.point, span.forward, along);
  const sides = turns.map((direction, i) => {
    const room = Math.min(WORKING_ROOM, layout.roomToward(point, direction, WORKING_ROOM));
    return { direction, appeal: room + random(`side ${i}`) / 100 };
  });
  yield* sides.sort((a, b) => b.appeal - a.appeal).map(({ direction }) => direction);
}

/** A handle that pivots on the Z axis of `stem`, `height` up it, and lies along the pipe as an open valve's does. */
export function addLever(stem: Jig, { palette }: Run, height: number, length: number): void {
  stem.stack('nut', palette.hardware, 0.1 * length, height, height + 0.05 * length);
  const lever = stem.at([0, 0, height], stem.up, stem.forward);
  lever.put('lever', palette.hardware, [0, 0, 0], [length, length, length]);
  lever.put(
    'collar',
    palette.handle,
    [0, LEVER_RISE * length, 0.69 * length],
    [0.14 * length, 0.06 * length, 0.62 * length],
  );
}

/** The flanges that close the top of a body. `width` is in units. */
const coverFlange = (unit: number, width: number): FlangeSize => ({
  diameter: width * unit,
  thickness: 0.06 * unit,
  neck: 0,
  nut: 0.07 * unit,
  bolts: 'bolts-8',
});

/** Each of these draws what stands out of the body, on axes that run up the stem. */
const TOPWORKS: Record<ValveKind, (stem: Jig, run: Run, unit: number) => void> = {
  gate(stem, run, unit) {
    const { valve, hardware, handle, brass } = run.palette;
    const { bonnetJoint, bonnetWidth, gland, yokeTop } = GATE;
    stem.put('gate-bonnet', valve, [0, 0, 0], [unit, unit, unit]);
    addBoltedPair(stem, run, coverFlange(unit, bonnetWidth), bonnetJoint * unit, valve);
    stem.encloseInCylinder();
    stem.stack('cylinder', hardware, 0.07 * unit, gland * unit, (yokeTop + 0.48) * unit);
    stem.stack('nut', brass, 0.18 * unit, (yokeTop + 0.14) * unit, (yokeTop + 0.22) * unit);
    if (!putKitWheel(stem, run, (yokeTop + 0.075) * unit, 1.1 * unit))
      stem.put('handwheel', handle, [0, 0, (yokeTop + 0.075) * unit], [1.1 * unit, 1.1 * unit, 1.1 * unit]);
    stem.encloseInCylinder();
  },
  ball(stem, run, unit) {
    const top = Math.max(0.62 * unit, 0.6 * run.size);
    stem.stack('rod', run.palette.valve, 0.24 * unit, 0.4 * run.pipe.diameter, top - 0.1 * unit);
    stem.stack('collar', run.palette.valve, 0.38 * unit, top - 0.12 * unit, top - 0.05 * unit);
    stem.stack('rod', run.palette.hardware, 0.1 * unit, top - 0.05 * unit, top);
    stem.encloseInCylinder();
    addLever(stem, run, top, 1.55 * unit);
    stem.encloseInBox();
  },
  butterfly(stem, run, unit) {
    const top = Math.max(0.85 * unit, 0.6 * run.size);
    stem.stack('cylinder', run.palette.valve, 0.19 * unit, -0.5 * unit, top - 0.1 * unit);
    stem.put('box', run.palette.valve, [0, 0, top - 0.1 * unit], [0.34 * unit, 0.34 * unit, 0.06 * unit]);
    stem.stack('cylinder', run.palette.hardware, 0.56 * unit, top - 0.07 * unit, top - 0.045 * unit);
    stem.stack('rod', run.palette.hardware, 0.1 * unit, top - 0.045 * unit, top);
    stem.encloseInCylinder();
    addLever(stem, run, top, 1.4 * unit);
    stem.encloseInBox();
  },
  check(stem, run, unit) {
    const { valve, hardware } = run.palette;
    stem.stack('rod', valve, 0.56 * unit, 0, 0.56 * unit);
    addBoltedPair(stem, run, coverFlange(unit, 0.82), 0.6 * unit, valve);
    stem.stack('cover-plate', valve, 0.52 * unit, 0.65 * unit, 0.72 * unit);
    stem.stack('nut', hardware, 0.14 * unit, 0.72 * unit, 0.78 * unit);
    stem.encloseInCylinder();
  },
};

/** How far the flange or socket at a valve's face reaches beyond it. */
function endLength(run: Run): number {
  const { thickness, neck } = flangeSize(run.pipe.diameter);
  return isWelded(run) ? thickness + neck : SOCKET * run.pipe.diameter;
}

function addBody(jig: Jig, run: Run, kind: ValveKind, face: number): void {
  const { pipe, shape, palette } = run;
  const bore = pipe.diameter;
  const flange = flangeSize(bore);
  const isWafer = kind === 'butterfly';
  if (isWafer) jig.stack('cylinder', palette.valve, Math.max(1.3 * bore, 0.7 * unitOf(run)), -face, face);
  else jig.stack('valve-body', palette.valve, (kind === 'gate' ? 1.3 : 1.45) * bore, -face, face);
  if (isWafer && isWelded(run)) {
    const reach = face + flange.thickness + flange.nut;
    jig.stack(flange.bolts, palette.hardware, flange.diameter, -reach, reach);
  }
  for (const way of [jig, jig.reversed()]) {
    if (isWelded(run)) {
      if (isWafer) way.stack('collar', palette.body, flange.diameter, face, face + flange.thickness);
      else addBoltedPair(way, run, flange, face, palette.valve);
      addNeck(way, run, face + flange.thickness);
    } else {
      const part = shape.joints === 'soldered' ? 'nut' : 'collar';
      way.stack(part, palette.valve, 1.45 * bore, face - 0.05 * bore, face + SOCKET * bore);
      if (shape.joints === 'glued') way.trim('socket');
      if (shape.joints === 'banded') {
        way.trim('vents');
        way.stack('weld', palette.glow, 1.52 * bore, face + 0.12 * bore, face + 0.33 * bore);
      }
    }
    const runFrom = stopJacket(
      way,
      run,
      isWafer ? face + Math.min(flange.thickness, SOCKET * bore) / 2 : face,
      face + endLength(run),
    );
    jig.assembly.gap = [jig.assembly.along - runFrom, jig.assembly.along + runFrom];
  }
  jig.encloseInCylinder();
}

export function valveKindAt({ pipe, shape }: Run, { random, look }: Mark): ValveKind {
  if (look?.type) return look.type as ValveKind;
  if (shape.joints === 'banded') return 'ball';
  const kinds = ['gate', 'ball', 'butterfly'] as const;
  return pipe.valveType === 'random' ? kinds[Math.floor(random('valve kind') * kinds.length)] : pipe.valveType;
}

const stripeLength = ({ size }: Run): number => TAPE_LENGTH * size;

/** The ways that a valve's stem and its lever point. */
interface Pose {
  stem: Vec3;
  lever: Vec3;
}

function* posesOf(layout: Layout, mark: Mark, kind: ValveKind): Iterable<Pose> {
  const { forward } = mark.span;
  const levers = kind === 'ball' || kind === 'butterfly' ? [forward, negate(forward)] : [forward];
  if (mark.look?.flip) levers.reverse();
  for (const stem of stemDirections(layout, mark)) for (const lever of levers) yield { stem, lever };
}

export function fitValve(layout: Layout, mark: Mark, range: number, kind: ValveKind): Assembly | undefined {
  const { run } = layout;
  const ofKit = kind === 'check' ? [] : kitPartsAt(run, 'valve', mark);
  if (ofKit.length > 0) return fitInLine(layout, mark, range, ofKit, stemDirections(layout, mark));
  const unit = unitOf(run);
  const face = HALF_LENGTHS[kind] * unit;
  const half = face + endLength(run) + jacketStop(run) + 0.1 * run.size;
  const stripes = run.pipe.hazardStripes && kind !== 'check' ? stripeLength(run) : 0;

  const valveAt = (along: number, stripe: number, { stem, lever }: Pose): Assembly => {
    const assembly = new Assembly(run, `${kind} valve`, mark.span, along, half + stripe);
    assembly.toward = stem;
    if (kind !== 'check') assembly.type = kind;
    const jig = assembly.jig();
    addBody(jig, run, kind, face);
    TOPWORKS[kind](jig.at([0, 0, 0], stem, lever), run, unit);
    if (stripe > 0) {
      for (const from of [half, -half - stripe]) {
        jig.stack('tape', run.palette.print, 1.01 * run.size, from, from + stripe, { kind: 'hazard' });
      }
      jig.encloseInCylinder();
    }
    return assembly;
  };
  // A jacket between two fittings looks wrong unless it is about as long as it is wide.
  const room = half + (run.jacketed ? run.size : 0);
  const fitWith = (stripe: number): Assembly | undefined =>
    layout.fitNear(mark, { half: Math.max(room, half + stripe), range }, (along) =>
      variantsOf(posesOf(layout, mark, kind), (pose) => valveAt(along, stripe, pose)),
    );
  return fitWith(stripes) ?? (stripes > 0 ? fitWith(0) : undefined);
}
