import { denoise } from '../../actions/format.js';
import type { Edit } from './edit.js';

export interface NumberRange {
  min: number;
  max: number;
  step: number;
  unit?: string;
  whole?: boolean;
  /** What the first step up from 0 gives. */
  first?: number;
}

const PIXELS_A_STEP = 6;
const SHORTEST_DRAG = 3;

export function fitTo({ min, max, whole }: NumberRange, value: number): number {
  return Math.min(max, Math.max(min, whole ? Math.round(value) : denoise(value)));
}

/** A number after some steps. One that was off begins at its usual value. */
export const stepped = (range: NumberRange, old: number, by: number): number =>
  fitTo(range, old === 0 && by > 0 && range.first ? range.first : old + by);

/** Shift is ten times finer, Ctrl ten times coarser. */
export function stepFor({ step, whole }: NumberRange, keys: KeyboardEvent | PointerEvent): number {
  if (keys.shiftKey) return whole ? Math.ceil(step / 10) : step / 10;
  return keys.ctrlKey || keys.metaKey ? step * 10 : step;
}

/** Lets a sideways drag change a number, as one undo step. Escape cancels the drag. */
export function scrub(press: PointerEvent, range: NumberRange, edit: Edit<number>, onClick?: () => void): void {
  if (press.button !== 0) return;
  press.preventDefault();
  (press.currentTarget as Element).setPointerCapture(press.pointerId);
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let [dragging, counted] = [false, press.clientX];

  const move = (event: PointerEvent): void => {
    if (!dragging && Math.abs(event.clientX - press.clientX) < SHORTEST_DRAG) return;
    if (!dragging) edit.begin?.();
    dragging = true;
    const steps = Math.trunc((event.clientX - counted) / PIXELS_A_STEP);
    counted += steps * PIXELS_A_STEP;
    if (steps !== 0) edit.change((old) => stepped(range, old, steps * stepFor(range, event)));
  };
  const finish = (keep: boolean): void => {
    listening.abort();
    if (dragging) edit[keep ? 'end' : 'cancel']?.();
    else if (keep) onClick?.();
  };
  const cancelOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    finish(false);
  };
  addEventListener('pointermove', move, options);
  addEventListener('pointerup', () => finish(true), options);
  addEventListener('pointercancel', () => finish(false), options);
  addEventListener('keydown', cancelOnEscape, options);
}
