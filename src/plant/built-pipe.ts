import type { Dressing } from '../dress/piece.js';
import type { Pipe } from '../project/pipe.js';
import type { Route } from '../route/route.js';

export interface RoutedPipe {
  pipe: Pipe;
  route: Route;
  /** Milliseconds spent on the route, apart from building Havok shapes. */
  ms: number;
}

/** A routed and dressed pipe, as plain data. A failed route is dressed as a bare run in a warning colour. */
export interface BuiltPipe extends RoutedPipe {
  dressing: Dressing;
}
