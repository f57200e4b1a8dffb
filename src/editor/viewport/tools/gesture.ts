import { batch } from '@preact/signals';
import { dequal } from 'dequal';
import { produce } from 'immer';
import type { Project } from '../../../project/project.js';
import type { EditorState, Selected } from '../../state.js';
import type { Drag, Pointer } from './tool.js';

/** How a drag changes the project that it began with. It may return what is then selected. */
export type Change<Value> = (draft: Project, value: Value) => Selected | void;

/** One undo step that follows the mouse. Each change starts again from the first project, so no error builds up. */
export class Gesture<Value> {
  private readonly before;
  private latest;
  private lastValue?: string;
  private isOver = false;

  constructor(
    private readonly state: EditorState,
    private readonly label: string,
    private readonly change: Change<Value>,
  ) {
    state.history.beginGesture(label);
    this.before = this.latest = state.project.value;
  }

  /** With no value, the project is as it was. */
  set(value: Value | undefined): void {
    const { history, project, selection } = this.state;
    const text = JSON.stringify(value);
    // If something else has changed the project, such as an undo, the drag must not put the old one back.
    if (text === this.lastValue || project.value !== this.latest) return;
    this.lastValue = text;
    batch(() => {
      const { pipes, levels } = produce(this.before, (draft) => {
        const selected = value !== undefined && this.change(draft, value);
        if (selected) selection.value = [selected];
      });
      history.edit(this.label, (draft) => Object.assign(draft, { pipes, levels }));
      this.latest = project.value;
    });
  }

  end(): void {
    this.isOver = true;
    if (this.lastValue === undefined) this.cancel();
    else this.state.history.endGesture();
  }

  cancel(): void {
    this.isOver = true;
    this.state.history.cancelGesture();
  }

  /** A drag that sets whatever `valueAt` gives. */
  follow(valueAt: (pointer: Pointer) => Value | undefined): Drag {
    return { move: (pointer) => this.set(valueAt(pointer)), end: () => this.end(), cancel: () => this.cancel() };
  }

  /** A drag that sets the answers of a worker. While one is awaited, only the newest question waits behind it. */
  followAnswers<Question>(
    questionAt: (pointer: Pointer) => Question,
    ask: (question: Question) => Promise<Value | undefined>,
  ): Drag {
    let [newest, asked]: (Question | undefined)[] = [];
    const askUntilCurrent = async (): Promise<void> => {
      while (!dequal(newest, asked)) {
        const value = await ask((asked = newest)!);
        if (!this.isOver) this.set(value);
      }
    };
    const drag: Drag = {
      move(pointer) {
        newest = questionAt(pointer);
        drag.pending ??= askUntilCurrent().finally(() => (drag.pending = undefined));
      },
      end: () => this.end(),
      cancel: () => this.cancel(),
    };
    return drag;
  }
}

/** Keeps the last value while the mouse is over nothing. */
export function keepLastValue<Value>(
  valueAt: (pointer: Pointer) => Value | undefined,
): (pointer: Pointer) => Value | undefined {
  let last: Value | undefined;
  return (pointer) => (last = valueAt(pointer) ?? last);
}
