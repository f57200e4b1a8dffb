import type { PipeSpec } from '../../../project/pipe.js';
import { PRESET_SETTINGS } from '../../../project/presets.js';
import type { Project } from '../../../project/project.js';
import { isFlexible } from '../../../project/styles.js';
import { ENDS, type End } from '../../actions/joints.js';
import { addPipe, movePoint } from '../../actions/pipe-edits.js';
import { hangs } from '../../run-kinds.js';
import type { Pixel } from '../camera/lens.js';
import type { PipeHit, SurfacePoint } from '../picking/picker.js';
import { socketAt } from '../picking/sockets.js';
import { faceEnd } from '../../../plant/ends/end-place.js';
import { clearOfCorners } from './corner-clearance.js';
import { snapAlongRun } from './run-edits.js';
import { snapStep, type Pointer, type ToolContext } from './tool.js';

/** Where a new pipe starts or ends: on a surface, or on a main. */
export interface EndTarget extends SurfacePoint {
  main?: Pick<PipeHit, 'pipe'> & Partial<PipeHit>;
}

/** A new pipe keeps to walls and ceilings, and out of people's way. */
const NEW_PIPE = { hugWeight: 0.5, headroom: 2.1 };

/** Pixels by which a click may miss a main. It is less than for selecting, since pipes run close by walls. */
const MAIN_REACH = 3;

export const mainAt = ({ picker }: ToolContext, pixel: Pixel): PipeHit | undefined =>
  picker.pipesAt(pixel, MAIN_REACH).find(({ built }) => !built.route.failure && !isFlexible(built.pipe));

/** The socket under the mouse, or else the place on a surface, moved out of any corner that is too tight for `room`. */
export function surfaceAt({ picker, state }: ToolContext, pointer: Pointer, room: number): SurfacePoint | undefined {
  const socket = socketAt(state, picker, pointer);
  if (socket) return socket;
  const target = picker.surfacePointAt(pointer, snapStep(state, pointer));
  return target && clearOfCorners(picker, target, room);
}

export function endTargetAt(context: ToolContext, pointer: Pointer, room: number): EndTarget | undefined {
  const main = mainAt(context, pointer);
  if (!main) return surfaceAt(context, pointer, room);
  return { main, point: snapAlongRun(main.pipe, main, snapStep(context.state, pointer)) };
}

/** A branch looks like its main, and keeps to the same heights. */
function lookOf(main: PipeSpec): Partial<PipeSpec> {
  const isShared = (key: string): boolean =>
    key in PRESET_SETTINGS || ['preset', 'rotation', ...Object.keys(NEW_PIPE)].includes(key);
  return Object.fromEntries(Object.entries(main).filter(([key]) => isShared(key)));
}

/** A copy to add preview pipes to. They get their final names there, so adding them later needs no new search. */
export const previewCopyOf = (project: Project): Project => ({ ...project, pipes: [...project.pipes] });

export function addPipeBetween(
  project: Project,
  targets: Record<End, EndTarget>,
  { pinTees = true, ...settings }: Partial<PipeSpec> & { pinTees?: boolean },
): PipeSpec {
  const main = (targets.start.main ?? targets.end.main)?.pipe;
  const look = main ? { ...settings, preset: undefined, name: 'Branch 1', ...lookOf(main) } : settings;
  addPipe(project, hangs(look, project) ? look : { ...NEW_PIPE, ...look });
  const pipe = project.pipes.at(-1)!;
  for (const end of ENDS) {
    const { point, normal, main: joined } = targets[end];
    if (joined) pipe[`${end}On`] = joined.pipe.name;
    if (!joined || pinTees) movePoint(pipe, end, point);
    faceEnd(pipe, end, normal);
  }
  return pipe;
}

/** Why the pipes that the next click would add have no route. */
export function previewFailure({ state }: ToolContext): string | undefined {
  const route = state.built.value.get(state.previewPipes.value.at(0)?.name ?? '')?.route;
  return route?.failure && `No route: ${route.message}`;
}

/** Routes and draws some pipes as a preview, without adding them to the project. */
export function preview({ state }: ToolContext, pipes: PipeSpec[]): void {
  if (JSON.stringify(pipes) !== JSON.stringify(state.previewPipes.value)) state.previewPipes.value = pipes;
}
