import type { PointerDragBehavior } from '@babylonjs/core/Behaviors/Meshes/pointerDragBehavior.js';
import type { IAxisDragGizmo } from '@babylonjs/core/Gizmos/axisDragGizmo.js';
import type { IPlaneDragGizmo } from '@babylonjs/core/Gizmos/planeDragGizmo.js';
import type { IPlaneRotationGizmo } from '@babylonjs/core/Gizmos/planeRotationGizmo.js';
import { PositionGizmo } from '@babylonjs/core/Gizmos/positionGizmo.js';
import { RotationGizmo } from '@babylonjs/core/Gizmos/rotationGizmo.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { UtilityLayerRenderer } from '@babylonjs/core/Rendering/utilityLayerRenderer.js';
import { computed, signal, type ReadonlySignal } from '@preact/signals';
import { placement } from '../../../math/matrix.js';
import { advance, dot, type Vec3 } from '../../../math/vec3.js';
import type { EditorState } from '../../state.js';
import type { Lens, Pixel } from '../camera/lens.js';
import { TAN_HALF_VIEW } from '../camera/pose.js';
import { axesTurnedBy } from '../tools/handle-drags.js';
import { moveGesture, turnGesture, type GizmoGesture } from '../tools/gizmo-gestures.js';
import { AXIS_COLORS } from '../tools/marks.js';
import type { SelectedObjects } from '../tools/selected-objects.js';
import { anchorOf, type Anchor } from '../tools/transform-edits.js';
import type { FrameLoop } from './frame-loop.js';

type GizmoPart = IAxisDragGizmo | IPlaneDragGizmo | IPlaneRotationGizmo;

/** Pixels from the middle to an arrow's head, and that length in the gizmo's own units. */
const ARROW = { pixels: 80, units: 0.1 };
const THICKNESS = 2.5;
/** Where a plane's handle sits between its two arrows, and its size, in the gizmo's own units. */
const PLANE_HANDLE = { offset: 0.042, scale: 0.16 };
const HOVER_COLOR = '#ffe14d';
/** An arrow, plane or ring is hidden when the sine or cosine of its angle to the line of sight is less than this, as it cannot be dragged. */
const EDGE_ON = 0.12;

/** Babylon's move and rotate gizmos, on whatever is selected. They only report the mouse; the project moves them. */
export class Gizmos {
  /** Whether Ctrl is down. */
  invertSnap = false;
  private readonly gesture = signal<GizmoGesture | undefined>(undefined);
  private readonly anchor;
  private readonly node;
  private readonly move;
  private readonly turn;
  private readonly arrows;
  private readonly planes;
  private readonly rings;
  private held?: PointerDragBehavior;

  constructor(
    private readonly layer: UtilityLayerRenderer,
    loop: FrameLoop,
    private readonly state: EditorState,
    private readonly sources: {
      objects: ReadonlySignal<SelectedObjects>;
      lens: ReadonlySignal<Lens>;
      isToolDragging: ReadonlySignal<boolean>;
    },
  ) {
    this.node = new TransformNode('gizmo-anchor', layer.originalScene);
    const move = (this.move = new PositionGizmo(layer, THICKNESS));
    const turn = (this.turn = new RotationGizmo(layer, 48, false, THICKNESS));
    move.planarGizmoEnabled = true;
    this.arrows = [move.xGizmo, move.yGizmo, move.zGizmo];
    this.planes = [move.xPlaneGizmo, move.yPlaneGizmo, move.zPlaneGizmo];
    this.rings = [turn.xGizmo, turn.yGizmo, turn.zGizmo];
    for (const axis of [0, 1, 2]) {
      this.configure(this.arrows[axis], axis, (anchor) => moveGesture(state, sources.objects.value, anchor));
      this.configure(this.planes[axis], axis, (anchor) => moveGesture(state, sources.objects.value, anchor));
      this.configure(this.rings[axis], axis, (anchor) => turnGesture(state, sources.objects.value, anchor, axis));
      // Babylon puts the three planes in the middle, where they would cover the point's own handle.
      const [square] = this.planes[axis]._rootMesh.getChildTransformNodes(true);
      square.position.fromArray([0, 1, 2].map((other) => (other === axis ? 0 : PLANE_HANDLE.offset)));
      square.scaling.setAll(PLANE_HANDLE.scale);
      this.planes[axis].coloredMaterial.alpha = 0.6;
    }
    this.anchor = computed(() => {
      if (sources.isToolDragging.value || !['move', 'rotate'].includes(state.tool.value)) return undefined;
      return this.gesture.value?.anchor.value ?? anchorOf(sources.objects.value, state.project.value);
    });
    loop.watch([this.anchor, this.gesture, state.tool, sources.lens], () => this.place());
  }

