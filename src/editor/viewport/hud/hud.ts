import { AdvancedDynamicTexture } from '@babylonjs/gui/2D/advancedDynamicTexture.js';
import type { Control } from '@babylonjs/gui/2D/controls/control.js';
import type { EditorState } from '../../state.js';
import type { WorkerClient } from '../../worker/worker-client.js';
import type { CameraRig } from '../camera/camera-rig.js';
import type { Pixel } from '../camera/lens.js';
import type { FrameLoop } from '../scene/frame-loop.js';
import type { Stage } from '../scene/stage.js';
import type { ViewName } from '../camera/pose.js';
import { AxisWidget } from './axis-widget.js';
import { FONT, MARGIN } from './controls.js';
import { QuickPanel } from './quick-panel.js';
import { SearchDisplay } from './search-display.js';

export interface HudSources {
  state: EditorState;
  worker: WorkerClient;
  rig: CameraRig;
  setView: (view: ViewName) => void;
}

/** The GUI in the canvas: the axis widget, Show Search's legend and the quick settings. */
export class Hud {
  readonly gui;
  readonly search;
  readonly quickPanel;
  private readonly roots: Control[];

  constructor(
    private readonly stage: Stage,
    loop: FrameLoop,
    { state, worker, rig, setView }: HudSources,
  ) {
    // On the gizmos' layer, the GUI is drawn over them and gets pointer events before them.
    this.gui = AdvancedDynamicTexture.CreateFullscreenUI('hud', true, stage.layer.utilityLayerScene);
    // The GUI faces the screen, where anisotropic filtering can only blur its text.
    this.gui.anisotropicFilteringLevel = 1;
    Object.assign(this.gui.rootContainer, FONT);
    const axes = new AxisWidget(setView);
    this.search = new SearchDisplay(stage.scene, loop, state, worker.trace);
    this.quickPanel = new QuickPanel(state, loop, rig.size, () => {
      worker.rebuild();
      if (state.showSearch.value) this.search.replay();
    });
    this.roots = [axes.root, this.search.root, ...this.quickPanel.roots];
    for (const root of this.roots) this.gui.addControl(root);

    loop.watch([rig.lens], () => axes.follow(rig.lens.value));
    loop.watch([this.quickPanel.isOpen], () => (this.search.root.leftInPixels = this.quickPanel.reach + MARGIN));
    // This makes one GUI unit a CSS pixel at any device pixel ratio.
    loop.watch([rig.size], () => (this.gui.idealWidth = rig.size.value.width));
    document.fonts.addEventListener('loadingdone', () => {
      this.gui.rootContainer.markAllAsDirty();
      loop.invalidate();
    });
  }

  covers({ x, y }: Pixel): boolean {
    const { idealRatio } = this.gui;
    return this.roots.some((root) => root.isVisible && root.contains(x * idealRatio, y * idealRatio));
  }

  /** The middle of a named control, in the page's pixels. */
  pagePixelOf(name: string): Pixel {
    const { centerX, centerY } = this.gui.getControlByName(name)!;
    const { left, top } = this.stage.engine.getRenderingCanvasClientRect()!;
    return { x: left + centerX / this.gui.idealRatio, y: top + centerY / this.gui.idealRatio };
  }
}
