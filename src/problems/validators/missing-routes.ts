import { isOverLimit } from '../../bake/dressed-pipe.js';
import { eachPipe, type Validator } from '../validator.js';

/** Pipes that have no route, or that ask for more than a limit allows. */
export const missingRoutes = (): Validator =>
  eachPipe(({ pipe, route: { failure, message } }) => {
    if (!failure) return [];
    const kind = isOverLimit(failure) ? 'over-limit' : 'no-route';
    return [{ kind, severity: 'error', pipe: pipe.name, message, place: failure.place }];
  });