  get isDragging(): boolean {
    return this.gesture.value !== undefined;
  }

  covers({ x, y }: Pixel): boolean {
    return this.anchor.value !== undefined && this.layer.utilityLayerScene.pick(x, y).hit;
  }

  /** Where the head of an arrow is, in the world. */
  arrowHead(axis: number): Vec3 {
    const [{ place, rotation }, lens] = [this.anchor.value!, this.sources.lens.value];
    return advance(place, axesTurnedBy(rotation)[axis], ARROW.pixels * lens.metresPerPixel(lens.depthOf(place)));
  }

  /** Returns whether there was a drag to abandon. */
  cancel(): boolean {
    const gesture = this.gesture.value;
    this.gesture.value = undefined;
    gesture?.cancel();
    this.held?.releaseDrag();
    return gesture !== undefined;
  }

  private configure(part: GizmoPart, axis: number, begin: (anchor: Anchor) => GizmoGesture): void {
    const { coloredMaterial, hoverMaterial, disableMaterial, dragBehavior } = part;
    for (const [material, color] of [
      [coloredMaterial, AXIS_COLORS[axis]],
      [hoverMaterial, HOVER_COLOR],
      [disableMaterial, AXIS_COLORS[axis]],
    ] as const) {
      material.disableLighting = true;
      material.emissiveColor = Color3.FromHexString(color);
    }
    dragBehavior.dragButtons = [0];
    dragBehavior.updateDragPlane = false;
    // The project moves the node, so Babylon's drag is rejected, except for rings, which need it to draw their arc.
    dragBehavior.validateDrag = () => this.rings.some((ring) => ring === part);
    let grabbed: Vec3;
    dragBehavior.onDragStartObservable.add(({ dragPlanePoint }) => {
      grabbed = dragPlanePoint.asArray();
      this.held = dragBehavior;
      this.gesture.value = this.anchor.value && begin(this.anchor.value);
    });
    dragBehavior.onDragObservable.add(({ dragPlanePoint }) => {
      const along = this.arrows[axis] === part ? axis : undefined;
      this.gesture.value?.follow({ from: grabbed, to: dragPlanePoint.asArray(), along, ctrl: this.invertSnap });
    });
    dragBehavior.onDragEndObservable.add(() => {
      this.gesture.value?.end();
      this.gesture.value = this.held = undefined;
    });
  }

  private place(): void {
    const [anchor, tool, lens] = [this.anchor.value, this.state.tool.value, this.sources.lens.value];
    const isSeen = anchor !== undefined && lens.pixelOf(anchor.place) !== undefined;
    const sight = isSeen ? lens.rayAt(lens.pixelOf(anchor.place)!).direction : lens.forward;
    axesTurnedBy(anchor?.rotation).forEach((own, axis) => {
      const cosine = Math.abs(dot(own, sight));
      const show = (part: GizmoPart, isUsable: boolean): void => {
        // In a drag, only the part that is held is shown.
        part.attachedNode = isSeen && (this.isDragging ? part.dragBehavior === this.held : isUsable) ? this.node : null;
      };
      show(this.arrows[axis], tool === 'move' && 1 - cosine ** 2 > EDGE_ON ** 2);
      show(this.planes[axis], tool === 'move' && cosine > EDGE_ON);
      show(this.rings[axis], tool === 'rotate' && cosine > EDGE_ON);
    });
    if (!anchor) return;
    this.node.position.fromArray(anchor.place);
    this.node.rotationQuaternion = Quaternion.FromRotationMatrix(
      Matrix.FromArray(placement(anchor.place, anchor.rotation)),
    );
    this.node.computeWorldMatrix(true);
    // Babylon sizes a gizmo from its position in the last frame, and no further frame may be drawn to correct it.
    for (const { _rootMesh: root } of [...this.arrows, ...this.planes, ...this.rings]) {
      root.position.copyFrom(this.node.position);
      root.computeWorldMatrix(true);
    }
    // Babylon scales a gizmo by its depth, or by the height of an orthographic view.
    const perHeight = ARROW.pixels / ARROW.units / lens.size.height;
    this.move.scaleRatio = this.turn.scaleRatio = perHeight * (lens.isOrthographic ? 1 : 2 * TAN_HALF_VIEW);
  }
}
