import { batch, signal, type ReadonlySignal } from '@preact/signals';
import { produce, type Draft } from 'immer';

interface Step<Document, Selection> {
  label: string;
  document: Document;
  selection: Selection;
  /** Swaps something outside the document back and forth as the step is undone and redone. */
  swap?: () => void;
  /** Whether the swap holds so little that it is never dropped. */
  isSmall?: boolean;
}

/** A swap can keep a whole level in memory, so only this many of the newest steps keep theirs. */
const MAX_SWAPS = 5;

/** An immutable document with undo. Steps share what they did not change, so each costs little. */
export class History<Document, Selection> {
  private readonly current;
  private readonly past = signal<Step<Document, Selection>[]>([]);
  private readonly future = signal<Step<Document, Selection>[]>([]);
  private readonly gesture = signal<Step<Document, Selection> | undefined>(undefined);
  readonly selection;
  /** Adds what follows from an edit to it. It runs while `edited` is the document. */
  completeEdit?: (edited: Document, before: Document, gestureStart?: Document) => Document;

  constructor(document: Document, selection: Selection) {
    this.current = signal(document);
    this.selection = signal(selection);
  }

  get document(): ReadonlySignal<Document> {
    return this.current;
  }

  get undoLabel(): string | undefined {
    return this.past.value.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.future.value.at(-1)?.label;
  }

  get inGesture(): boolean {
    return this.gesture.value !== undefined;
  }

  /** Changes the document, as one undo step unless a gesture is under way. */
  edit(label: string, recipe: (draft: Draft<Document>) => void): void {
    const before = this.snapshot(label);
    batch(() => {
      this.current.value = produce(before.document, (draft) => void recipe(draft));
      if (this.completeEdit && this.current.peek() !== before.document)
        this.amend(this.completeEdit(this.current.peek(), before.document, this.gesture.peek()?.document));
      if (!this.gesture.peek()) this.record(before);
    });
  }

  /** Replaces the document with one that follows from it. That is no step of its own. */
  amend(document: Document): void {
    this.current.value = document;
  }

  /** An edit that also changes something outside the document. `swap` runs now, and on each undo and redo. */
  editAndSwap(
    label: string,
    recipe: (draft: Draft<Document>) => void,
    swap: () => void,
    { isSmall = false } = {},
  ): void {
    this.endGesture();
    const before = { ...this.snapshot(label), swap, isSmall };
    batch(() => {
      this.current.value = produce(before.document, (draft) => void recipe(draft));
      swap();
      this.record(before);
    });
    const swapping = this.past.peek().filter((step) => step.swap && !step.isSmall);
    for (const step of swapping.slice(0, -MAX_SWAPS)) delete step.swap;
  }

  /** Starts afresh on another document, with nothing to undo. */
  reset(document: Document, selection: Selection): void {
    batch(() => {
      this.gesture.value = undefined;
      this.past.value = [];
      this.future.value = [];
      this.restore({ label: '', document, selection });
    });
  }

  /** Edits from now until the gesture ends make one undo step. */
  beginGesture(label: string): void {
    this.endGesture();
    this.gesture.value = this.snapshot(label);
  }

  endGesture(): void {
    this.closeGesture((start) => this.record(start));
  }

  cancelGesture(): void {
    this.closeGesture((start) => this.restore(start));
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  /** Undoes the last step and leaves no way to redo it. */
  retract(): void {
    this.undo();
    this.future.value = this.future.peek().slice(0, -1);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private closeGesture(settle: (start: Step<Document, Selection>) => void): void {
    const start = this.gesture.peek();
    if (!start) return;
    batch(() => {
      settle(start);
      this.gesture.value = undefined;
    });
  }

  private travel(from: typeof this.past, to: typeof this.past): void {
    this.endGesture();
    const step = from.peek().at(-1);
    if (!step) return;
    batch(() => {
      to.value = [...to.peek(), { ...step, ...this.snapshot(step.label) }];
      from.value = from.peek().slice(0, -1);
      this.restore(step);
      step.swap?.();
    });
  }

  private snapshot(label: string): Step<Document, Selection> {
    return { label, document: this.current.peek(), selection: this.selection.peek() };
  }

  private record(before: Step<Document, Selection>): void {
    if (before.document === this.current.peek() && !before.swap) return;
    batch(() => {
      this.past.value = [...this.past.peek(), before];
      this.future.value = [];
    });
  }

  private restore({ document, selection }: Step<Document, Selection>): void {
    batch(() => {
      this.current.value = document;
      this.selection.value = selection;
    });
  }
}
