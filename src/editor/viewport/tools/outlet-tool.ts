import { batch } from '@preact/signals';
import { distance } from '../../../math/vec3.js';
import type { PipeSpec } from '../../../project/pipe.js';
import { selectedSpecs } from '../../actions/route-actions.js';
import { selectPipes } from '../../actions/selection.js';
import { hangs } from '../../run-kinds.js';
import { worldPointOf } from '../picking/handles.js';
import type { SurfacePoint } from '../picking/picker.js';
import { clearanceRadiusOf } from './corner-clearance.js';
import { COLORS, runMark, surfacePointMark } from './marks.js';
import { addPipeBetween, mainAt, preview, previewFailure, surfaceAt, previewCopyOf } from './new-pipe.js';
import { dragAsClicks } from './tool.js';
import type { CanvasTool, Drag, Pointer, ToolContext } from './tool.js';

/** Metres. A click nearer than this to the last outlet is taken for a double click. */
const SAME_OUTLET = 0.05;

/** Each click on a surface runs a branch there from the selected pipe. The router picks the tees. */
export class OutletTool implements CanvasTool {
  constructor(private readonly context: ToolContext) {}

  hint(): string {
    return this.main
      ? (previewFailure(this.context) ?? `Click each place that ${this.main.name} should feed. Esc when you are done.`)
      : 'Click the pipe that will feed the outlets.';
  }

  hover(pointer: Pointer): void {
    const { picker, marks } = this.context;
    const offered = this.main ? undefined : mainAt(this.context, pointer);
    const target = this.surfacePointAt(pointer);
    marks.value = [
      ...(offered ? runMark(offered.built.route.centreline, COLORS.hovered) : []),
      ...(target ? surfacePointMark(target, COLORS.end, picker.lens.value) : []),
    ];
    preview(this.context, this.branchTo(target));
  }

  click(pointer: Pointer): void {
    const { selection, history } = this.context.state;
    if (!this.main) {
      const hit = mainAt(this.context, pointer);
      return void (selection.value = selectPipes(hit ? [hit.pipe.name] : []));
    }
    const branch = this.branchTo(this.surfacePointAt(pointer));
    batch(() => {
      this.cancel();
      history.edit('Add outlet', (draft) => draft.pipes.push(...branch));
    });
  }

  drag(): Drag {
    return dragAsClicks(this);
  }

  cancel(): boolean {
    preview(this.context, []);
    return false;
  }

  private get main(): PipeSpec | undefined {
    const selected = selectedSpecs(this.context.state);
    return selected.length === 1 && !hangs(selected[0], this.context.state.project.value) ? selected[0] : undefined;
  }

  private surfacePointAt(pointer: Pointer): SurfacePoint | undefined {
    return (
      this.main && surfaceAt(this.context, pointer, clearanceRadiusOf(this.main, this.context.state.project.value))
    );
  }

  /** One pipe, or none. */
  private branchTo(target: SurfacePoint | undefined): PipeSpec[] {
    const [{ main }, project] = [this, this.context.state.project.value];
    const last = main && worldPointOf(project.pipes.at(-1)!, 'end');
    if (!main || !target || (last && distance(last, target.point) < SAME_OUTLET)) return [];
    const targets = { start: { point: target.point, main: { pipe: main } }, end: target };
    return [addPipeBetween(previewCopyOf(project), targets, { pinTees: false })];
  }
}
