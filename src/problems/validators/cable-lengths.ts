import type { BuiltPipe } from '../../plant/built-pipe.js';
import { kindOf } from '../../project/run-kind.js';
import { wantedLengthOf } from '../../route/hang/hang-cable.js';
import { spansOf } from '../../route/spans.js';
import type { Fix } from '../fix.js';
import type { Problem } from '../problem.js';
import { eachPipe, type Validator } from '../validator.js';

/** A cable may be off its length by this share, and these metres more. */
const [SHARE, MARGIN] = [0.05, 0.05];

const metres = (length: number): string => `${length.toFixed(2)} m`;

function check({ pipe, route: { centreline, failure } }: BuiltPipe): Problem[] {
  if (failure || kindOf(pipe) !== 'hanging') return [];
  const wanted = wantedLengthOf(pipe);
  const length = spansOf(centreline).reduce((total, span) => total + span.length, 0);
  if (Math.abs(length - wanted) < SHARE * wanted + MARGIN) return [];
  // Slack is only the least that a cable has, and a clipped one has it only between clips that are side by side.
  if (pipe.length === 0 && (length > wanted || pipe.clipEvery > 0)) return [];
  const message =
    length > wanted
      ? `It needs ${metres(length)} to reach, and is drawn that long. Its length is ${metres(wanted)}.`
      : `There is room for only ${metres(length)} of its ${metres(wanted)}.`;
  const settings = { length: Number(length.toFixed(2)) };
  const fix: Fix = { label: 'Keep the length drawn', action: 'set', pipe: pipe.name, settings };
  const place = centreline.points[centreline.points.length >> 1];
  return [{ kind: 'cable-length', severity: 'warning', pipe: pipe.name, message, place, fix }];
}

/** Cables that could not be hung at the length that was asked for. */
export const cableLengths = (): Validator => eachPipe(check);
