import { add, tidy, type Vec3 } from '../../math/vec3.js';
import { toPipeSpace } from '../../plant/ends/end-place.js';
import type { PipeSpec } from '../../project/pipe.js';
import { spotsOf } from '../../project/equipment-edits.js';
import type { Project } from '../../project/project.js';
import { mainsOf } from '../../project/branches.js';
import { isFixed, pointRulesOf } from '../run-kinds.js';
import { inWords, uniqueName } from './names.js';

/** An end, or an index into the pipe's `via` or `path`. */
export type PointKey = 'start' | 'end' | number;

export const findPipe = (project: Project, name: string): PipeSpec | undefined =>
  project.pipes.find((pipe) => pipe.name === name);

export const pipeNames = (project: Project): Set<string> => new Set(project.pipes.map(({ name }) => name));

/** The names that a new pipe may not have. Taking the name of a missing main could make a cycle of branches. */
export const takenNames = (project: Project): Set<string> =>
  new Set(project.pipes.flatMap((pipe) => [pipe.name, ...mainsOf(pipe)]));

/** Adds a pipe under a free name, which it returns. */
export function addPipe(project: Project, pipe: Omit<PipeSpec, 'name'> & { name?: string }): string {
  const { name: wanted = `${inWords(pipe.preset ?? 'pipe')} 1`, ...rest } = pipe;
  const name = uniqueName(wanted, takenNames(project));
  const defined = Object.entries(rest).filter(([, value]) => value !== undefined);
  project.pipes.push({ name, ...Object.fromEntries(defined) });
  return name;
}

/** The list that a numbered point is in. */
export const pointListOf = (pipe: PipeSpec): Vec3[] => pipe[pointRulesOf(pipe).list] ?? [];

/** A point in the pipe's own space. */
export const pointOf = (pipe: PipeSpec, key: PointKey): Vec3 | undefined =>
  typeof key === 'number' ? pointListOf(pipe)[key] : pipe[key];

/** Puts a via, or a corner of a path, at `index` of its list. */
export function addVia(pipe: PipeSpec, index: number, world: Vec3): void {
  (pipe[pointRulesOf(pipe).list] ??= []).splice(index, 0, toPipeSpace(pipe, world));
}

export function clearVias(pipe: PipeSpec): void {
  delete pipe.via;
  delete pipe.shaped;
}

/** Removes vias, or corners of a path for as long as it stays a path. */
export function removePoints(pipe: PipeSpec, indices: readonly number[]): void {
  const kept = pointListOf(pipe).filter((_, index) => !indices.includes(index));
  const { list } = pointRulesOf(pipe);
  if (list === 'via' && kept.length === 0) clearVias(pipe);
  else if (list === 'via' || kept.length >= (pipe.closed ? 3 : 2)) pipe[list] = kept;
}

export function movePoint(pipe: PipeSpec, key: PointKey, world: Vec3): void {
  const point = toPipeSpace(pipe, world);
  if (typeof key === 'number') pointListOf(pipe)[key] = point;
  else pipe[key] = point;
}

/** Moves a whole pipe by world metres. Its own space moves, so its lock, bake and equipment come along. */
export function movePipe(pipe: PipeSpec, offset: Vec3): void {
  pipe.position = tidy(add(pipe.position ?? [0, 0, 0], offset));
}

/** As `movePipe`, but a pipe whose points are in world space keeps them there. */
export function shiftPipe(pipe: PipeSpec, offset: Vec3): void {
  if (pipe.position || pipe.rotation || pipe.shaped || isFixed(pipe)) return movePipe(pipe, offset);
  const shifted = (point: Vec3): Vec3 => tidy(add(point, offset));
  for (const end of ['start', 'end'] as const) if (pipe[end]) pipe[end] = shifted(pipe[end]);
  for (const list of ['via', 'path'] as const) if (pipe[list]) pipe[list] = pipe[list].map(shifted);
  for (const spot of spotsOf(pipe)) spot.at = shifted(spot.at);
}
