import { frame } from '../math/matrix.js';
import { cross, dot } from '../math/vec3.js';
import type { Pipe } from '../project/pipe.js';
import { sectionOf } from '../project/section.js';
import type { Centreline } from '../route/centreline.js';
import { spansOf, stationAt } from '../route/spans.js';
import type { Dressing, Finish, Piece } from './piece.js';
import type { Surroundings } from './surroundings.js';

function bareRun(pipe: Pipe, line: Centreline, finish: Finish): Dressing {
  const { round, width, height } = sectionOf(pipe);
  const pieces = spansOf(line).map(({ point, forward, up, distance, length, bend }): Piece => ({
    profile: round ? 'round' : 'duct',
    matrix: frame(point, forward, up),
    finish,
    distance,
    width,
    height,
    length,
    ...(bend && {
      bend: { angle: bend.angle, toward: Math.atan2(dot(bend.inward, up), dot(bend.inward, cross(up, forward))) },
    }),
  }));
  return { pieces, items: [], solids: [] };
}

export const dressFailedRoute = (pipe: Pipe, line: Centreline): Dressing =>
  bareRun(pipe, line, { surface: 'paint', color: '#ff3b30', wear: 0, flowSpeed: 0 });

export function dressPipe(pipe: Pipe, line: Centreline, surroundings: Surroundings): Dressing {
  const finish: Finish = { surface: 'paint', color: pipe.color, wear: pipe.wear, flowSpeed: 0 };
  const dressing = bareRun(pipe, line, finish);
  const size = 2 * pipe.diameter;
  for (const span of spansOf(line).filter(({ bend, length }) => !bend && length > 1)) {
    const { point, forward, up } = stationAt(span, span.length / 2);
    if (!surroundings.isClear({ kind: 'capsule', from: span.point, to: point, radius: size / 2 })) continue;
    const distance = span.distance + span.length / 2;
    dressing.pieces.push(
      { part: 'flange-pair', matrix: frame(point, forward, up, [size, size, size / 4]), finish, distance },
      { part: 'bolts-8', matrix: frame(point, forward, up, [size, size, size / 2]), finish, distance },
    );
  }
  return dressing;
}
