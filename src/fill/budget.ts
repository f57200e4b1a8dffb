import { planBake } from '../bake/plan.js';
import type { Random } from '../generate/random.js';
import type { Steps } from '../math/steps.js';
import { countTriangles } from '../mesh/budget.js';
import { AssetLibrary } from '../parts/asset-library.js';
import type { Plant } from '../plant/plant.js';
import { resolveBakeOptions } from '../project/bake-settings.js';
import { mainsOf } from '../project/branches.js';
import { InputError } from '../project/input-error.js';
import type { Project } from '../project/project.js';
import type { Laid } from './fitter.js';

/** The last main is given up when this share of the branches is left. */
const LAST_MAIN = 0.7;

/** When each is given up: the highest first, and never after a pipe that it depends on. */
function ranksOf(all: Laid[], random: Random): Map<Laid, number> {
  const [ranks, byName] = [new Map<Laid, number>(), new Map<string, number>()];
  const mains = all.filter(({ role }) => role === 'main').length;
  let mainsSoFar = 0;
  for (const laid of all) {
    const parents = [...mainsOf(laid.specs[0]), laid.after ?? ''].flatMap((name) => byName.get(name) ?? []);
    const least = Math.max(0, ...parents);
    const own = {
      main: () => (LAST_MAIN * mainsSoFar++) / mains,
      branch: () => random.between(least, 1),
      part: () => 0,
    };
    const rank = Math.max(least, own[laid.role]());
    ranks.set(laid, rank);
    for (const { name } of laid.specs) byName.set(name, rank);
  }
  return ranks;
}

/** The triangles that each pipe has in a bake with the default settings. */
function* trianglesOf(plant: Plant, project: Project, all: Laid[]): Steps<Map<string, number>> {
  const built = yield* plant.build({ ...project, pipes: [...project.pipes, ...all.flatMap(({ specs }) => specs)] });
  const assets = new AssetLibrary({ kits: plant.scheduler.kits });
  const options = resolveBakeOptions({ meshPerPipe: true });
  const { meshes } = yield* planBake(
    '',
    built.filter(({ route }) => !route.failure),
    options,
    assets,
  );
  return new Map(meshes.map(({ segments, lods }) => [segments[0].owner.pipe.name, countTriangles(lods[0].patches)]));
}

/**
 * Leaves out branches and the later mains, whole and evenly, until the rest bake to no more than `budget` triangles. The
 * pipes that were `kept` from an earlier round count toward it.
 */
export function* withinBudget(
  plant: Plant,
  project: Project,
  { laid, kept }: { laid: Laid[]; kept: string[] },
  budget: number,
  random: Random,
): Steps<Laid[]> {
  const ranks = ranksOf(laid, random);
  let rest = laid;
  // Supports and fittings shift once a neighbour has gone, so the rest are counted again.
  while (rest.length > 0) {
    const triangles = yield* trianglesOf(plant, project, rest);
    const count = (names: string[]): number => names.reduce((sum, name) => sum + (triangles.get(name) ?? 0), 0);
    let total = count(kept);
    const tooMany = rest
      .toSorted((a, b) => ranks.get(a)! - ranks.get(b)!)
      .find(({ specs }) => (total += count(specs.map(({ name }) => name))) > budget);
    if (!tooMany) break;
    rest = rest.filter((one) => ranks.get(one)! < ranks.get(tooMany)!);
    if (rest.length + kept.length === 0) {
      const [asked, least] = [budget, total].map((number) => number.toLocaleString('en'));
      throw new InputError(`${asked} triangles are too few for this fill, whose first main takes at least ${least}.`);
    }
  }
  return rest;
}
