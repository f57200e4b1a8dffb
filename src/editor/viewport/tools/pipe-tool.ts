import { batch, signal } from '@preact/signals';
import { distance } from '../../../math/vec3.js';
import type { PipeSpec } from '../../../project/pipe.js';
import { findPipe } from '../../actions/pipe-edits.js';
import { selectPipes } from '../../actions/selection.js';
import { hangs } from '../../run-kinds.js';
import { addBundleBetween, holdsBundle } from './bundle-ends.js';
import { cableEndAt } from './cable-ends.js';
import { clearanceRadiusOf } from './corner-clearance.js';
import { COLORS, runMark, surfacePointMark } from './marks.js';
import {
  addPipeBetween,
  preview,
  previewFailure,
  surfaceAt,
  endTargetAt,
  previewCopyOf,
  type EndTarget,
} from './new-pipe.js';
import { dragAsClicks, finishPlacing } from './tool.js';
import type { CanvasTool, Drag, Pointer, ToolContext } from './tool.js';

/** Metres. A second click nearer than this to the first is taken for a double click. */
const MIN_PIPE_LENGTH = 0.05;

const FIRST_HINTS = {
  pipe: 'Click a floor, wall or ceiling where the pipe starts, or another pipe to branch from it.',
  bundle: 'Click a floor, wall or ceiling where the bundle starts.',
  cable: 'Click a floor, wall, ceiling or pipe where the cable starts.',
};

type Kind = keyof typeof FIRST_HINTS;

/** Two clicks make a pipe, a bundle or a cable. Between them it is routed as a preview, and stays out of the project. */
export class PipeTool implements CanvasTool {
  private readonly first = signal<EndTarget | undefined>(undefined);

  constructor(
    private readonly context: ToolContext,
    private readonly tool: Kind,
  ) {}

  hint(): string {
    return this.start
      ? (previewFailure(this.context) ??
          `Click where the ${this.kind} ends. Shift+click to go on to another; Esc to give up.`)
      : FIRST_HINTS[this.kind];
  }

  hover(pointer: Pointer): void {
    const { picker, marks } = this.context;
    const [start, target] = [this.start, this.endTargetAt(pointer)];
    marks.value = [
      ...(target?.main?.built ? runMark(target.main.built.route.centreline, COLORS.hovered) : []),
      ...(start ? surfacePointMark(start, COLORS.start, picker.lens.value) : []),
      ...(target ? surfacePointMark(target, start ? COLORS.end : COLORS.start, picker.lens.value) : []),
    ];
    preview(this.context, this.pipesTo(target));
  }

  click(pointer: Pointer): void {
    const target = this.endTargetAt(pointer);
    const { state, picker } = this.context;
    const [count, preset] = [state.bundleSize.value, this.preset];
    if (this.kind === 'bundle' && target && !holdsBundle(state.project.value, picker, target, count, preset))
      return state.notify(`That surface is too small for the ends of ${count} pipes.`);
    const pipes = this.pipesTo(target);
    this.first.value = this.start ?? target;
    if (pipes.length === 0) return this.hover(pointer);
    batch(() => {
      this.cancel();
      this.context.state.history.edit(`Add ${this.kind}`, (draft) => draft.pipes.push(...pipes));
      finishPlacing(this.context, selectPipes(pipes.map(({ name }) => name)), pointer);
    });
  }

  drag(from: Pointer): Drag {
    return dragAsClicks(this, this.start ? undefined : from);
  }

  cancel(): boolean {
    const wasBegun = this.start !== undefined;
    this.first.value = undefined;
    preview(this.context, []);
    return wasBegun;
  }

  /** The pipe tool hangs a cable when the next pipe's preset is one that hangs. */
  private get kind(): Kind {
    return this.tool === 'pipe' && hangs({ preset: this.preset }, this.context.state.project.value)
      ? 'cable'
      : this.tool;
  }

  private get preset(): string | undefined {
    const { project, newPipePreset, newCablePreset } = this.context.state;
    const preset = this.tool === 'cable' ? newCablePreset.value : newPipePreset.value;
    return this.tool === 'bundle' && hangs({ preset }, project.value) ? undefined : preset;
  }

  /** The first click is forgotten if its main has since been renamed or removed. */
  private get start(): EndTarget | undefined {
    const target = this.first.value;
    return target?.main && !findPipe(this.context.state.project.value, target.main.pipe.name) ? undefined : target;
  }

  private endTargetAt(pointer: Pointer): EndTarget | undefined {
    const { project, bundleSize } = this.context.state;
    const room = clearanceRadiusOf(this.start?.main?.pipe ?? { preset: this.preset }, project.value);
    if (this.kind === 'cable') return cableEndAt(this.context, pointer, room);
    return this.kind === 'pipe'
      ? endTargetAt(this.context, pointer, room)
      : surfaceAt(this.context, pointer, room * bundleSize.value);
  }

  private pipesTo(end: EndTarget | undefined): PipeSpec[] {
    const { project, pinTees, bundleSize } = this.context.state;
    const { start } = this;
    if (!start || !end || distance(start.point, end.point) < MIN_PIPE_LENGTH) return [];
    const [trial, preset] = [previewCopyOf(project.value), this.preset];
    if (this.kind === 'bundle')
      return addBundleBetween(trial, this.context.picker, { start, end }, bundleSize.value, preset);
    const isBypass = start.main !== undefined && start.main.pipe.name === end.main?.pipe.name;
    return [addPipeBetween(trial, { start, end }, { preset, pinTees: pinTees.value || isBypass })];
  }
}
