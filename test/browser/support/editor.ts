import type { TextBlock } from '@babylonjs/gui/2D/controls/textBlock.js';
import type { Browser, Page } from 'playwright-core';
import type {} from '../../../src/editor/main.js';
import type { Selected } from '../../../src/editor/state.js';
import type { Pixel } from '../../../src/editor/viewport/camera/lens.js';
import type { Vec3 } from '../../../src/math/vec3.js';
import type { Project } from '../../../src/project/project.js';
import type { Route } from '../../../src/route/route.js';
import { launchChromium, watchForFaults } from './browsers.js';
import { serveEditor } from './site.js';

export interface EditorOptions {
  /** What follows the address, such as `?empty`. Left out, a first visit opens on the four blocks. */
  query?: string;
  /** The address of an editor that something else serves. */
  url?: string;
  size?: { width: number; height: number };
  launch?: () => Promise<Browser>;
}

const PATIENCE = 60_000;
/** Moves in a drag. Each costs a frame, which is slow without a GPU. */
const DRAG_STEPS = 3;

/** The editor in a real browser. Pixels are the page's, as `page.mouse` takes them. */
export class Editor {
  constructor(
    readonly page: Page,
    private readonly faults: string[],
    private readonly dispose?: () => Promise<void>,
  ) {
    // Playwright starts to catch file pickers some time after the first listener comes, and a key can beat it.
    page.on('filechooser', () => {});
  }

  /** Waits until the pipes are routed and the canvas has drawn all that changed. */
  async settle(): Promise<void> {
    await this.page.waitForFunction(() => window.pipewright?.viewport.isSettled());
    this.expectNoFaults();
  }

  /** Throws if the page has logged an error or tried to leave localhost since the last call. */
  expectNoFaults(): void {
    if (this.faults.length > 0) throw new Error(this.faults.splice(0).join('\n'));
  }

  project(): Promise<Project> {
    return this.page.evaluate(() => window.pipewright.state.project.value);
  }

  selection(): Promise<Selected[]> {
    return this.page.evaluate(() => window.pipewright.state.selection.value);
  }

  async route(pipe: string): Promise<Route> {
    await this.settle();
    return this.page.evaluate((name) => window.pipewright.state.built.value.get(name)!.route, pipe);
  }

  /** Sets a scene up, as one undo step. Its levels must be boxes, or files that are already imported. */
  async load(project: Partial<Project>): Promise<void> {
    await this.page.evaluate(({ levels = [], pipes = [] }) => {
      const { state, viewport } = window.pipewright;
      viewport.cancelTool();
      state.selection.value = [];
      state.tool.value = 'move';
      state.history.edit('Set up', (draft) => Object.assign(draft, { levels, pipes }));
    }, project);
    await this.settle();
  }

  async lookFrom(eye: Vec3, target: Vec3): Promise<void> {
    await this.page.evaluate(([from, to]) => window.pipewright.viewport.rig.lookFrom(from, to), [eye, target]);
    await this.settle();
  }

  screenPoint(world: Vec3): Promise<Pixel> {
    return this.page.evaluate((point) => window.pipewright.viewport.pagePixelOf(point), world);
  }

  /** The head of one of the move gizmo's arrows, in world space. */
  async gizmoArrow(axis: 'x' | 'y' | 'z'): Promise<Vec3> {
    await this.settle();
    return this.page.evaluate((index) => window.pipewright.viewport.gizmos.arrowHead(index), 'xyz'.indexOf(axis));
  }

  async hover(world: Vec3): Promise<void> {
    const { x, y } = await this.screenPoint(world);
    await this.page.mouse.move(x, y);
  }

  async click(world: Vec3): Promise<void> {
    const { x, y } = await this.screenPoint(world);
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /** Drags with the left button between two world points. `midway` runs at the far end, before the button is let go. */
  async drag(from: Vec3, to: Vec3, midway?: () => Promise<unknown>): Promise<void> {
    const { x, y } = await this.screenPoint(to);
    await this.hover(from);
    await this.page.mouse.down();
    await this.page.mouse.move(x, y, { steps: DRAG_STEPS });
    await midway?.();
    await this.page.mouse.up();
    await this.settle();
  }

  async dragGizmo(axis: 'x' | 'y' | 'z', metres: number, midway?: () => Promise<unknown>): Promise<void> {
    const from = await this.gizmoArrow(axis);
    await this.drag(from, from.with('xyz'.indexOf(axis), from['xyz'.indexOf(axis)] + metres) as Vec3, midway);
  }

  /** The middle of a named control of the canvas's own GUI. */
  async guiPoint(name: string): Promise<Pixel> {
    await this.settle();
    return this.page.evaluate((control) => window.pipewright.viewport.hud.pagePixelOf(control), name);
  }

  /** What a named text of the canvas's own GUI says. */
  async guiText(name: string): Promise<string> {
    await this.settle();
    return this.page.evaluate(
      (control) => (window.pipewright.viewport.hud.gui.getControlByName(control) as TextBlock).text,
      name,
    );
  }

  async clickGui(name: string): Promise<void> {
    const { x, y } = await this.guiPoint(name);
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /** A second tab, which shares this one's storage. */
  async openTab(url = this.page.url()): Promise<Editor> {
    const page = await this.page.context().newPage();
    await page.goto(url);
    const tab = new Editor(page, this.faults, () => page.close());
    await tab.settle();
    return tab;
  }

  async close(): Promise<void> {
    await this.dispose?.();
    this.expectNoFaults();
  }
}

/** Opens the editor with empty storage, in a browser of its own. */
export async function openEditor({
  query = '?light',
  url,
  size,
  launch = launchChromium,
}: EditorOptions = {}): Promise<Editor> {
  const site = url ? undefined : await serveEditor();
  let browser: Browser | undefined;
  const dispose = async (): Promise<void> => {
    await browser?.close();
    site?.close();
  };
  try {
    browser = await launch();
    const context = await browser.newContext({ viewport: size ?? { width: 1100, height: 640 } });
    context.setDefaultTimeout(PATIENCE);
    const editor = new Editor(await context.newPage(), await watchForFaults(context), dispose);
    await editor.page.goto((url ?? site!.url) + query);
    await editor.settle();
    return editor;
  } catch (error) {
    await dispose();
    throw error;
  }
}
