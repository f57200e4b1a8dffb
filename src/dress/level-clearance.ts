// Tests items against the level with few casts: where one box is clear, so is every solid inside it.
import { boundsAlong, type Axes, type Solid } from '../collision/solid.js';
import { contains, type Bounds } from '../math/bounds.js';
import { advance, cross, dot, heading, lerp, normalize, reject, type Vec3 } from '../math/vec3.js';
import { pointAt } from '../route/spans.js';
import { RESTING_GAP, type Assembly } from './assembly.js';
import { neighbour, type Run, type RunSpan } from './run.js';
import type { Surroundings } from './surroundings.js';
import { axesOf, boxAlong } from './volume.js';

/** The margins of the boxes round a span, as shares of the pipe's size. The wide one holds flanges, and the narrow one holds bands. */
const [WIDE, NARROW] = [0.8, 0.1];

/** A box round a span. `isClear` caches its collision test. */
interface Box {
  bounds: Bounds;
  isClear: boolean | undefined;
}

/** The boxes round a span, from the widest, and the axes that they lie on. */
interface Envelope {
  axes: Axes;
  boxes: Box[];
}

/** Whether solids touch no level mesh. One cast tells, if the box that holds them along the axes is clear. */
export function areClearOfLevel(surroundings: Surroundings, solids: readonly Solid[], axes: Axes): boolean {
  if (solids.length > 1 && surroundings.isClearOfLevel(boxAlong(axes, boundsAlong(axes, solids)))) return true;
  return solids.every((solid) => surroundings.isClearOfLevel(solid));
}

function boxRound(centre: Vec3, axes: Axes, width: number, height: number, length: number): Box {
  const middle: Vec3 = [dot(centre, axes[0]), dot(centre, axes[1]), dot(centre, axes[2])];
  const size: Vec3 = [width, height, length];
  return { bounds: { min: advance(middle, size, -0.5), max: advance(middle, size, 0.5) }, isClear: undefined };
}

function envelopeOf(run: Run, span: RunSpan): Envelope {
  const { width, height } = run.section;
  const swell = 2 * Math.min(width, height);
  if (span.bend) {
    const { angle, radius, inward } = span.bend;
    const end = pointAt(span, span.length);
    const centre = lerp(lerp(span.point, end, 0.5), pointAt(span, span.length / 2), 0.5);
    const axes = axesOf(heading(span.point, end), cross(span.forward, inward));
    const size = run.size + NARROW * swell;
    const bulge = radius * (1 - Math.cos(angle / 2));
    return { axes, boxes: [boxRound(centre, axes, size + bulge, size, size + 2 * radius * Math.sin(angle / 2))] };
  }
  // The box stops short of the pipe's end, which may lie on a wall, but includes the joint at an elbow.
  const before = neighbour(run, span, -1) ? RESTING_GAP : -RESTING_GAP;
  const after = neighbour(run, span, 1) ? RESTING_GAP : -RESTING_GAP;
  const centre = advance(span.point, span.forward, (span.length + after - before) / 2);
  const axes = axesOf(span.forward, span.up);
  const boxWith = (margin: number): Box =>
    boxRound(centre, axes, width + margin * swell, height + margin * swell, span.length + before + after);
  return { axes, boxes: [boxWith(WIDE), boxWith(NARROW)] };
}

/** Tests the items of one run. Small ones share a box round their whole span. */
export class LevelClearance {
  private readonly envelopes: Envelope[] = [];

  constructor(
    private readonly run: Run,
    private readonly surroundings: Surroundings,
  ) {}

  isClear({ kind, toward, station, span, solids }: Assembly): boolean {
    const { surroundings } = this;
    // The box round a support must lie flat on its surface, even under a sloped run.
    if (toward && (kind === 'support' || kind === 'trunnion'))
      return areClearOfLevel(surroundings, solids, axesOf(toward, normalize(reject(station.forward, toward))));
    const { axes, boxes } = (this.envelopes[span.index] ??= envelopeOf(this.run, span));
    const bounds = boundsAlong(axes, solids);
    for (const box of boxes) {
      if (!contains(box.bounds, bounds)) break;
      if ((box.isClear ??= surroundings.isClearOfLevel(boxAlong(axes, box.bounds)))) return true;
    }
    return areClearOfLevel(surroundings, solids, axes);
  }
}
