import { batch, signal } from '@preact/signals';
import { distance } from '../../../math/vec3.js';
import type { PipeSpec } from '../../../project/pipe.js';
import { addPipe, tidy } from '../../actions/pipe-edits.js';
import type { Spot } from '../picking/picker.js';
import { faceEnd } from './directions.js';
import { COLORS, spotMark } from './marks.js';
import { dragAsClicks, finishPlacing, snapStep } from './tool.js';
import type { CanvasTool, Drag, Pointer, ToolContext } from './tool.js';

/** Metres. A second click nearer than this to the first is taken for a double click. */
const SHORTEST_PIPE = 0.05;

/** A new pipe keeps to walls and ceilings, and out of people's way. */
const NEW_PIPE = { hugWeight: 0.5, headroom: 2.1 };

/** Two clicks make a pipe. Between them it is routed as a preview, and stays out of the project. */
export class PipeTool implements CanvasTool {
  private readonly start = signal<Spot | undefined>(undefined);

  constructor(private readonly context: ToolContext) {}

  hint(): string {
    return this.start.value
      ? 'Click where the pipe ends. Shift+click to go on to another; Esc to give up.'
      : 'Click a floor, wall or ceiling where the pipe starts.';
  }

  hover(pointer: Pointer): void {
    const { state, picker, marks } = this.context;
    const [start, spot] = [this.start.value, this.spotAt(pointer)];
    marks.value = [
      ...(start ? spotMark(start, COLORS.start, picker.lens.value) : []),
      ...(spot ? spotMark(spot, start ? COLORS.end : COLORS.start, picker.lens.value) : []),
    ];
    const preview = this.pipeTo(spot);
    if (JSON.stringify(preview) !== JSON.stringify(state.previewPipe.value)) state.previewPipe.value = preview;
  }

  click(pointer: Pointer): void {
    const spot = this.spotAt(pointer);
    const pipe = this.pipeTo(spot);
    this.start.value ??= spot;
    if (!pipe) return this.hover(pointer);
    batch(() => {
      this.cancel();
      this.context.state.history.edit('Add pipe', (draft) => addPipe(draft, pipe));
      finishPlacing(this.context, { kind: 'pipe', pipe: pipe.name }, pointer);
    });
  }

  drag(from: Pointer): Drag {
    return dragAsClicks(this, this.start.value ? undefined : from);
  }

  cancel(): boolean {
    const wasBegun = this.start.value !== undefined;
    this.start.value = this.context.state.previewPipe.value = undefined;
    return wasBegun;
  }

  private spotAt(pointer: Pointer): Spot | undefined {
    return this.context.picker.spotAt(pointer, snapStep(this.context.state, pointer));
  }

  /** It has the name that it will keep, so the worker need not route it again once it is added. */
  private pipeTo(end: Spot | undefined): PipeSpec | undefined {
    const { project, newPipePreset } = this.context.state;
    const start = this.start.value;
    if (!start || !end || distance(start.point, end.point) < SHORTEST_PIPE) return undefined;
    const trial = { ...project.value, pipes: [...project.value.pipes] };
    addPipe(trial, { preset: newPipePreset.value, start: tidy(start.point), end: tidy(end.point), ...NEW_PIPE });
    const pipe = trial.pipes.at(-1)!;
    faceEnd(pipe, 'start', start.normal);
    faceEnd(pipe, 'end', end.normal);
    return pipe;
  }
}
