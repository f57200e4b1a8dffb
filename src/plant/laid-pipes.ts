import { estimateCableParts } from '../dress/cable/dress-cable.js';
import { estimateParts, type PartEstimate } from '../dress/repeats.js';
import { runOf, type Run } from '../dress/run.js';
import { isEqual } from '../math/equal.js';
import { PassList } from '../math/pass-list.js';
import type { Steps } from '../math/steps.js';
import { young } from '../math/young.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { hasSavedPieces } from '../project/run-kind.js';
import { isFlexible } from '../project/styles.js';
import type { SolidGroup } from '../route/solid-index.js';
import type { RoutedPipe } from './built-pipe.js';
import type { PlacedPipe } from './layout.js';

/**
 * A pipe on its centreline. It stays the same object while both are equal, however often the pipe is routed again.
 * It holds all that a pass over the pipes reads, because reaching into hundreds of pipes' settings is slow.
 */
export interface LaidPipe {
  /** As it was first routed there, and as it was last. */
  readonly first: RoutedPipe;
  routed: RoutedPipe;
  readonly name: string;
  /** The room that its run takes. */
  readonly groups: SolidGroup[];
  readonly isBaked: boolean;
  readonly isCable: boolean;
  readonly isBundled: boolean;
  readonly hasHandItems: boolean;
  /** Only a pipe that is to be dressed has these two: it has a route, and is not baked. */
  readonly run?: Run;
  readonly estimate?: PartEstimate;
}

function lay({ routed, groups }: PlacedPipe, assets: AssetLibrary): LaidPipe {
  const { pipe, route } = routed;
  const isBaked = hasSavedPieces(pipe);
  const isCable = isFlexible(pipe);
  const run = isBaked || route.failure ? undefined : runOf(pipe, route.centreline, assets);
  const estimate = run && (isCable ? estimateCableParts : estimateParts)(run);
  const isBundled = pipe.bundle !== '';
  const hasHandItems = !!pipe.added;
  return young({
    first: routed,
    routed,
    name: pipe.name,
    groups,
    isBaked,
    isCable,
    isBundled,
    hasHandItems,
    run,
    estimate,
  });
}

const liesAlike = (a: RoutedPipe, b: RoutedPipe): boolean =>
  a.pipe === b.pipe && !a.route.failure === !b.route.failure && isEqual(a.route.centreline, b.route.centreline);

/** Keeps each pipe's `LaidPipe` from one pass to the next. */
export class LaidPipes {
  private last = new PassList<LaidPipe>();

  constructor(private readonly assets: AssetLibrary) {}

  /** In the same order. It pauses after each pipe that is new. */
  *update(routes: PlacedPipe[]): Steps<LaidPipe[]> {
    const { last } = this;
    const pipes: LaidPipe[] = [];
    for (let i = 0; i < routes.length; i++) {
      const { routed } = routes[i];
      let known = last.find(routed.pipe.name, i);
      if (known && (known.routed === routed || liesAlike(known.routed, routed))) known.routed = routed;
      else yield void (known = lay(routes[i], this.assets));
      pipes.push(known);
    }
    this.last = new PassList(pipes);
    return pipes;
  }
}
