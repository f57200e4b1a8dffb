import { countVertices } from '../bake/bake.js';
import { checkVertices } from '../bake/limits.js';
import type { Havok } from '../collision/havok.js';
import { hash } from '../look/noise.js';
import { finish } from '../math/steps.js';
import type { LoadedProject } from '../node/load-project.js';
import { Plant } from '../plant/plant.js';
import { resolveBakeOptions, type BakeOptions } from '../project/bake-settings.js';
import type { PipeSpec } from '../project/pipe.js';
import { fixedPointsOf } from '../project/run-kind.js';

/** With fewer pipes, the exact count comes soon enough. */
const MANY_PIPES = 5000;
/** The least of several estimates counts, so that a few huge pipes cannot have a bake refused. */
const SAMPLES = { count: 3, pipes: 60 };
/** An estimate must pass the limit by this much. */
const MARGIN = 1.25;

function endsOf(pipe: PipeSpec): string[] {
  const points = fixedPointsOf(pipe) ?? [];
  return points.length > 0 ? [points[0].join(), points[points.length - 1].join()] : [];
}

/**
 * Refuses a bake of very many fixed pipes that is far past the limit on vertices, without dressing them all. It
 * dresses a few with no level, which gives them no supports, and so errs on the low side.
 */
export function refuseHugeBake(
  { project, kits }: Pick<LoadedProject, 'project' | 'kits'>,
  havok: Havok,
  given: Partial<BakeOptions>,
): void {
  if (project.pipes.length < MANY_PIPES) return;
  const options = resolveBakeOptions(given);
  const named = new Set(options.pipes);
  const chosen = project.pipes.filter((pipe) => fixedPointsOf(pipe) && (named.size === 0 || named.has(pipe.name)));
  if (chosen.length < MANY_PIPES) return;

  const samples = Array.from({ length: SAMPLES.count }, (_, sample) => [
    ...new Set(Array.from({ length: SAMPLES.pipes }, (_, i) => chosen[Math.floor(hash(i, sample, 0) * chosen.length)])),
  ]);
  // The pipes that they meet come too, as an end that joins another has no end fitting.
  const ends = new Set(samples.flat().flatMap(endsOf));
  const around = project.pipes.filter((pipe) => endsOf(pipe).some((end) => ends.has(end)));
  if (around.length > MANY_PIPES) return;
  const plant = new Plant(havok);
  plant.setKits(kits);
  const built = finish(plant.build({ ...project, pipes: around }));
  plant.dispose();

  // A triangle budget may take the detail down to any level.
  const coarsest = options.maxTriangles > 0 && { detail: 'low' as const, maxError: Infinity, maxTriangles: 0 };
  const estimates = samples.map((sample) => {
    const names = new Set(sample.map(({ name }) => name));
    const pipes = built.filter(({ pipe, route }) => names.has(pipe.name) && !route.failure);
    return (countVertices({ name: '', pipes, kits }, { ...options, ...coarsest }) * chosen.length) / sample.length;
  });
  const least = Math.min(...estimates) / MARGIN;
  checkVertices(Number(least.toPrecision(2)), options.format, 'over ');
}
