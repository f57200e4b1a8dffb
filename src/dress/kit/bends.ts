import { ANGLE_PLAY } from '../../kit/fit-pipe.js';
import type { KitPart } from '../../kit/kit.js';
import { frame } from '../../math/matrix.js';
import { advance } from '../../math/vec3.js';
import type { KitForm } from '../../parts/kit-parts.js';

import { pointAt, stationAt, type Station } from '../../route/spans.js';
import { Assembly } from '../assembly.js';
import type { Layout } from '../layout.js';
import type { Marks } from '../marks.js';
import type { Item, RigidPiece } from '../piece.js';
import type { Interval } from '../reservations.js';
import { neighbour, type RunSpan } from '../run.js';
import { angleInSection, kitPartsFor, kitPieces, meetsInRoll, pickBy, topTurning } from './kit-pieces.js';

/** An item of the run itself, with the pieces that draw it. */
export interface KitItem {
  item: Item;
  pieces: RigidPiece[];
}

export interface KitBend extends KitItem {
  span: RunSpan;
  /** The metres along the run at which its ends have a port. */
  ports: number[];
}

/** Diameters by which an elbow's middle may lie off the arc that was checked for room. */
const ARC_PLAY = 0.12;
/** Diameters of length that are too little to see. */
const NO_LENGTH = 0.005;
/** A bend of fewer radians is only a kink in the pipe, and gets no flanges. */
const GENTLE = 0.3;

/** Takes `metres` of the straight on one side of a bend. Nothing if that is taken or too short. */
function claim(layout: Layout, bend: RunSpan, step: -1 | 1, metres: number): Assembly[] | undefined {
  if (metres < NO_LENGTH * layout.run.size) return [];
  const span = neighbour(layout.run, bend, step);
  if (!span || span.bend || span.length < metres) return undefined;
  const gap: Interval = step > 0 ? [0, metres] : [span.length - metres, span.length];
  const assembly = new Assembly(layout.run, undefined, span, (gap[0] + gap[1]) / 2, metres / 2);
  assembly.gap = gap;
  return layout.isFree(span, gap) ? [assembly] : undefined;
}

function fitElbow(layout: Layout, span: RunSpan, share: number): KitBend | undefined {
  const { run } = layout;
  const { size } = run;
  const { angle, radius, inward } = span.bend!;
  const reach = radius * Math.tan(angle / 2);

  const fitting = kitPartsFor(run, 'elbow').flatMap((part) => {
    const turn = part.turn!;
    const overhangs = turn.legs.map((leg) => leg * size - reach);
    const least = Math.min(...overhangs) / size;
    const up = topTurning(turn.inward, span.forward, inward);
    const suits =
      Math.abs(turn.angle - angle) < ANGLE_PLAY &&
      least > -NO_LENGTH &&
      least * Math.tan(angle / 4) < ARC_PLAY &&
      2 * (turn.bulge - NO_LENGTH) * size <= run.pipe.kitRoom!.width &&
      meetsInRoll(run, part, up, span);
    const [before, after] = suits ? [claim(layout, span, -1, overhangs[0]), claim(layout, span, 1, overhangs[1])] : [];
    return before && after ? [{ part, up, overhangs, claims: [...before, ...after] }] : [];
  });
  if (fitting.length === 0) return undefined;
  const { part, up, overhangs, claims } = pickBy(fitting, share);
  for (const assembly of claims) layout.force(assembly);
  const matrix = frame(advance(span.point, span.forward, -overhangs[0]), span.forward, up, [size, size, size]);
  return {
    span,
    item: { name: part.name, point: pointAt(span, span.length / 2) },
    pieces: kitPieces(run, part, [], matrix, span.distance),
    ports: [span.distance - overhangs[0], span.distance + span.length + overhangs[1]],
  };
}

const plainLength = ({ plain }: KitPart): number => plain![1] - plain![0];

/** Bends the plain middle of a straight round the arc. Its flanges stay rigid, and stand on the straights beside it. */
function bendStraight(layout: Layout, span: RunSpan, part: KitPart): KitBend {
  const { run } = layout;
  const { size } = run;
  const { angle, radius, inward } = span.bend!;
  const [from, to] = part.plain!;
  const place = ({ point, forward, up }: Station, form: KitForm, back = 0): RigidPiece[] =>
    kitPieces(run, part, form, frame(advance(point, forward, -back), forward, up, [size, size, size]), span.distance);
  const name = `${part.name}, bent ${Math.round((angle * 180) / Math.PI)}°`;
  const bent: KitBend = {
    span,
    item: { name, point: pointAt(span, span.length / 2) },
    pieces: place(span, [angle, radius / size, angleInSection(span, inward)]),
    ports: [],
  };
  for (const step of angle > GENTLE ? ([-1, 1] as const) : []) {
    const metres = size * (step < 0 ? from : part.length - to);
    // The straight needs as much again, for the flange that meets this one.
    if (!claim(layout, span, step, 2.5 * metres)?.length) continue;
    for (const assembly of claim(layout, span, step, metres) ?? []) layout.force(assembly);
    bent.pieces.push(
      ...(step < 0 ? place(span, [0, from], metres) : place(stationAt(span, span.length), [to, part.length])),
    );
    bent.ports.push(span.distance + (step < 0 ? -metres : span.length + metres));
  }
  return bent;
}

/** Gives each bend an elbow of the kit, or else the kit's straight bent round it. With neither, it is left built in. */
export function fitKitBends(layout: Layout, marks: Marks): KitBend[] {
  const { run } = layout;
  const [longest] = kitPartsFor(run, 'straight').sort((a, b) => plainLength(b) - plainLength(a));
  return run.spans
    .filter(({ bend }) => bend)
    .flatMap(
      (span) =>
        fitElbow(layout, span, marks.at({ span, along: 0 }, span.corner).random('elbow')) ??
        (longest ? bendStraight(layout, span, longest) : []),
    );
}
