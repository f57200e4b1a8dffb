import type { Havok } from '../collision/havok.js';
import { Random } from '../generate/random.js';
import type { Kits } from '../kit/kit.js';
import { generatedModel } from '../level/generated-model.js';
import type { LevelMesh } from '../level/level.js';
import { meshBounds } from '../level/mesh-bounds.js';
import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';
import type { RoutedPipe } from '../plant/built-pipe.js';
import { Plant } from '../plant/plant.js';
import { mainsOf } from '../project/branches.js';
import { resolveFillOptions, type FillOptions, type FillRecord, type FillSettings } from '../project/fill-settings.js';
import { checksumOf, findFill, newFillName, replaceablePipes, type FillResult } from '../project/fills.js';
import { InputError } from '../project/input-error.js';
import type { PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { withinBudget } from './budget.js';
import { Fitter, type Laid } from './fitter.js';
import { isOfRoom } from './generated/room-pipes.js';
import { followsPlan, servicesOf } from './generated/services.js';
import { hangCables } from './imported/cables.js';
import { layNetworks } from './imported/networks.js';
import type { FillContext } from './imported/context.js';
import { Surfaces } from './imported/surfaces.js';
import { survey } from './imported/survey.js';
import { MOODS } from './moods.js';

export interface FillJob {
  project: Project;
  /** The project's levels, placed. */
  meshes: readonly LevelMesh[];
  /** The project's kits, loaded. */
  kits?: Kits;
  options?: FillOptions;
  /** The name of one of the project's fills, to make again. Its own settings count where `options` has none. */
  redo?: string;
  /** With `redo`: only the pipes of this room of a generated level are made again. */
  room?: { level: number; number: number };
}

const STREAM = { planned: 1, networks: 2, budget: 3 };

const boundsOf = (meshes: readonly LevelMesh[]): Bounds =>
  meshes.reduce((bounds, mesh) => include(bounds, meshBounds(mesh)), emptyBounds());

const overlapOf = (a: Bounds, b: Bounds): Bounds => ({
  min: a.min.map((value, axis) => Math.max(value, b.min[axis])) as Vec3,
  max: a.max.map((value, axis) => Math.min(value, b.max[axis])) as Vec3,
});

/** Surveys some of the levels. Returns nothing if none of them is in the box. */
function* contextOf(
  fitter: Fitter,
  meshes: readonly LevelMesh[],
  levels: number[],
  { seed, density, box, mood }: FillSettings,
): Steps<FillContext | undefined> {
  const isChosen = ({ level, type, tag }: LevelMesh): boolean =>
    levels.includes(level) && type === 'static' && tag !== 'PipeIgnore';
  const bounds = boundsOf(meshes.filter(isChosen));
  if (!intersects(bounds, box ?? bounds)) return undefined;
  const surfaces = new Surfaces(fitter.level);
  const floors = yield* survey(
    surfaces,
    { region: overlapOf(bounds, box ?? bounds), whole: boundsOf(meshes) },
    isChosen,
  );
  return { fitter, surfaces, floors, mood: MOODS[mood], density, random: new Random(seed, STREAM.networks) };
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

function chosenLevels({ levels }: Project, level: number | undefined): number[] {
  const chosen = [...levels.keys()].filter((index) => (level ?? index) === index);
  if (chosen.length > 0) return chosen;
  throw new InputError(
    levels.length === 0 ? 'The project has no level to fill.' : `The project has no levels[${level}] to fill.`,
  );
}

/** Lays pipes in the chosen levels. Returns whether any of them has rooms. */
function* layPipes(
  fitter: Fitter,
  { project: { levels }, meshes, room }: FillJob,
  chosen: number[],
  settings: FillSettings,
  kept: RoutedPipe[],
  onProgress: (fraction: number) => void,
): Steps<boolean> {
  const planned = chosen.filter((index) => followsPlan(levels[index]));
  const jobs = planned.flatMap((index) => {
    const random = new Random(settings.seed, STREAM.planned, index);
    const { plan } = generatedModel(levels[index].generate!);
    return servicesOf(fitter, levels[index], plan, settings, random, { kept, room: room?.number });
  });
  const plannedShare = planned.length / chosen.length;
  for (const [i, job] of jobs.entries()) {
    job();
    onProgress((plannedShare * (i + 1)) / jobs.length);
    yield;
  }
  const unplanned = chosen.filter((index) => !planned.includes(index));
  const context = unplanned.length > 0 && (yield* contextOf(fitter, meshes, unplanned, settings));
  if (context)
    yield* layNetworks(context, kept, (fraction) => onProgress(plannedShare + (1 - plannedShare) * fraction));
  // A generated level keeps its cables in its trays, unless the mood slings them about.
  const isSlung = planned.length > 0 && !room && MOODS[settings.mood].cables.across > 0;
  const generated = isSlung && (yield* contextOf(fitter, meshes, planned, settings));
  if (generated) yield* hangCables(generated);
  return planned.length > 0 || (!!context && context.floors.places.length > 0);
}

/** Leaves out the pipes that the user deleted from an earlier round, and all that depend on them. */
function withoutDeleted(all: Laid[], project: Project, earlier: FillRecord['pipes']): Laid[] {
  const present = new Set(project.pipes.map(({ name }) => name));
  const deleted = new Set(Object.entries(earlier).flatMap(([name, checksum]) => (present.has(name) ? [] : checksum)));
  const gone = new Set<string>();
  return all.filter(({ specs }) => {
    const stays =
      !mainsOf(specs[0]).some((name) => gone.has(name)) && !specs.every((spec) => deleted.has(checksumOf(spec)));
    if (!stays) for (const { name } of specs) gone.add(name);
    return stays;
  });
}

/** Fills a project's levels, or makes one of its fills again. `withFill` applies the result. Throws if there is no room. */
export function* makeFill(
  havok: Havok,
  job: FillJob,
  onProgress: (fraction: number) => void = () => {},
): Steps<FillResult> {
  const { project, meshes, kits = new Map(), options = {}, redo, room } = job;
  const old = redo === undefined ? { pipes: {} } : findFill(project, redo);
  if (!old) throw new InputError(`The project has no fill named "${redo}".`);
  const { pipes: earlier, ...remembered }: FillRecord = old;
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings = resolveFillOptions({ ...remembered, ...Object.fromEntries(given) });
  if (settings.kit && !kits.has(settings.kit))
    throw new InputError(`The project has no kit named "${settings.kit}" loaded.`);
  const chosen = chosenLevels(project, room?.level ?? settings.level);

  const removed = replaceablePipes(project, old, room && isOfRoom(project.levels[room.level], room.number));
  const rest = { ...project, pipes: project.pipes.filter(({ name }) => !removed.has(name)) };
  const kept = rest.pipes.flatMap(({ name }) => (Object.hasOwn(earlier, name) ? name : []));
  const plant = new Plant(havok);
  const fitter = new Fitter(plant, { ...settings, mood: MOODS[settings.mood] });
  try {
    plant.setLevel(meshes);
    plant.setKits(kits);
    yield* fitter.begin(rest);
    const keptRoutes = fitter.earlier.filter(({ pipe }) => Object.hasOwn(earlier, pipe.name));
    const hasRooms = yield* layPipes(fitter, job, chosen, settings, keptRoutes, onProgress);
    if (fitter.laid.length + kept.length === 0)
      throw new InputError(whyNoPipes(hasRooms, rest.pipes.length > 0, !!settings.box));
    const { maxTriangles, seed } = settings;
    const made =
      maxTriangles > 0
        ? yield* withinBudget(plant, rest, { laid: fitter.laid, kept }, maxTriangles, new Random(seed, STREAM.budget))
        : fitter.laid;
    const checksums = made.flatMap(({ specs }) => specs.map((spec) => [spec.name, checksumOf(spec)]));
    const staying = Object.entries(earlier).filter(([name]) => (room ? !removed.has(name) : kept.includes(name)));
    const { kit, ...others } = settings;
    return {
      name: redo ?? newFillName(project),
      record: {
        ...others,
        ...(kit && { kit }),
        pipes: Object.fromEntries([...staying, ...checksums]) as FillRecord['pipes'],
      },
      added: (redo === undefined ? made : withoutDeleted(made, project, earlier)).flatMap(({ specs }) => specs),
      removed: [...removed],
      kept,
    };
  } finally {
    plant.dispose();
  }
}

/** The pipes that fill a project's levels, to be added after its own. Throws if there is room for none. */
export function* fillPipes(
  havok: Havok,
  job: Omit<FillJob, 'redo' | 'room'>,
  onProgress?: (fraction: number) => void,
): Steps<PipeSpec[]> {
  return (yield* makeFill(havok, job, onProgress)).added;
}
