import { render } from 'preact';
import type { EditorState } from '../state.js';

export interface UiOptions {
  state: EditorState;
  canvas: HTMLCanvasElement;
}

/** Lays the panels out round the canvas. */
export function mountUi(root: HTMLElement, { canvas }: UiOptions): void {
  Object.assign(canvas.style, { position: 'fixed', inset: '0', width: '100%', height: '100%' });
  render(<main ref={(stage) => void stage?.append(canvas)} />, root);
}
