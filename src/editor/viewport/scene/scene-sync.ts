import { computed, signal, type ReadonlySignal } from '@preact/signals';
import { meshBounds } from '../../../level/mesh-bounds.js';
import type { Bounds } from '../../../math/bounds.js';
import { advance, type Vec3 } from '../../../math/vec3.js';
import { AssetLibrary } from '../../../parts/asset-library.js';
import { kindOf } from '../../../project/run-kind.js';
import { createEnvironment } from '../../../view/environment.js';
import { LevelView } from '../../../view/level-view.js';
import { PipeView } from '../../../view/pipe-view.js';
import { StrokeView } from '../../../view/stroke-view.js';
import type { Stroke } from '../../../view/strokes.js';
import type { EditorState } from '../../state.js';
import type { Lens } from '../camera/lens.js';
import { cornersOf } from '../camera/pose.js';
import type { Picker } from '../picking/picker.js';
import { boundsOfAll, type SelectedObjects } from '../tools/selected-objects.js';
import { DistantPipes } from './distant-pipes.js';
import type { FrameLoop } from './frame-loop.js';
import { Ground } from './ground.js';
import { planLines } from './plan-lines.js';
import {
  changeMarks,
  socketMarks,
  failureMarks,
  handleMarks,
  outlineMarks,
  sectionMarks,
  shiftMarks,
} from './selection-marks.js';
import type { Stage } from './stage.js';

export interface SceneSources {
  state: EditorState;
  picker: Picker;
  objects: ReadonlySignal<SelectedObjects>;
  toolMarks: ReadonlySignal<Stroke[]>;
}

/** The level darkens with depth over at least `min` metres, and over about `indoors` metres from inside it. */
const DEPTH_CUE = { min: 4, indoors: 45 };

/** Keeps the drawn level, pipes and overlay marks in step with the editor's state. */
export class SceneSync {
  /** The bounds of the visible part of the level. */
  readonly levelBounds;
  private readonly level;
  private readonly pipeView;
  private readonly ground;
  private readonly distant;

  constructor(
    private readonly stage: Stage,
    loop: FrameLoop,
    { state, picker, objects, toolMarks }: SceneSources,
  ) {
    this.ground = new Ground(stage.scene);
    let assets = new AssetLibrary({ kits: state.kits.peek() });
    this.distant = new DistantPipes(stage.scene, assets);
    this.level = new LevelView(stage.scene);
    createEnvironment(stage.scene);
    const pipeView = (this.pipeView = signal(new PipeView(stage.scene, { assets })));
    state.kits.subscribe((kits) => {
      if (kits === assets.kits) return;
      assets = new AssetLibrary({ kits });
      pipeView.peek().dispose();
      pipeView.value = new PipeView(stage.scene, { assets });
    });
    const wholeLevel = computed(() => boundsOfAll(picker.shownMeshes.value.map(meshBounds)));
    this.levelBounds = computed(() => wholeLevel.value && within(wholeLevel.value, state.section.value));
    const { levelMeshes, section, built, selection, seeThrough } = state;
    const { lens, shownMeshes, shownPipes, handles } = picker;

    loop.watch([built, shownPipes], () =>
      this.distant.show(
        [...shownPipes.value].map((name) => built.value.get(name)!),
        state.history.inGesture,
      ),
    );
    loop.watch([lens, this.levelBounds, built], () => this.aim(lens.value));
    loop.watch([levelMeshes, shownMeshes], () => this.level.show(levelMeshes.value, shownMeshes.value));
    loop.watch([section], () => this.level.setSection(section.value));
    loop.watch([built, shownPipes, pipeView], () => this.showPipes(state, shownPipes.value));
    loop.watch([state.previewTier, pipeView], () => (this.pipes.tier = state.previewTier.value));
    loop.watch([seeThrough, pipeView], () => (this.pipes.seeThrough = seeThrough.value));
    loop.watch([selection, pipeView], () =>
      this.pipes.setSelection(selection.value.flatMap((item) => (item.kind === 'pipe' ? item.pipe : []))),
    );

    const [plan, planView] = [planLines(state, picker), new StrokeView(stage.scene)];
    loop.watch([plan], () => planView.show(plan.value));

    const strokes = new StrokeView(stage.layer.utilityLayerScene);
    const outlines = computed(() => outlineMarks(state, objects.value));
    const changes = computed(() => changeMarks(state));
    const sockets = computed(() => socketMarks(state, picker));
    loop.watch([changes, sockets, outlines, section, state.pendingDragOffset, handles, lens, built, toolMarks], () =>
      strokes.show([
        ...sectionMarks(section.value),
        ...changes.value,
        ...sockets.value,
        ...shiftMarks(outlines.value, state.pendingDragOffset.value),
        ...handleMarks(state, picker),
        ...failureMarks(state, lens.value),
        ...toolMarks.value,
      ]),
    );
  }

  get pipes(): PipeView {
    return this.pipeView.value;
  }

  /** The bounds of the level and the round pipes, as last drawn. */
  get bounds(): Bounds | undefined {
    return boundsOfAll([this.levelBounds.value ?? [], this.distant.bounds ?? []].flat());
  }

  private aim(lens: Lens): void {
    const bounds = this.levelBounds.value;
    const depths = bounds ? cornersOf(bounds).map((corner) => lens.depthOf(corner)) : [0];
    const [nearest, farthest] = [Math.max(Math.min(...depths), lens.nearest), Math.max(...depths)];
    const pipeDepths = this.distant.bounds ? cornersOf(this.distant.bounds).map((corner) => lens.depthOf(corner)) : [];
    this.stage.aim(lens, nearest, Math.max(farthest, lens.pose.range, ...pipeDepths));
    this.ground.follow(lens);
    const reach = Math.min(farthest - nearest, DEPTH_CUE.indoors + 2 * Math.abs(nearest));
    this.level.setDepthCue(advance(lens.pose.eye, lens.forward, nearest), lens.forward, Math.max(reach, DEPTH_CUE.min));
  }

  private showPipes({ built }: EditorState, shown: ReadonlySet<string>): void {
    for (const name of this.pipes.names) if (!built.value.has(name)) this.pipes.removePipe(name);
    for (const [name, { pipe, dressing }] of built.value)
      this.pipes.setPipe(name, dressing.pieces, { baked: kindOf(pipe) === 'baked', hidden: !shown.has(name) });
  }
}

/** The part of a box that is inside a section. */
function within(bounds: Bounds, section: Bounds | undefined): Bounds | undefined {
  if (!section) return bounds;
  const min = bounds.min.map((value, axis) => Math.max(value, section.min[axis])) as Vec3;
  const max = bounds.max.map((value, axis) => Math.min(value, section.max[axis])) as Vec3;
  return min.every((value, axis) => value <= max[axis]) ? { min, max } : undefined;
}
