import { frame } from '../../math/matrix.js';
import { advance, angleBetween, distance, heading, lerp, negate, UP, uprightTo, type Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import { sectionOf, strandsOf } from '../../project/section.js';
import { flexOf } from '../../project/styles.js';
import type { CableHold } from '../../route/centreline.js';
import { plugLengthOf } from '../../route/hang/anchors.js';
import { CLIP_REACH } from '../../route/hang/holds.js';
import type { Station } from '../../route/spans.js';
import { paletteOf, type Palette } from '../palette.js';
import type { Dressing, Finish, Trim } from '../piece.js';
import { isClear, type Surroundings } from '../surroundings.js';
import type { Course } from './course.js';

/** Metres above a hook in which a ceiling is looked for. */
const HOOK_DROP = 6;
/** Metres. */
const [ROD, PLATE, CLIP] = [0.008, 0.006, 0.02];
/** Metres by which hardware stands off its surface, so that it does not graze the next face at an edge. */
const SEAT = 0.001;
const PLATE_SIZES = { hook: 0.05, clip: 0.03 };
const PLUG_COLOR = '#303339';
/** The outside of a hose's ferrule, in diameters of the hose. */
const FERRULE_SWELL = 1.24;
/** Radians within which a clip stands square on its surface. */
const SQUARE = 0.05;

/** Adds the plugs, ties, hooks and clips of one cable to its dressing. */
export class Hardware {
  private readonly palette: Palette;
  private readonly width: number;
  private distance = 0;

  constructor(
    private readonly dressing: Dressing,
    private readonly pipe: Pipe,
    private readonly course: Course,
    private readonly surroundings: Surroundings,
  ) {
    this.palette = paletteOf(pipe);
    this.width = sectionOf(pipe).width;
  }

  /** A plug is wider than its cable, so it is left out where it does not fit. */
  end(side: 'start' | 'end', isOnSurface: boolean): void {
    const { course, width, palette } = this;
    const { end: name } = flexOf(this.pipe)!;
    if (name === 'eye plate' && !isOnSurface) return;
    const at = side === 'start' ? 0 : course.length;
    const { point, forward } = course.at(at);
    const inward = side === 'start' ? forward : negate(forward);
    const length = name === 'eye plate' ? PLATE : Math.min(plugLengthOf(width), course.length / 3);
    const size = name === 'eye plate' ? 2.4 * width : 1.35 * width + (name === 'plug' ? 0.011 : 0.006);
    const [from, to] = [advance(point, inward, PLATE), advance(point, inward, PLATE + length)];
    if (!isClear(this.surroundings, { kind: 'cylinder', from, to, radius: size / 2 })) return;
    this.begin(name, at);
    const [foot, tip] = [advance(point, inward, Math.min(SEAT, length / 2)), advance(point, inward, length)];
    const along = (share: number): Vec3 => lerp(foot, tip, share);
    if (name === 'eye plate') this.bar('cylinder', foot, tip, size, palette.hardware, 'mount');
    else if (name === 'plug') {
      // A cone is open at its foot, and too narrow at its tip for a bunch.
      const part = isOnSurface && strandsOf(this.pipe) === 1 ? 'reducer' : 'cylinder';
      this.bar(part, foot, tip, size, { ...palette.rubber, color: PLUG_COLOR }, 'plug');
    } else {
      this.bar('cylinder', foot, along(0.42), 0.9 * size, palette.brass);
      this.bar('nut', along(0.08), along(0.34), 1.08 * size, palette.brass);
      this.bar('collar', along(0.4), advance(tip, inward, PLATE), FERRULE_SWELL * width, palette.hardware, 'ferrule');
    }
  }

  tie(at: number): void {
    this.band(this.begin('cable tie', at), 0.015, this.palette.support);
  }

  /** A hook hangs on a rod from the surface beside it or the ceiling above. With neither, nothing is drawn. */
  hold({ kind, toward }: CableHold, at: number): void {
    const { surroundings, width, palette } = this;
    const { point } = this.course.at(at);
    const surface =
      (toward && surroundings.findSurface(point, advance(point, toward, CLIP_REACH + width))) ??
      surroundings.findSurface(point, advance(point, UP, HOOK_DROP));
    if (!surface || surface.distance <= width / 2) return;
    this.band(this.begin(kind, at), CLIP, palette.hardware);
    const from = advance(point, heading(point, surface.point), 0.4 * width);
    const { normal } = surface;
    const foot = advance(surface.point, normal, SEAT);
    const lean = angleBetween(heading(surface.point, point), normal);
    const plate = {
      from: advance(foot, normal, PLATE),
      to: advance(foot, normal, 2 * PLATE),
      radius: PLATE_SIZES[kind] / 2,
    };
    const fits = isClear(surroundings, { kind: 'cylinder', ...plate });
    if (kind === 'clip' && lean < SQUARE && fits) return this.bar('box', from, foot, CLIP, palette.hardware);
    this.bar('rod', from, advance(foot, normal, (ROD * Math.sin(lean)) / 2), ROD, palette.hardware);
    if (fits) this.bar('cylinder', foot, plate.from, PLATE_SIZES[kind], palette.hardware);
  }

  private begin(name: string, at: number): Station {
    const station = this.course.at(at);
    this.dressing.items.push({ name, point: station.point });
    this.distance = at;
    return station;
  }

  private band({ point, forward }: Station, length: number, finish: Finish): void {
    const [from, to] = [advance(point, forward, -length / 2), advance(point, forward, length / 2)];
    this.bar('cylinder', from, to, 1.1 * this.width + 0.003, finish);
  }

  private bar(part: string, from: Vec3, to: Vec3, size: number, finish: Finish, trim?: Trim): void {
    const { pieces, items } = this.dressing;
    const forward = heading(from, to);
    const matrix = frame(lerp(from, to, 0.5), forward, uprightTo(forward), [size, size, distance(from, to)]);
    pieces.push({ part, matrix, finish, distance: this.distance, trim, item: items.length - 1 });
  }
}
