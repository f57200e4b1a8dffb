import { eachPipe, type Validator } from '../validator.js';

/** Pipes that have no route, or that ask for more than a limit allows. */
export const missingRoutes = (): Validator =>
  eachPipe(({ pipe, route: { failure, message } }) =>
    failure ? [{ kind: 'no-route', severity: 'error', pipe: pipe.name, message, place: failure.place }] : [],
  );
