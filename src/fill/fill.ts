import type { Havok } from '../collision/havok.js';
import { Random } from '../generate/random.js';
import type { Kits } from '../kit/kit.js';
import { generatedModel } from '../level/generated-model.js';
import type { LevelMesh } from '../level/level.js';
import { meshBounds } from '../level/mesh-bounds.js';
import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';
import { Plant } from '../plant/plant.js';
import { resolveFillOptions, type FillOptions, type FillSettings } from '../project/fill-settings.js';
import { InputError } from '../project/input-error.js';
import type { PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { Fitter } from './fitter.js';
import { followsPlan, servicesOf } from './generated.js';
import { Groups } from './groups.js';
import { survey } from './survey.js';

export interface FillJob {
  project: Project;
  /** The project's levels, placed. */
  meshes: readonly LevelMesh[];
  /** The project's kits, loaded. */
  kits?: Kits;
  options?: FillOptions;
}

/** Square metres of floor to a group of pipes, at a density of 1. */
const AREA_PER_GROUP = 35;
const MAX_GROUPS = 1000;
/** How many floorPoints are tried for each group that is wanted, before the level counts as full. */
const TRIES_PER_GROUP = 40;
const STREAM = { planned: 1, survey: 2, groups: 3 };

const boundsOf = (meshes: readonly LevelMesh[]): Bounds =>
  meshes.reduce((bounds, mesh) => include(bounds, meshBounds(mesh)), emptyBounds());

const overlapOf = (a: Bounds, b: Bounds): Bounds => ({
  min: a.min.map((value, axis) => Math.max(value, b.min[axis])) as Vec3,
  max: a.max.map((value, axis) => Math.min(value, b.max[axis])) as Vec3,
});

/** Returns whether it found any indoor floor. */
function* fillUnplanned(
  fitter: Fitter,
  meshes: readonly LevelMesh[],
  isChosen: (mesh: LevelMesh) => boolean,
  settings: FillSettings,
  onProgress: (fraction: number) => void,
): Steps<boolean> {
  const { seed, density, box } = settings;
  const bounds = boundsOf(meshes.filter(isChosen));
  if (!intersects(bounds, box ?? bounds)) return false;
  const where = { region: overlapOf(bounds, box ?? bounds), whole: boundsOf(meshes) };
  const { floorPoints, area } = yield* survey(fitter.level, where, isChosen, new Random(seed, STREAM.survey));
  const wanted = Math.min(Math.max(1, Math.round((density * area) / AREA_PER_GROUP)), MAX_GROUPS);
  const random = new Random(seed, STREAM.groups);
  const groups = new Groups(fitter, settings, random);
  const tried = random.shuffled(floorPoints).slice(0, wanted * TRIES_PER_GROUP);
  let laid = 0;
  for (const [i, floorPoint] of tried.entries()) {
    if ((yield* groups.layAt(floorPoint)) && ++laid === wanted) break;
    onProgress(Math.max(laid / wanted, i / tried.length));
    yield;
  }
  return floorPoints.length > 0;
}

/** Only a level in which no room was found can be in the wrong units. */
function whyNoPipes(hasRooms: boolean, hasPipes: boolean, hasBox: boolean): string {
  if (!hasRooms && !hasBox)
    return 'There is no room for pipes, as no indoor space was found. If the level is not in metres with Y up, set its scale and up axis.';
  if (!hasBox && hasPipes)
    return 'There is no room for more pipes with this seed and density. Change those, or delete some pipes first.';
  if (!hasBox) return 'There is no room for pipes. They need free, flat walls or ceilings above head height.';
  const advice = hasRooms && hasPipes ? ' Enlarge it, or delete some pipes first.' : '';
  return `There is no room for pipes in the box. It must hold free walls or a hallway, from floor to ceiling.${advice}`;
}

/** The pipes that fill a project's levels, to be added after its own. Throws if there is room for none. */
export function* fillPipes(
  havok: Havok,
  { project, meshes, kits = new Map(), options = {} }: FillJob,
  onProgress: (fraction: number) => void = () => {},
): Steps<PipeSpec[]> {
  const settings = resolveFillOptions(options);
  if (settings.kit && !kits.has(settings.kit))
    throw new InputError(`The project has no kit named "${settings.kit}" loaded.`);
  const { levels } = project;
  const chosen = levels.flatMap((entry, index) => ((settings.level ?? index) === index ? [{ entry, index }] : []));
  if (chosen.length === 0) {
    throw new InputError(
      levels.length === 0
        ? 'The project has no level to fill.'
        : `The project has no levels[${settings.level}] to fill.`,
    );
  }
  const unplanned = new Set(chosen.filter(({ entry }) => !followsPlan(entry)).map(({ index }) => index));
  const plant = new Plant(havok);
  const fitter = new Fitter(plant, settings.kit);
  try {
    plant.setLevel(meshes);
    plant.setKits(kits);
    yield* fitter.begin(project, settings.box);
    const jobs = chosen.flatMap(({ entry, index }) => {
      if (unplanned.has(index)) return [];
      const random = new Random(settings.seed, STREAM.planned, index);
      return servicesOf(fitter, entry, generatedModel(entry.generate!).plan, settings, random);
    });
    const plannedShare = 1 - unplanned.size / chosen.length;
    for (const [i, job] of jobs.entries()) {
      yield* job;
      onProgress((plannedShare * (i + 1)) / jobs.length);
    }
    const isChosen = ({ level, type, tag }: LevelMesh): boolean =>
      unplanned.has(level) && type === 'static' && tag !== 'PipeIgnore';
    const foundFloor = yield* fillUnplanned(fitter, meshes, isChosen, settings, (fraction) =>
      onProgress(plannedShare + (1 - plannedShare) * fraction),
    );
    if (fitter.added.length > 0) return fitter.added;
    throw new InputError(whyNoPipes(foundFloor || plannedShare > 0, project.pipes.length > 0, !!settings.box));
  } finally {
    plant.dispose();
  }
}
