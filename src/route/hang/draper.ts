import { advance, lerp, UP, type Vec3 } from '../../math/vec3.js';
import type { CableSpace } from './cable-space.js';
import { drapeOfLength, drapeWith, pointsOf, type SheetPoint } from './catenary.js';
import { Ground } from './ground.js';
import { Sheet } from './guide.js';

const MAX_SURVEYS = 8;
/** The air above a cable is searched in strips of this many metres, but in no more than so many. */
const [STRIP, MAX_STRIPS] = [0.2, 400];

/** A cable in its sheet. It `isShort` if more length would only make it land more tightly than it may. */
export interface Draped {
  points: Vec3[];
  isShort: boolean;
}

/** Drapes a cable from the ends of a clear guide line, over whatever lies under that. */
export class Draper {
  private readonly sheet: Sheet;
  private readonly ground: Ground;
  private under: SheetPoint[];
  private surveysLeft: number;
  /** Whether nothing can still be lying between the guide and the cable. */
  private isSurveyed: boolean;

  /** With no `depth` to look for ground in, the cable hangs freely or not at all. */
  constructor(
    private readonly space: CableSpace,
    guide: Vec3[],
    depth = 0,
  ) {
    this.sheet = new Sheet(guide);
    this.ground = new Ground(space, this.sheet, depth);
    this.under = this.sheet.ends;
    this.surveysLeft = depth > 0 ? MAX_SURVEYS : 0;
    this.isSurveyed = depth === 0;
  }

  /** Undefined if it would cut something. `landing` is the least radius in which it may come down on the ground. */
  drape(length: number, landing: number): Draped | undefined {
    const { space, sheet } = this;
    if (sheet.width < 1e-4) return space.cutOf(sheet.guide) ? undefined : { points: sheet.guide, isShort: false };
    for (;;) {
      const landed = drapeWith(this.under, landing);
      const isShort = landed.touches.length > 2 && landed.length < length;
      const flat = pointsOf(this.under, isShort ? landed : drapeOfLength(this.under, length), sheet.corners);
      const points = flat.map((point) => sheet.toWorld(point));
      const cut = space.cutOf(points)?.segment ?? (this.isSurveyed ? undefined : this.firstUnder(flat, points));
      if (cut === undefined) {
        this.isSurveyed = true;
        return { points, isShort };
      }
      if (this.surveysLeft-- <= 0) return undefined;
      this.ground.survey(flat[cut].x, flat[cut + 1].x);
      this.under = this.ground.points();
    }
  }

  /** The first segment of a cable that has something between itself and the guide, so that it should lie on that. */
  private firstUnder(flat: SheetPoint[], points: Vec3[]): number | undefined {
    const { space, sheet } = this;
    const strips = Math.min(Math.ceil(sheet.width / STRIP), MAX_STRIPS);
    const width = sheet.width / strips;
    const drops = Math.ceil(Math.min(width, STRIP) / (1.6 * space.reach));
    const placeAt = (x: number): { segment: number; point: Vec3 } => {
      const segment = flat.findIndex((other) => other.x >= x) - 1;
      const [from, to] = [flat[segment], flat[segment + 1]];
      return { segment, point: lerp(points[segment], points[segment + 1], (x - from.x) / (to.x - from.x)) };
    };
    for (let strip = 0; strip < strips; strip++) {
      // One wide ball clears most strips. It stops above the cable, so that it does not meet the floor.
      const [x, wide] = [(strip + 0.5) * width, Math.min(width, STRIP) / 2 + space.reach];
      const [top, bottom] = [sheet.guideAt(x), advance(placeAt(x).point, UP, wide)];
      if (space.hit(top[1] > bottom[1] ? top : bottom, bottom, wide) === undefined) continue;
      for (let drop = 0; drop < drops; drop++) {
        const at = (strip + (drop + 0.5) / drops) * width;
        const { segment, point } = placeAt(at);
        if (space.cutOf([sheet.guideAt(at), point])) return segment;
      }
    }
    return undefined;
  }
}
