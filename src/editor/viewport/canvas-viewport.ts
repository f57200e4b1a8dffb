import { computed } from '@preact/signals';
import { boundsOfPoints, type Bounds } from '../../math/bounds.js';
import type { Vec3 } from '../../math/vec3.js';
import type { EditorState } from '../state.js';
import type { WorkerClient } from '../worker/worker-client.js';
import { CameraRig } from './camera/camera-rig.js';
import { framePlace, frameObjects } from './camera/frame-selection.js';
import type { Pixel } from './camera/lens.js';
import { Navigator } from './camera/navigator.js';
import type { ViewName } from './camera/pose.js';
import { CanvasInput } from './canvas-input.js';
import { Hud } from './hud/hud.js';
import { isSameItem, worldPointsOfPipe } from './picking/handles.js';
import { Picker } from './picking/picker.js';
import { FrameLoop } from './scene/frame-loop.js';
import { Gizmos } from './scene/gizmos.js';
import { SceneSync } from './scene/scene-sync.js';
import { Stage } from './scene/stage.js';
import { boundsOfAll, selectedObjectsOf } from './tools/selected-objects.js';
import { Toolbox } from './tools/toolbox.js';
import type { Viewport } from './viewport.js';

const EMPTY_SCENE: Bounds = { min: [-5, 0, -5], max: [5, 2, 5] };
/** Radians. */
const STEEP_PITCH = -1.1;
const FLYING_HINT = 'W, A, S and D fly, Q and E sink and rise, Shift hurries, and the wheel sets the speed.';

/** The canvas: it puts the scene, the camera, the tools and the GUI together. */
export class CanvasViewport implements Viewport {
  readonly rig = new CameraRig();
  readonly pose = this.rig.pose;
  readonly view = this.rig.view;
  readonly flying;
  readonly hint;
  readonly loop = new FrameLoop((runUpdates) => this.draw(runUpdates));
  readonly stage;
  readonly picker;
  readonly gizmos;
  readonly hud;
  private readonly navigator;
  private readonly toolbox;
  private readonly sceneSync: SceneSync;
  private readonly objects = computed(() => selectedObjectsOf(this.state));

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly state: EditorState,
    worker: WorkerClient,
  ) {
    const { rig, loop, objects } = this;
    const picker = (this.picker = new Picker(state, rig.lens));
    const toolbox = (this.toolbox = new Toolbox(state, picker, worker));
    const navigator = (this.navigator = new Navigator(
      rig,
      state.navigation,
      (pixel) => picker.pivotAt(pixel),
      () => this.sceneSync.bounds,
    ));
    this.flying = navigator.flying;
    this.hint = computed(() => (this.flying.value ? FLYING_HINT : toolbox.hint.value));

    const stage = (this.stage = new Stage(canvas, loop.invalidate));
    computed(() => state.history.inGesture).subscribe(loop.invalidate);
    loop.watch([rig.size], () => stage.resize(rig.size.value));
    this.sceneSync = new SceneSync(stage, loop, { state, picker, objects, toolMarks: toolbox.marks });
    const gizmos = (this.gizmos = new Gizmos(stage.layer, loop, state, {
      objects,
      lens: rig.lens,
      isToolDragging: toolbox.isDragging,
    }));
    const hud = (this.hud = new Hud(stage, loop, { state, worker, rig, setView: (view) => this.setView(view) }));
    // The GUI would swallow a gizmo's drag while the mouse passes over it.
    stage.layer.utilityLayerScene.onPrePointerObservable.add((info) => {
      if (gizmos.isDragging) info.skipOnPointerObservable = false;
    });
    new CanvasInput(canvas, {
      navigator,
      toolbox,
      gizmos,
      hud,
      picker,
      cancel: () => this.cancelTool(),
      invalidate: loop.invalidate,
    });

    canvas.ariaLabel = 'Viewport';
    canvas.style.touchAction = 'none';
    loop.watch([this.flying, state.tool], () => {
      canvas.style.cursor = ['move', 'rotate'].includes(state.tool.value) || this.flying.value ? '' : 'crosshair';
    });
    new ResizeObserver(() => this.measure()).observe(canvas);
  }

  frameSelection(): void {
    const selected = this.state.selection.value;
    const parts = this.picker.handles.value.filter(({ item }) => 'pipe' in item && isSameItem(item, selected[0]));
    if (selected.length === 1 && parts.length > 0) return this.framePlace(parts[0].place);
    if (!frameObjects(this.rig, this.picker, this.objects.value)) this.frameAll();
  }

  frameAll(): void {
    // The pipes' own points are used, as a project that has just been opened has no routes yet.
    const pipes = this.state.project.value.pipes.filter(({ hidden }) => !hidden);
    const parts = [
      this.sceneSync.levelBounds.value ?? [],
      pipes
        .map(worldPointsOfPipe)
        .filter((points) => points.length > 0)
        .map((points) => boundsOfPoints(points)),
    ];
    this.measure();
    this.rig.frameFromAbove(boundsOfAll(parts.flat()) ?? EMPTY_SCENE);
  }

  framePlace(place: Vec3): void {
    framePlace(this.rig, this.picker, place);
  }

  lookFrom(eye: Vec3, focus: Vec3): void {
    this.rig.lookFrom(eye, focus);
  }

  lookDownOn(bounds: Bounds): void {
    this.rig.frameFromAbove(bounds, STEEP_PITCH);
  }

  setView(view: ViewName): void {
    this.rig.setView(view, this.view.value === 'perspective' ? this.pointInView() : undefined);
  }

  cancelTool(): boolean {
    return [this.gizmos.cancel(), this.toolbox.cancel()].includes(true);
  }

  replaySearch(): void {
    this.hud.search.replay();
  }

  toggleQuickPanel(): void {
    this.hud.quickPanel.toggle();
  }

  pointInView(): Vec3 {
    return this.picker.pivotAt(this.rig.lens.value.middle);
  }

  /** Whether the pipes are routed and the canvas shows all that has changed. */
  isSettled(): boolean {
    return !this.state.opening.value && !this.state.routing.value && !this.toolbox.pending && this.loop.isCurrent;
  }

  pagePixelOf(point: Vec3): Pixel {
    const [{ x, y }, { left, top }] = [this.rig.lens.value.pixelOf(point)!, this.canvas.getBoundingClientRect()];
    return { x: left + x, y: top + y };
  }

  private measure(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const before = this.rig.size.value;
    if (width * height > 0 && (width !== before.width || height !== before.height))
      this.rig.size.value = { width, height };
  }

  private draw(runUpdates: () => void): void {
    const now = performance.now();
    this.navigator.flight.advance(now);
    this.hud.search.advance(now);
    runUpdates();
    // New pools must exist before the stage asks whether their shaders are ready.
    this.sceneSync.pipes.update();
    if (!this.stage.draw(this.state.history.inGesture)) this.loop.invalidate();
    if (this.sceneSync.pipes.isAnimating || this.navigator.flight.isMoving || this.hud.search.isReplaying)
      this.loop.animate();
  }
}
