import { signal } from '@preact/signals';
import { kindOf } from '../../../project/run-kind.js';
import { isEndId } from '../../actions/equipment-edits.js';
import { isFixed, searches } from '../../run-kinds.js';
import type { Selected } from '../../state.js';
import { pixelsBetween, type Pixel } from '../camera/lens.js';
import { handleOfItem, isSameItem, type Handle } from '../picking/handles.js';
import { solidsOfItem, type ItemHit } from '../picking/item-bodies.js';
import type { PipeHit } from '../picking/picker.js';
import { boxSelect } from './box-select.js';
import { dragHandle } from './handle-drags.js';
import { movesAcross } from './item-drags.js';
import { COLORS, litHandleMark, runMark, solidsMark } from './marks.js';
import { dragSlack } from './slack-drag.js';
import { dragStraight } from './straight-drag.js';
import { dragByFirstMove, type CanvasTool, type Drag, type Pointer, type ToolContext } from './tool.js';

/** Pixels within which a click counts as repeating the one before. */
const SAME_CLICK = 4;

const HINTS = {
  move: 'Click to select. Right-drag with W, A, S and D flies, Alt+drag orbits, and the wheel zooms.',
  rotate:
    'Select an end, a pipe or a box, and drag a ring to turn it. Drag a valve or a label to turn it round its pipe.',
  end: 'Drag to slide this end over surfaces, or click it for arrows.',
  tee: 'Drag to slide this tee along its main.',
  via: 'Drag to move this point, or click it for arrows.',
  equipment: 'Click to change or delete this item, or drag it along the pipe.',
  turn: 'Drag across the pipe to turn this item round it.',
  fitting: 'Click to change what closes this end.',
  face: 'Drag to resize the box.',
  straight: 'Click to select the pipe, or drag this straight sideways and the route follows.',
  slack: 'Click to select the cable, or drag it down or up for more or less slack.',
};

const RUN_DRAGS = { straight: dragStraight, slack: dragSlack };

/** What a drag of a pipe's own body does. */
function runDragOf({ pipe, span, built }: PipeHit): keyof typeof RUN_DRAGS | undefined {
  if (isFixed(pipe) || (searches(pipe) && built.route.failure)) return undefined;
  return kindOf(built.pipe) === 'hanging' ? 'slack' : span.bend ? undefined : 'straight';
}

function hintFor(handle: Handle, isRotating: boolean): string {
  if ('face' in handle) return HINTS.face;
  if (handle.item.kind === 'equipment')
    return isEndId(handle.item.id) ? HINTS.fitting : isRotating ? HINTS.turn : HINTS.equipment;
  if (handle.isTee) return HINTS.tee;
  return typeof handle.item.point === 'number' ? HINTS.via : HINTS.end;
}

/** Move and Rotate: selects, and drags whatever is not a gizmo. */
export class SelectTool implements CanvasTool {
  private readonly hoverHint = signal<string | undefined>(undefined);
  private lastClick?: Pixel;

  constructor(private readonly context: ToolContext) {}

  hint(): string {
    return this.hoverHint.value ?? (this.context.state.tool.value === 'rotate' ? HINTS.rotate : HINTS.move);
  }

  hover(pointer: Pointer): void {
    const { handle, body, hits } = this.under(pointer);
    const hit = hits.at(0);
    const runDrag = hit && runDragOf(hit);
    this.hoverHint.value = handle
      ? hintFor(handle, this.context.state.tool.value === 'rotate')
      : runDrag && HINTS[runDrag];
    this.context.marks.value = handle
      ? body
        ? solidsMark(solidsOfItem(body.built, body.item), COLORS.hovered)
        : litHandleMark(handle)
      : hit
        ? runMark(hit.built.route.centreline, COLORS.hovered)
        : [];
  }

  click(pointer: Pointer): void {
    const { selection } = this.context.state;
    const [items, before] = [this.itemsAt(pointer), selection.value];
    const isRepeat = this.lastClick && pixelsBetween(this.lastClick, pointer) < SAME_CLICK && before.length === 1;
    this.lastClick = pointer;
    if (pointer.shift || pointer.ctrl) {
      if (items.length === 0) return;
      const others = before.filter((item) => !isSameItem(item, items[0]));
      selection.value = others.length < before.length ? others : [...before, items[0]];
    } else {
      // A repeated click steps to what lies behind.
      const next = isRepeat ? (items.findIndex((item) => isSameItem(item, before[0])) + 1) % items.length : 0;
      selection.value = items.length > 0 ? [items[next]] : [];
    }
  }

  drag(from: Pointer): Drag {
    const { handle, body, hits } = this.under(from);
    this.context.marks.value = [];
    const { context } = this;
    const runDrag = hits.length > 0 && !from.shift && runDragOf(hits[0]);
    const dragRest = (): Drag => (runDrag ? RUN_DRAGS[runDrag](context, hits[0], from) : boxSelect(context, from));
    if (!handle || (body && isEndId(body.item.id!) && isFixed(body.built.pipe))) return dragRest();
    const { tool, selection } = context.state;
    // A straight can still be dragged sideways where a clamp or a label covers it.
    const mayBeRun =
      body?.item.editable &&
      runDrag &&
      hits[0].built === body.built &&
      tool.value === 'move' &&
      !selection.value.some((item) => isSameItem(item, handle.item));
    return dragByFirstMove((to) =>
      mayBeRun && movesAcross(context.picker.lens.value, hits[0], from, to)
        ? dragRest()
        : dragHandle(context, handle, from),
    );
  }

  cancel(): boolean {
    this.hoverHint.value = undefined;
    return false;
  }

  /** A dot comes before an item's body, which stands for that item's handle. */
  private under(pixel: Pixel): { handle?: Handle; body?: ItemHit; hits: PipeHit[] } {
    const { picker } = this.context;
    const hits = picker.pipesAt(pixel);
    const dot = picker.handleAt(pixel, hits);
    const body = dot ? undefined : picker.itemAt(pixel, hits);
    return { hits, body, handle: body ? handleOfItem(body.built.pipe.name, body.item) : dot };
  }

  private itemsAt(pixel: Pixel): Selected[] {
    const { picker } = this.context;
    const { handle, hits } = this.under(pixel);
    if (handle && handle.item.kind !== 'equipment') return [handle.item];
    const behind = picker.meshesAt(pixel).flatMap((mesh) => picker.itemOfMesh(mesh) ?? []);
    return [
      ...(handle ? [handle.item] : []),
      ...hits.map(({ pipe }): Selected => ({ kind: 'pipe', pipe: pipe.name })),
      ...behind,
    ];
  }
}
