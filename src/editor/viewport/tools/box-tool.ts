import { batch, signal } from '@preact/signals';
import { boundsOfPoints, type Bounds } from '../../../math/bounds.js';
import { advance, subtract, UP, type Vec3 } from '../../../math/vec3.js';
import type { addBox } from '../../actions/level-edits.js';
import { centreOf } from '../camera/pose.js';
import { clamp } from '../../../math/scalar.js';
import { snapTo } from '../picking/picker.js';
import { mainAxisOf, nearestAlong, pointOnPlane, unitAxis } from '../picking/ray.js';
import { boxMark, COLORS, dotMark } from './marks.js';
import { dragAsClicks, finishPlacing, snapStep } from './tool.js';
import type { CanvasTool, Drag, Pointer, ToolContext } from './tool.js';

/** Metres. */
export const BOX_SIDE = { least: 0.01, most: 10_000 };
const MIN_DRAWN_HEIGHT = 0.1;

interface Outline {
  corner: Vec3;
  /** The axis that it rises along, out of the surface. */
  rise: Vec3;
  opposite?: Vec3;
}

/** Draws a blockout or keep-out box: two corners of its base on a surface, then its height. */
export class BoxTool implements CanvasTool {
  private readonly outline = signal<Outline | undefined>(undefined);

  constructor(
    private readonly context: ToolContext,
    private readonly label: string,
    private readonly add: typeof addBox,
    /** Metres, for a box whose height was not drawn, as it cannot be from straight above. */
    private readonly usualHeight: number,
  ) {}

  hint(): string {
    if (!this.outline.value) return 'Drag out the base of the box on a surface, or click two of its corners.';
    return this.outline.value.opposite ? 'Move the mouse to set the height, and click.' : 'Click the opposite corner.';
  }

  hover(pointer: Pointer): void {
    const outline = this.outline.value ?? this.begin(pointer);
    const box = this.outline.value && this.boxAt(this.outline.value, pointer);
    this.context.marks.value = [
      ...(box ? boxMark(box, COLORS.selected) : []),
      ...(outline ? dotMark(outline.corner, COLORS.selected) : []),
    ];
  }

  click(pointer: Pointer): void {
    const outline = this.outline.value;
    if (outline?.opposite) return this.finish(this.boxAt(outline, pointer)!, pointer);
    this.outline.value = outline ? { ...outline, opposite: this.oppositeAt(outline, pointer) } : this.begin(pointer);
    this.hover(pointer);
  }

  drag(from: Pointer): Drag {
    return dragAsClicks(this, this.outline.value ? undefined : from);
  }

  cancel(): boolean {
    const wasBegun = this.outline.value !== undefined;
    this.outline.value = undefined;
    return wasBegun;
  }

  private begin(pointer: Pointer): Outline | undefined {
    const { picker, state } = this.context;
    const spot = picker.spotAt(pointer, snapStep(state, pointer));
    if (!spot) return undefined;
    const normal = spot.normal ?? (picker.lens.value.isOrthographic ? picker.lens.value.forward : UP);
    const axis = mainAxisOf(normal);
    return { corner: spot.point, rise: unitAxis(axis, Math.sign(normal[axis])) };
  }

  /** Undefined while the base would have no area, or be too large. */
  private oppositeAt({ corner, rise }: Outline, pointer: Pointer): Vec3 | undefined {
    const step = snapStep(this.context.state, pointer);
    const point = pointOnPlane(this.context.picker.lens.value.rayAt(pointer), corner, rise);
    const opposite = point?.map((value, axis) => (rise[axis] ? corner[axis] : snapTo(value, step))) as Vec3 | undefined;
    const isSide = (side: number): boolean => side >= BOX_SIDE.least && side <= BOX_SIDE.most;
    return opposite?.every((value, axis) => rise[axis] || isSide(Math.abs(value - corner[axis])))
      ? opposite
      : undefined;
  }

  private boxAt(outline: Outline, pointer: Pointer): Bounds | undefined {
    const { corner, rise, opposite } = outline;
    if (!opposite) return boundsOfPoints([corner, this.oppositeAt(outline, pointer) ?? corner]);
    const drawn = nearestAlong({ origin: opposite, direction: rise }, this.context.picker.lens.value.rayAt(pointer));
    const height = clamp(snapTo(drawn ?? 0, snapStep(this.context.state, pointer)), -BOX_SIDE.most, BOX_SIDE.most);
    return boundsOfPoints([
      corner,
      advance(opposite, rise, Math.abs(height) < MIN_DRAWN_HEIGHT ? this.usualHeight : height),
    ]);
  }

  private finish(box: Bounds, pointer: Pointer): void {
    const { history, project } = this.context.state;
    batch(() => {
      this.cancel();
      history.edit(this.label, (draft) => this.add(draft, centreOf(box), subtract(box.max, box.min)));
      finishPlacing(this.context, [{ kind: 'level', level: project.value.levels.length - 1 }], pointer);
    });
  }
}
