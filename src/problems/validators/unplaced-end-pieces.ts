import { END_PIECE_NEEDS, isEndPiece } from '../../dress/end-pieces.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import type { Problem } from '../problem.js';
import { eachPipe, type Validator } from '../validator.js';

function check({ pipe, dressing }: BuiltPipe): Problem[] {
  return (dressing.plainEnds ?? []).flatMap(({ end, point }): Problem | [] => {
    const [setting, piece] = [`${end}Fitting`, pipe[`${end}Fitting`]];
    if (!isEndPiece(piece)) return [];
    return {
      kind: 'unplaced-end-piece',
      severity: 'warning',
      pipe: pipe.name,
      message: `Its ${end} has a cap instead of "${piece}", which needs ${END_PIECE_NEEDS[piece]}.`,
      place: point,
      fix: { label: 'Keep the cap', action: 'set', pipe: pipe.name, settings: { [setting]: 'cap' } },
    };
  });
}

/** End pieces that the pipe or the place cannot take. */
export const unplacedEndPieces = (): Validator => eachPipe(check);
