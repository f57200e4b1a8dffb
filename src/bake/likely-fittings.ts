import { legendOf } from '../dress/equipment/labels.js';
import { flangeSize } from '../dress/flanges.js';
import { paletteOf } from '../dress/palette.js';
import type { Decal, Finish, RigidPiece, Trim } from '../dress/piece.js';
import { placement } from '../math/matrix.js';
import type { Pipe } from '../project/pipe.js';
import { bodySectionOf, isJacketed } from '../project/section.js';
import { isLadder, shapeOf } from '../project/styles.js';

/** Metres. Any part that is about this small lies in a cell. */
const SMALL = 0.05;

const partOf = (part: string, finish: Finish, width = SMALL, decal?: Decal): RigidPiece => ({
  part,
  matrix: placement([0, 0, 0], [0, 0, 0], [width, width, SMALL]),
  finish,
  distance: 0,
  decal,
});

const trimmed = (trim: Trim, finish: Finish, width: number): RigidPiece => ({ ...partOf('box', finish, width), trim });

/** The trims and seals of a run's joints. */
function jointsOf(pipe: Pipe): RigidPiece[] {
  const [{ skin, frame, rubber }, { width, height }] = [paletteOf(pipe), bodySectionOf(pipe)];
  const { joints } = shapeOf(pipe);
  if (isLadder(pipe)) return [trimmed('splice', skin, 1.8 * height)];
  if (joints === 'framed') return [trimmed('frame', frame, width + SMALL), partOf('box', rubber)];
  if (isJacketed(pipe)) return [trimmed('pleats', skin, width), partOf('box', skin)];
  return joints === 'soldered' || joints === 'glued'
    ? [trimmed(joints === 'glued' ? 'socket' : 'solder', skin, width)]
    : [];
}

function labelsOf(pipe: Pipe): Decal[] {
  const legend = legendOf({ pipe }, pipe.labelStyle === 'wrap', {});
  return (['left', 'right'] as const).map((arrow) => ({ ...legend, kind: 'legend', service: pipe.service, arrow }));
}

/** A rod and a beam of a pipe's supports, which are too long for a cell and lie on strips. */
export function likelyMembers(pipe: Pipe): RigidPiece[] {
  const { hardware, support } = paletteOf(pipe);
  const member = (finish: Finish, width: number): RigidPiece => ({
    ...partOf('rod', finish),
    matrix: placement([0, 0, 0], [0, 0, 0], [width, width, 2]),
  });
  if (pipe.supports === 'none') return [];
  return [member(hardware, SMALL / 5), ...(isJacketed(pipe) ? [member(support, 2 * SMALL)] : [])];
}

/** Parts that lie on the largest tiles that a pipe's fittings are likely to need. They are in no place. */
export function likelyFittings(pipe: Pipe): RigidPiece[] {
  const { body, valve, support, hardware, brass, handle, print } = paletteOf(pipe);
  const hasValves = pipe.valveEvery > 0 || pipe.valveChance > 0 || pipe.valveAtStart;
  const { diameter, bolts } = flangeSize(pipe.diameter);
  const flanged = shapeOf(pipe).joints !== 'welded' ? [] : hasValves ? [body, valve] : [body];
  return [
    ...[body, support, hardware, ...(hasValves ? [valve, brass, handle] : [])].map((finish) => partOf('box', finish)),
    ...flanged.flatMap((finish) => [partOf('flange-pair', finish, diameter), partOf(bolts, hardware, diameter)]),
    ...jointsOf(pipe),
    ...(hasValves ? [partOf('valve-body', valve, 1.3 * pipe.diameter)] : []),
    ...(pipe.supports === 'none' ? [] : [partOf('anchor-plate', support)]),
    ...(pipe.gaugeEvery + pipe.gaugeChance > 0 ? [partOf('dial', print, SMALL, { kind: 'dial' })] : []),
    ...(pipe.labelEvery > 0 ? labelsOf(pipe) : []).map((decal) => partOf('sign', print, SMALL, decal)),
  ];
}
