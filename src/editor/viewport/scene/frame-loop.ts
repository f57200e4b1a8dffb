import type { ReadonlySignal } from '@preact/signals';

/** Draws a frame only when asked. Work that follows signals is put off until then, so it is done once a frame at most. */
export class FrameLoop {
  /** How many have been drawn. */
  frames = 0;
  private readonly updates: { isDue: boolean; update: () => void }[] = [];
  private isRequested = false;
  private isDirty = false;

  /** `draw` calls `runUpdates` before it draws. */
  constructor(private readonly draw: (runUpdates: () => void) => void) {}

  /** Whether the canvas shows all that has changed. An animation may still be running. */
  get isCurrent(): boolean {
    return !this.isDirty;
  }

  /** Asks for a frame, as something has changed. */
  readonly invalidate = (): void => {
    this.isDirty = true;
    this.animate();
  };

  /** Asks for a frame, only because time has passed. */
  animate(): void {
    if (!this.isRequested) requestAnimationFrame(() => this.frame());
    this.isRequested = true;
  }

  /** Calls `update` before the first frame, and before the next one whenever any of the signals has changed. */
  watch(signals: ReadonlySignal<unknown>[], update: () => void): void {
    const entry = { isDue: true, update };
    this.updates.push(entry);
    for (const signal of signals) {
      signal.subscribe(() => {
        entry.isDue = true;
        this.invalidate();
      });
    }
  }

  private frame(): void {
    this.isRequested = this.isDirty = false;
    this.frames++;
    this.draw(() => {
      for (const entry of this.updates) {
        if (!entry.isDue) continue;
        entry.isDue = false;
        entry.update();
      }
    });
  }
}
