import { computed, signal } from '@preact/signals';
import { byEquipmentKind } from '../../../project/equipment-edits.js';
import type { Stroke } from '../../../view/strokes.js';
import { addBox, addKeepOut } from '../../actions/level-edits.js';
import type { EditorState, Tool } from '../../state.js';
import { pixelsBetween } from '../camera/lens.js';
import type { Picker } from '../picking/picker.js';
import { BoxTool } from './box-tool.js';
import { OnPipeTool } from './on-pipe-tool.js';
import { OutletTool } from './outlet-tool.js';
import { PipeTool } from './pipe-tool.js';
import { SelectTool } from './select-tool.js';
import type { CanvasTool, Drag, Pointer, ToolContext } from './tool.js';

/** Pixels that a press may move and still be a click. */
const CLICK_TOLERANCE = 5;
/** Metres. A keep-out box must reach above the headroom at which new pipes run. */
const USUAL_HEIGHT = { box: 1, keepOut: 3 };

/** Turns left-button events into hovers, clicks and drags, and passes them to the current tool. */
export class Toolbox {
  private readonly toolMarks = signal<Stroke[]>([]);
  private lastMarks: Stroke[] = [];
  /** The marks keep their identity while their content is the same, so that idle mouse moves draw no frame. */
  readonly marks = computed(() => {
    if (JSON.stringify(this.toolMarks.value) !== JSON.stringify(this.lastMarks)) this.lastMarks = this.toolMarks.value;
    return this.lastMarks;
  });
  readonly hint = computed(() => this.tool.hint());
  readonly isDragging = signal(false);
  private readonly tools: Record<Tool, CanvasTool>;
  private press?: { at: Pointer; drag?: Drag; releasedAt?: Pointer };

  constructor(
    private readonly state: EditorState,
    picker: Picker,
    router: ToolContext['router'],
  ) {
    const context = { state, picker, router, marks: this.toolMarks };
    const select = new SelectTool(context);
    this.tools = {
      move: select,
      rotate: select,
      pipe: new PipeTool(context, 'pipe'),
      bundle: new PipeTool(context, 'bundle'),
      cable: new PipeTool(context, 'cable'),
      outlets: new OutletTool(context),
      box: new BoxTool(context, 'Add box', addBox, USUAL_HEIGHT.box),
      keepOut: new BoxTool(context, 'Add keep-out box', addKeepOut, USUAL_HEIGHT.keepOut),
      via: new OnPipeTool(context, 'via'),
      ...byEquipmentKind((kind) => new OnPipeTool(context, kind)),
    };
    state.tool.subscribe(() => this.cancel());
  }

  /** Set while a drag waits for an answer about its last move. */
  get pending(): Promise<void> | undefined {
    return this.press?.drag?.pending;
  }

  down(pointer: Pointer): void {
    if (this.press?.releasedAt) this.finish(this.press.releasedAt);
    this.press = { at: pointer };
  }

  move(pointer: Pointer): void {
    const { press } = this;
    if (!press) return this.tool.hover(pointer);
    if (press.releasedAt) return;
    if (!press.drag && pixelsBetween(press.at, pointer) <= CLICK_TOLERANCE) return;
    press.drag ??= this.tool.drag(press.at);
    this.isDragging.value = true;
    press.drag.move(pointer);
  }

  /** A drag that still waits for an answer ends when that comes, so that the last move is not lost. */
  up(pointer: Pointer): void {
    const { press, pending } = this;
    if (!press || !pending) return this.finish(pointer);
    press.releasedAt = pointer;
    void pending.finally(() => this.press === press && this.finish(pointer));
  }

  /** The mouse is no longer over the scene. */
  leave(): void {
    this.toolMarks.value = [];
  }

  /** Returns whether there was a drag or something half placed to abandon. */
  cancel(): boolean {
    const drag = this.release()?.drag;
    drag?.cancel?.();
    const abandoned = Object.values(this.tools).filter((tool) => tool.cancel?.());
    this.leave();
    return drag !== undefined || abandoned.length > 0;
  }

  private get tool(): CanvasTool {
    return this.tools[this.state.tool.value];
  }

  private finish(pointer: Pointer): void {
    const press = this.release();
    if (press?.drag) press.drag.end?.(pointer);
    else if (press) this.tool.click(press.at);
  }

  private release(): typeof this.press {
    const { press } = this;
    this.press = undefined;
    this.isDragging.value = false;
    if (press?.drag) this.leave();
    return press;
  }
}
