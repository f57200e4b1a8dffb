import { Button } from '@babylonjs/gui/2D/controls/button.js';
import type { Container } from '@babylonjs/gui/2D/controls/container.js';
import { Control } from '@babylonjs/gui/2D/controls/control.js';
import { Rectangle } from '@babylonjs/gui/2D/controls/rectangle.js';
import { StackPanel } from '@babylonjs/gui/2D/controls/stackPanel.js';
import { TextBlock } from '@babylonjs/gui/2D/controls/textBlock.js';

/** A control that sets any part of its font inherits none of it. */
export const FONT = { fontFamily: '"Inter Variable", system-ui, sans-serif', fontSize: 12 };

export const THEME = {
  card: '#1c1f24',
  border: '#363c46',
  button: '#2a2f37',
  hover: '#3b424d',
  text: '#e4e7ec',
  faint: '#9aa3b0',
  accent: '#f2a33c',
  error: '#ff8078',
};

/** Pixels. */
export const [MARGIN, PADDING, ROW] = [10, 10, 22];

export const { HORIZONTAL_ALIGNMENT_LEFT: LEFT, HORIZONTAL_ALIGNMENT_RIGHT: RIGHT } = Control;
export const { VERTICAL_ALIGNMENT_TOP: TOP, VERTICAL_ALIGNMENT_BOTTOM: BOTTOM } = Control;

/** Babylon's `TextWrapping.Ellipsis`, a const enum that cannot be imported. */
export const ELLIPSIS = 2;

/** Sets a control's properties and adds its children. */
export function build<Made extends Control>(control: Made, properties: Partial<Made>, children: Control[] = []): Made {
  Object.assign(control, properties);
  for (const child of children) (control as unknown as Container).addControl(child);
  return control;
}

export const label = (text: string, properties: Partial<TextBlock> = {}): TextBlock =>
  build(new TextBlock(undefined, text), {
    ...FONT,
    color: THEME.text,
    heightInPixels: ROW,
    textHorizontalAlignment: LEFT,
    ...properties,
  });

/** Text that wraps, and is as tall as it needs to be. */
export const paragraph = (name: string): TextBlock =>
  label('', {
    name,
    color: THEME.faint,
    textWrapping: true,
    resizeToFit: true,
    paddingTopInPixels: 4,
    paddingBottomInPixels: 4,
  });

export const row = (children: Control[], height = ROW): Rectangle =>
  build(new Rectangle(), { thickness: 0, heightInPixels: height }, children);

export const column = (children: Control[], properties: Partial<StackPanel> = {}): StackPanel =>
  build(new StackPanel(), properties, children);

export function button(name: string, text: string, onClick: () => void, properties: Partial<Button> = {}): Button {
  const { background = THEME.button } = properties;
  const made: Button = build(Button.CreateSimpleButton(name, text), {
    color: THEME.text,
    thickness: 0,
    cornerRadius: 4,
    background,
    heightInPixels: ROW,
    pointerEnterAnimation: () => (made.background = THEME.hover),
    pointerOutAnimation: () => (made.background = background),
    ...properties,
  });
  made.onPointerClickObservable.add(onClick);
  return made;
}

/** A card's title, and the row that holds it with a button on its right. */
export function titleRow(name: string, text: string, width: number, onClick: () => void): [TextBlock, Rectangle] {
  const title = label('', { fontWeight: '600', textWrapping: ELLIPSIS, paddingRightInPixels: width + 4 });
  const action = button(name, text, onClick, { widthInPixels: width, horizontalAlignment: RIGHT });
  return [title, row([title, action], ROW + 10)];
}

/** A box that is as tall as what it holds. */
export function card(name: string, width: number, children: Control[], properties: Partial<Rectangle>): Rectangle {
  const inside = column([row([], PADDING / 2), ...children, row([], PADDING)], { widthInPixels: width - 2 * PADDING });
  const look = { background: THEME.card, color: THEME.border, cornerRadius: 6, isPointerBlocker: true };
  return build(new Rectangle(name), { ...look, widthInPixels: width, adaptHeightToChildren: true, ...properties }, [
    inside,
  ]);
}
