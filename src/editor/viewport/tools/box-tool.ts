import { batch, signal } from '@preact/signals';
import { boundsOfPoints, type Bounds } from '../../../math/bounds.js';
import { advance, subtract, UP, type Vec3 } from '../../../math/vec3.js';
import type { addBox } from '../../actions/level-edits.js';
import { centreOf } from '../camera/pose.js';
import { clamp } from '../../../math/scalar.js';
import { snapTo } from '../picking/picker.js';
import { mainAxisOf, nearestAlong, pointOnPlane, unitAxis } from '../../../math/ray.js';
import { boxMark, COLORS, dotMark } from './marks.js';
import { dragAsClicks, finishPlacing, snapStep } from './tool.js';
import type { CanvasTool, Drag, Pointer, ToolContext } from './tool.js';

/** Metres. */
export const BOX_SIDE = { min: 0.01, max: 10_000 };
const MIN_DRAWN_HEIGHT = 0.1;

interface BoxBase {
  corner: Vec3;
  /** The axis that it rises along, out of the surface. */
  rise: Vec3;
  opposite?: Vec3;
}

/** Draws a blockout or keep-out box: two corners of its base on a surface, then its height. */
export class BoxTool implements CanvasTool {
  private readonly base = signal<BoxBase | undefined>(undefined);

  constructor(
    private readonly context: ToolContext,
    private readonly label: string,
    private readonly add: typeof addBox,
    /** The height in metres of a box drawn from straight above, where the mouse cannot set one. */
    private readonly usualHeight: number,
  ) {}

  hint(): string {
    if (!this.base.value) return 'Drag out the base of the box on a surface, or click two of its corners.';
    return this.base.value.opposite ? 'Move the mouse to set the height, and click.' : 'Click the opposite corner.';
  }

  hover(pointer: Pointer): void {
    const base = this.base.value ?? this.begin(pointer);
    const box = this.base.value && this.boxAt(this.base.value, pointer);
    this.context.marks.value = [
      ...(box ? boxMark(box, COLORS.selected) : []),
      ...(base ? dotMark(base.corner, COLORS.selected) : []),
    ];
  }

  click(pointer: Pointer): void {
    const base = this.base.value;
    if (base?.opposite) return this.finish(this.boxAt(base, pointer)!, pointer);
    this.base.value = base ? { ...base, opposite: this.oppositeAt(base, pointer) } : this.begin(pointer);
    this.hover(pointer);
  }

  drag(from: Pointer): Drag {
    return dragAsClicks(this, this.base.value ? undefined : from);
  }

  cancel(): boolean {
    const wasBegun = this.base.value !== undefined;
    this.base.value = undefined;
    return wasBegun;
  }

  private begin(pointer: Pointer): BoxBase | undefined {
    const { picker, state } = this.context;
    const target = picker.surfacePointAt(pointer, snapStep(state, pointer));
    if (!target) return undefined;
    const normal = target.normal ?? (picker.lens.value.isOrthographic ? picker.lens.value.forward : UP);
    const axis = mainAxisOf(normal);
    return { corner: target.point, rise: unitAxis(axis, Math.sign(normal[axis])) };
  }

  /** Undefined while the base would have no area, or be too large. */
  private oppositeAt({ corner, rise }: BoxBase, pointer: Pointer): Vec3 | undefined {
    const step = snapStep(this.context.state, pointer);
    const point = pointOnPlane(this.context.picker.lens.value.rayAt(pointer), corner, rise);
    const opposite = point?.map((value, axis) => (rise[axis] ? corner[axis] : snapTo(value, step))) as Vec3 | undefined;
    const isSide = (side: number): boolean => side >= BOX_SIDE.min && side <= BOX_SIDE.max;
    return opposite?.every((value, axis) => rise[axis] || isSide(Math.abs(value - corner[axis])))
      ? opposite
      : undefined;
  }

  private boxAt(base: BoxBase, pointer: Pointer): Bounds | undefined {
    const { corner, rise, opposite } = base;
    if (!opposite) return boundsOfPoints([corner, this.oppositeAt(base, pointer) ?? corner]);
    const drawn = nearestAlong({ origin: opposite, direction: rise }, this.context.picker.lens.value.rayAt(pointer));
    const height = clamp(snapTo(drawn ?? 0, snapStep(this.context.state, pointer)), -BOX_SIDE.max, BOX_SIDE.max);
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
