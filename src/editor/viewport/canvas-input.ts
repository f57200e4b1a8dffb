import type { Pixel } from './camera/lens.js';
import type { Navigator } from './camera/navigator.js';
import type { Hud } from './hud/hud.js';
import type { Picker } from './picking/picker.js';
import type { Gizmos } from './scene/gizmos.js';
import type { Pointer } from './tools/tool.js';
import type { Toolbox } from './tools/toolbox.js';

export interface InputTargets {
  navigator: Navigator;
  toolbox: Toolbox;
  gizmos: Gizmos;
  hud: Hud;
  picker: Picker;
  cancel(): boolean;
  invalidate(): void;
}

/** The GUI and the gizmos get their pointer events through Babylon. */
type Owner = 'camera' | 'tool' | 'babylon';

/** The bit that each `button` has in `buttons`. */
const BUTTON_BITS = [1, 4, 2];

/** Decides who gets each press: the GUI, the camera, a handle, a gizmo or the tool, in that order. */
export class CanvasInput {
  private press?: { owner: Owner; bit: number };
  private isOverCanvas = false;
  private wasOverBabylon = false;
  /** Someone who reached the canvas with Tab must be able to leave it with Tab. */
  private isFocusedByMouse = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly targets: InputTargets,
  ) {
    // These capture, so they come before Babylon's listeners and the panels' shortcuts.
    const early = { capture: true, passive: false };
    canvas.addEventListener('pointerdown', (event) => this.down(event), early);
    canvas.addEventListener('pointermove', (event) => this.move(event), early);
    canvas.addEventListener('pointerup', (event) => this.up(event), early);
    canvas.addEventListener('wheel', (event) => this.wheel(event), early);
    canvas.addEventListener('pointercancel', () => this.drop());
    canvas.addEventListener('pointerleave', () => this.leave());
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('blur', () => (this.isFocusedByMouse = document.activeElement === canvas));
    window.addEventListener('keydown', (event) => this.key(event), early);
    window.addEventListener('keyup', (event) => this.key(event), early);
    window.addEventListener('blur', () => this.drop());
  }

  private pointerOf(event: MouseEvent): Pointer {
    const { left, top } = this.canvas.getBoundingClientRect();
    return {
      x: event.clientX - left,
      y: event.clientY - top,
      shift: event.shiftKey,
      ctrl: event.ctrlKey || event.metaKey,
    };
  }

  private isOnGizmo(pixel: Pixel): boolean {
    return this.targets.gizmos.covers(pixel) && !this.targets.picker.handleAt(pixel);
  }

  private down(event: PointerEvent): void {
    const { hud, navigator, toolbox, gizmos } = this.targets;
    const pointer = this.pointerOf(event);
    this.canvas.focus({ preventScroll: true });
    this.isFocusedByMouse = true;
    if (this.press || event.button >= BUTTON_BITS.length) return event.stopImmediatePropagation();
    const isBabylons = hud.covers(pointer) || (!navigator.down(event, pointer) && this.isOnGizmo(pointer));
    const owner = isBabylons ? 'babylon' : navigator.isDragging ? 'camera' : 'tool';
    this.press = { owner, bit: BUTTON_BITS[event.button] };
    gizmos.invertSnap = pointer.ctrl;
    if (owner === 'babylon') return this.targets.invalidate();
    event.preventDefault();
    event.stopImmediatePropagation();
    this.canvas.setPointerCapture(event.pointerId);
    if (owner === 'tool') toolbox.down(pointer);
  }

  private move(event: PointerEvent): void {
    const { navigator, toolbox, gizmos } = this.targets;
    const pointer = this.pointerOf(event);
    this.isOverCanvas = true;
    gizmos.invertSnap = pointer.ctrl;
    // While a second button is down, letting go of the first is reported as a move.
    if (this.press && !(event.buttons & this.press.bit)) return this.up(event);
    if (!this.press) return this.hover(pointer);
    if (this.press.owner === 'babylon') return this.targets.invalidate();
    event.stopImmediatePropagation();
    if (this.press.owner === 'camera') navigator.move(pointer);
    else toolbox.move(pointer);
  }

  private hover(pointer: Pointer): void {
    const { hud, toolbox } = this.targets;
    const isOverBabylon = hud.covers(pointer) || this.targets.gizmos.covers(pointer);
    if (isOverBabylon || this.wasOverBabylon) this.targets.invalidate();
    this.wasOverBabylon = isOverBabylon;
    if (isOverBabylon && (hud.covers(pointer) || this.isOnGizmo(pointer))) toolbox.leave();
    else toolbox.move(pointer);
  }

  private up(event: PointerEvent): void {
    const owner = this.press?.owner;
    this.press = undefined;
    if (owner === 'babylon') return this.targets.invalidate();
    event.stopImmediatePropagation();
    if (owner === 'camera') this.targets.navigator.stop();
    if (owner === 'tool') this.targets.toolbox.up(this.pointerOf(event));
  }

  private leave(): void {
    this.isOverCanvas = false;
    if (!this.press) this.targets.toolbox.leave();
    if (this.wasOverBabylon) this.targets.invalidate();
    this.wasOverBabylon = false;
  }

  /** The browser has taken the mouse or the keyboard away. */
  private drop(): void {
    if (this.press && this.press.owner !== 'camera') this.targets.cancel();
    this.press = undefined;
    this.targets.navigator.stop();
  }

  private wheel(event: WheelEvent): void {
    const pointer = this.pointerOf(event);
    event.preventDefault();
    if (this.targets.hud.covers(pointer)) return this.targets.invalidate();
    event.stopImmediatePropagation();
    if (!this.press || this.press.owner === 'camera') this.targets.navigator.wheel(event, pointer);
  }

  private key(event: KeyboardEvent): void {
    if (this.takes(event)) {
      event.preventDefault();
      event.stopPropagation();
      // Flying advances in the frame loop, so a first frame must be requested.
      this.targets.invalidate();
    }
  }

  private takes(event: KeyboardEvent): boolean {
    const { navigator, hud } = this.targets;
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    const hasKeys = this.isFocusedByMouse || (this.isOverCanvas && document.activeElement === document.body);
    if (navigator.key(event, isPlain && hasKeys && hud.quickPanel.isOpen.value)) return true;
    // Alt alone would open the browser's menu after an orbit.
    if (event.key === 'Alt') return this.isOverCanvas;
    if (event.type !== 'keydown') return false;
    if (event.key === 'Escape') return !document.querySelector('dialog[open]') && this.targets.cancel();
    if (event.key !== 'Tab' || event.shiftKey || !isPlain || !hasKeys) return false;
    if (!event.repeat) hud.quickPanel.toggle();
    return true;
  }
}
