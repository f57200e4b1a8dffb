import type { Steps } from '../../math/steps.js';
import type { RoutedPipe } from '../../plant/built-pipe.js';
import { isFlexible } from '../../project/styles.js';
import { layBranches } from './branches.js';
import { hangCables } from './cables.js';
import { layMains, servedRadius } from './mains.js';
import type { FillContext } from './context.js';

/** The share of the time that the mains take. */
const MAINS_SHARE = 0.5;

function bundlesOf(pipes: RoutedPipe[]): RoutedPipe[][] {
  const bundles = new Map<string, RoutedPipe[]>();
  for (const routed of pipes) {
    const { bundle } = routed.pipe;
    if (bundle !== '' && !bundles.get(bundle)?.push(routed)) bundles.set(bundle, [routed]);
  }
  return [...bundles.values()];
}

/** Lays mains, then their branches, then cables. The mains among `kept`, which are of the same fill, get branches too. */
export function* layNetworks(
  context: FillContext,
  kept: RoutedPipe[],
  onProgress: (fraction: number) => void,
): Steps<void> {
  const mains = kept.filter(({ pipe }) => pipe.bundle !== '' && !isFlexible(pipe));
  for (const { pipe, route } of mains)
    context.floors.serve(route.centreline.points, servedRadius(context), pipe.supports === 'wall' ? 'wall' : 'ceiling');
  mains.push(...(yield* layMains(context, (fraction) => onProgress(MAINS_SHARE * fraction))));
  const bundles = bundlesOf(mains);
  for (const [i, bundle] of bundles.entries()) {
    yield* layBranches(context, bundle);
    onProgress(MAINS_SHARE + ((1 - MAINS_SHARE) * (i + 1)) / bundles.length);
  }
  yield* hangCables(context);
}
