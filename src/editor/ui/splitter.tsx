import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';

export const PANEL_WIDTH = { min: 200, max: 560 };
const KEY_STEP = 16;

interface SplitterProps {
  label: string;
  width: Signal<number>;
  /** 1 if the panel lies to its left, -1 if to its right. */
  side: 1 | -1;
}

/** The edge of a side panel, which drags or takes the arrow keys. */
export function Splitter({ label, width, side }: SplitterProps): VNode {
  const resize = (to: number): unknown => (width.value = Math.min(PANEL_WIDTH.max, Math.max(PANEL_WIDTH.min, to)));
  return (
    <div
      class="splitter"
      role="separator"
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={width.value}
      aria-valuemin={PANEL_WIDTH.min}
      aria-valuemax={PANEL_WIDTH.max}
      tabIndex={0}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) =>
        currentTarget.hasPointerCapture(pointerId) && resize(side > 0 ? clientX : innerWidth - clientX)
      }
      onKeyDown={({ key }) => {
        if (key === 'ArrowRight' || key === 'ArrowLeft')
          resize(width.value + side * KEY_STEP * (key === 'ArrowRight' ? 1 : -1));
      }}
    />
  );
}
