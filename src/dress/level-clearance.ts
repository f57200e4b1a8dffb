// Tests items against the level with few casts: where one box is clear, so is every solid inside it.
import type { Solid } from '../collision/solid.js';
import { contains, type Bounds } from '../math/bounds.js';
import { cross, dot, heading, lerp, normalize, reject, type Vec3 } from '../math/vec3.js';
import { stationAt } from '../route/spans.js';
import { RESTING_GAP, type Assembly } from './assembly.js';
import { neighbour, type Run, type RunSpan } from './run.js';
import type { Surroundings } from './surroundings.js';
import { axesOf, boundsAlong, boxAlong, type Axes } from './volume.js';

/** The margins of the boxes round a span, as shares of the pipe's size. The wide one holds flanges, and the narrow one holds bands. */
const MARGINS = { straight: [0.8, 0.1], bend: [0.1] };

/** The boxes round a span, from the widest. `isClear` caches a box's collision test. */
interface Envelope {
  axes: Axes;
  boxes: { bounds: Bounds; isClear: boolean | undefined }[];
}

/** Whether solids touch no level mesh. One cast tells, if the box that holds them along the axes is clear. */
export function areClearOfLevel(surroundings: Surroundings, solids: readonly Solid[], axes: Axes): boolean {
  if (solids.length > 1 && surroundings.isClearOfLevel(boxAlong(axes, boundsAlong(axes, solids)))) return true;
  return solids.every((solid) => surroundings.isClearOfLevel(solid));
}

function envelopeOf(run: Run, span: RunSpan): Envelope {
  const { width, height } = run.section;
  const envelope = (axes: Axes, centre: Vec3, boundsFor: (margin: number) => Bounds): Envelope => ({
    axes,
    boxes: MARGINS[span.bend ? 'bend' : 'straight'].map((share) => {
      const bounds = boundsFor(share * Math.min(width, height));
      for (let axis = 0; axis < 3; axis++) {
        bounds.min[axis] += dot(centre, axes[axis]);
        bounds.max[axis] += dot(centre, axes[axis]);
      }
      return { bounds, isClear: undefined };
    }),
  });
  if (span.bend) {
    const { angle, radius, inward } = span.bend;
    const end = stationAt(span, span.length).point;
    const centre = lerp(lerp(span.point, end, 0.5), stationAt(span, span.length / 2).point, 0.5);
    return envelope(axesOf(heading(span.point, end), cross(span.forward, inward)), centre, (margin) => {
      const y = run.size / 2 + margin;
      const x = y + (radius * (1 - Math.cos(angle / 2))) / 2;
      const z = y + radius * Math.sin(angle / 2);
      return { min: [-x, -y, -z], max: [x, y, z] };
    });
  }
  // The box stops short of the pipe's end, which may lie on a wall, but includes the joint at an elbow.
  const beyond = (step: -1 | 1): number => (neighbour(run, span, step) ? RESTING_GAP : -RESTING_GAP);
  return envelope(axesOf(span.forward, span.up), span.point, (margin) => ({
    min: [-width / 2 - margin, -height / 2 - margin, -beyond(-1)],
    max: [width / 2 + margin, height / 2 + margin, span.length + beyond(1)],
  }));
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
