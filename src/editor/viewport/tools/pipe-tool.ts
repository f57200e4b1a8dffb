import { batch, signal } from '@preact/signals';
import { distance } from '../../../math/vec3.js';
import type { PipeSpec } from '../../../project/pipe.js';
import { findPipe } from '../../actions/pipe-edits.js';
import { selectPipes } from '../../actions/selection.js';
import { addBundleBetween, holdsBundle } from './bundle-ends.js';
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
};

/** Two clicks make a pipe or a bundle. Between them it is routed as a preview, and stays out of the project. */
export class PipeTool implements CanvasTool {
  private readonly first = signal<EndTarget | undefined>(undefined);

  constructor(
    private readonly context: ToolContext,
    private readonly kind: 'pipe' | 'bundle',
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
    const [count, preset] = [state.bundleSize.value, state.newPipePreset.value];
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

  /** The first click is forgotten if its main has since been renamed or removed. */
  private get start(): EndTarget | undefined {
    const target = this.first.value;
    return target?.main && !findPipe(this.context.state.project.value, target.main.pipe.name) ? undefined : target;
  }

  private endTargetAt(pointer: Pointer): EndTarget | undefined {
    const { project, newPipePreset, bundleSize } = this.context.state;
    const room = clearanceRadiusOf(this.start?.main?.pipe ?? { preset: newPipePreset.value }, project.value);
    return this.kind === 'pipe'
      ? endTargetAt(this.context, pointer, room)
      : surfaceAt(this.context, pointer, room * bundleSize.value);
  }

  private pipesTo(end: EndTarget | undefined): PipeSpec[] {
    const { project, newPipePreset, pinTees, bundleSize } = this.context.state;
    const { start } = this;
    if (!start || !end || distance(start.point, end.point) < MIN_PIPE_LENGTH) return [];
    const [trial, preset] = [previewCopyOf(project.value), newPipePreset.value];
    if (this.kind === 'bundle')
      return addBundleBetween(trial, this.context.picker, { start, end }, bundleSize.value, preset);
    const isBypass = start.main !== undefined && start.main.pipe.name === end.main?.pipe.name;
    return [addPipeBetween(trial, { start, end }, { preset, pinTees: pinTees.value || isBypass })];
  }
}
