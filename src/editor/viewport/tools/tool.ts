import type { Signal } from '@preact/signals';
import type { Stroke } from '../../../view/strokes.js';
import type { EditorState, Selected } from '../../state.js';
import type { WorkerClient } from '../../worker/worker-client.js';
import type { Pixel } from '../camera/lens.js';
import type { Picker } from '../picking/picker.js';

export interface Pointer extends Pixel {
  shift: boolean;
  /** Ctrl, or Cmd on a Mac. */
  ctrl: boolean;
}

/** What follows the mouse while a button is held. */
export interface Drag {
  move(pointer: Pointer): void;
  end?(pointer: Pointer): void;
  cancel?(): void;
  /** Set while it waits for an answer about the last move. */
  pending?: Promise<void>;
}

/** What the left button does. A tool sees pixels and the editor's state, and no engine or DOM. */
export interface CanvasTool {
  /** The status bar's sentence. It is recomputed when any signal that it reads changes. */
  hint(): string;
  hover(pointer: Pointer): void;
  click(pointer: Pointer): void;
  /** Called once a press has moved too far to be a click, with where it began. */
  drag(from: Pointer): Drag;
  /** Abandons what is half placed, and returns whether there was any. */
  cancel?(): boolean;
}

export interface ToolContext {
  state: EditorState;
  picker: Picker;
  router: Pick<WorkerClient, 'slide'>;
  /** What the tool draws over the scene. */
  marks: Signal<Stroke[]>;
}

/** Holding Ctrl inverts the snap setting. */
export const isSnapping = ({ snap }: EditorState, { ctrl }: Pick<Pointer, 'ctrl'>): boolean => snap.value.on !== ctrl;

/** Metres, or 0 for no snapping. */
export const snapStep = (state: EditorState, pointer: Pick<Pointer, 'ctrl'>): number =>
  isSnapping(state, pointer) ? state.snap.value.step : 0;

/** Selects what was just made and goes back to Move; with Shift, the tool stays for another. */
export function finishPlacing({ state, marks }: ToolContext, made: Selected[], { shift }: Pointer): void {
  marks.value = [];
  state.selection.value = made;
  if (!shift) state.tool.value = 'move';
}

/** For a tool that works by clicks: a drag counts as a click at each of its ends, or at its last alone. */
export function dragAsClicks(tool: CanvasTool, first?: Pointer): Drag {
  if (first) tool.click(first);
  return { move: (pointer) => tool.hover(pointer), end: (pointer) => tool.click(pointer) };
}

/** A drag that is chosen by the way in which the mouse first moves. */
export function dragByFirstMove(choose: (pointer: Pointer) => Drag): Drag {
  let drag: Drag | undefined;
  return {
    move: (pointer) => (drag ??= choose(pointer)).move(pointer),
    end: (pointer) => drag?.end?.(pointer),
    cancel: () => drag?.cancel?.(),
    get pending() {
      return drag?.pending;
    },
  };
}
