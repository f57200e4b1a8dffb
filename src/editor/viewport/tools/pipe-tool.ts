import { batch, signal } from '@preact/signals';
import { distance } from '../../../math/vec3.js';
import type { PipeSpec } from '../../../project/pipe.js';
import { findPipe } from '../../actions/pipe-edits.js';
import { selectPipes } from '../../actions/selection.js';
import { addBundleBetween } from './bundle-ends.js';
import { roomFor } from './elbow-room.js';
import { COLORS, runMark, spotMark } from './marks.js';
import { addPipeBetween, preview, previewFailure, surfaceAt, tipAt, trialOf, type Tip } from './tips.js';
import { dragAsClicks, finishPlacing } from './tool.js';
import type { CanvasTool, Drag, Pointer, ToolContext } from './tool.js';

/** Metres. A second click nearer than this to the first is taken for a double click. */
const SHORTEST_PIPE = 0.05;

const FIRST_HINTS = {
  pipe: 'Click a floor, wall or ceiling where the pipe starts, or another pipe to branch from it.',
  bundle: 'Click a floor, wall or ceiling where the bundle starts.',
};

/** Two clicks make a pipe or a bundle. Between them it is routed as a preview, and stays out of the project. */
export class PipeTool implements CanvasTool {
  private readonly first = signal<Tip | undefined>(undefined);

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
    const [start, tip] = [this.start, this.tipAt(pointer)];
    marks.value = [
      ...(tip?.main?.built ? runMark(tip.main.built.route.centreline, COLORS.hovered) : []),
      ...(start ? spotMark(start, COLORS.start, picker.lens.value) : []),
      ...(tip ? spotMark(tip, start ? COLORS.end : COLORS.start, picker.lens.value) : []),
    ];
    preview(this.context, this.pipesTo(tip));
  }

  click(pointer: Pointer): void {
    const tip = this.tipAt(pointer);
    const pipes = this.pipesTo(tip);
    this.first.value = this.start ?? tip;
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
  private get start(): Tip | undefined {
    const tip = this.first.value;
    return tip?.main && !findPipe(this.context.state.project.value, tip.main.pipe.name) ? undefined : tip;
  }

  private tipAt(pointer: Pointer): Tip | undefined {
    const { project, newPipePreset, bundleSize } = this.context.state;
    const room = roomFor(this.start?.main?.pipe ?? { preset: newPipePreset.value }, project.value);
    return this.kind === 'pipe'
      ? tipAt(this.context, pointer, room)
      : surfaceAt(this.context, pointer, room * bundleSize.value);
  }

  private pipesTo(end: Tip | undefined): PipeSpec[] {
    const { project, newPipePreset, pinTees, bundleSize } = this.context.state;
    const { start } = this;
    if (!start || !end || distance(start.point, end.point) < SHORTEST_PIPE) return [];
    const [trial, preset] = [trialOf(project.value), newPipePreset.value];
    if (this.kind === 'bundle')
      return addBundleBetween(trial, this.context.picker, { start, end }, bundleSize.value, preset);
    const isBypass = start.main !== undefined && start.main.pipe.name === end.main?.pipe.name;
    return [addPipeBetween(trial, { start, end }, { preset, pinTees: pinTees.value || isBypass })];
  }
}
