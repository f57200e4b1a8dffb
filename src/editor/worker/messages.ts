import type { ListPatch } from '../../math/list-patch.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import type { Problem } from '../../problems/problem.js';
import type { SearchTrace } from '../../route/route.js';

export interface BuildResponse {
  /** The version of the request that this answers. */
  version: number;
  pipes: ListPatch<BuiltPipe>;
  /** Left out if they have not changed. */
  problems?: Problem[];
  /** Left out if it has not changed, and null if there is none. */
  trace?: SearchTrace | null;
}
