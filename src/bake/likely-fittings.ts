import { legendOf } from '../dress/equipment/labels.js';
import { flangeSize } from '../dress/flanges.js';
import { paletteOf } from '../dress/palette.js';
import type { Decal, Finish, RigidPiece } from '../dress/piece.js';
import { placement } from '../math/matrix.js';
import type { Pipe } from '../project/pipe.js';
import { shapeOf } from '../project/styles.js';

/** Metres. Any part that is about this small lies in a cell. */
const SMALL = 0.05;

const partOf = (part: string, finish: Finish, width = SMALL, decal?: Decal): RigidPiece => ({
  part,
  matrix: placement([0, 0, 0], [0, 0, 0], [width, width, SMALL]),
  finish,
  distance: 0,
  decal,
});

function labelsOf(pipe: Pipe): Decal[] {
  const legend = legendOf({ pipe }, pipe.labelStyle === 'wrap', {});
  return (['left', 'right'] as const).map((arrow) => ({ ...legend, kind: 'legend', service: pipe.service, arrow }));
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
    ...(pipe.labelEvery > 0 ? labelsOf(pipe) : []).map((decal) => partOf('sign', print, SMALL, decal)),
  ];
}
