import { boundsOfPositions, emptyBounds, include, type Bounds } from '../../math/bounds.js';
import { frame, IDENTITY, multiply, placement, transformPoint } from '../../math/matrix.js';
import { add, distance, heading, uprightTo, type Vec3 } from '../../math/vec3.js';
import type { Finish, LitPart, Triangles } from '../finish.js';
import { once } from '../once.js';
import type { Port } from '../plan.js';
import { Random } from '../random.js';
import { paintShapes } from './paint-shapes.js';
import { byTexture, trianglesOf, type Polygon, type Shape } from './shapes.js';

export interface Lamp {
  point: Vec3;
  /** Linear RGB, multiplied by the lamp's intensity. */
  color: Vec3;
  range: number;
}

/**
 * A piece of furniture or a fitting. Its front faces +Z. One that stands has its feet at Y = 0; one on a wall has its
 * back at Z = 0, at its height above the floor; one on a ceiling has its top at Y = 0.
 */
export interface Prop {
  name: string;
  geometry: Triangles;
  /** Painted on the first call, because routing does not need them. */
  parts: () => LitPart[];
  /** Rounded to the millimetre, so that layouts do not depend on how a JavaScript engine rounds a sine. */
  bounds: Bounds;
  /** The bounds of the parts that start below head height. */
  footprint: Bounds;
  ports: Pick<Port, 'point' | 'direction' | 'service' | 'diameter'>[];
  lamps: Lamp[];
  /** It belongs to a wall, and casts no shade on the floor. */
  isFitting: boolean;
}

export type Profile = [radius: number, height: number][];
export type Point2 = [x: number, y: number];

const HEAD_HEIGHT = 2;
const FULL_TURN = 2 * Math.PI;

const toMillimetres = ({ min, max }: Bounds): Bounds => {
  const [low, high] = [min, max].map((corner) => corner.map((value) => Math.round(value * 1000) / 1000 + 0) as Vec3);
  return { min: low, max: high };
};

const withoutRepeats = (points: Vec3[]): Vec3[] =>
  points.filter((point, i) => distance(point, points.at(i - 1)!) > 1e-6);

/** Builds a piece from simple shapes. */
export class Builder {
  /** For what should look random but be the same in every copy. */
  readonly random = new Random(1);
  readonly ports: Prop['ports'] = [];
  readonly lamps: Lamp[] = [];
  isFitting = false;
  private readonly shapes: Shape[] = [];
  private readonly bounds = emptyBounds();
  private readonly footprint = emptyBounds();
  private matrix = IDENTITY;

  /** Draws in a space that is turned by degrees about X, Y and Z, and then moved. */
  at(position: Vec3, degrees: Vec3, draw: () => void, size?: Vec3): void {
    this.within(placement(position, degrees, size), draw);
  }

  /** Draws on the left, and then on the right. */
  both(draw: (side: number) => void): void {
    [-1, 1].forEach((side) => draw(side));
  }

  /** Draws evenly from one value to another. */
  spread(count: number, from: number, to: number, draw: (value: number, index: number) => void): void {
    for (let i = 0; i < count; i++) draw(count === 1 ? from : from + ((to - from) * i) / (count - 1), i);
  }

  /** Draws evenly round the Y axis. */
  around(count: number, draw: (index: number) => void): void {
    for (let i = 0; i < count; i++) this.at([0, 0, 0], [0, (360 * i) / count, 0], () => draw(i));
  }

  /** A box, given the centre of its base and its size. Its edges may be bevelled. */
  box(finish: Finish, [x, y, z]: Vec3, [width, height, depth]: Vec3, cutOff = 0): void {
    const bevel = Math.min(cutOff, width / 3.2, height / 2.2, depth / 3.2);
    const ring = (level: number, inset: number): Vec3[] => {
      const [a, b, cut] = [width / 2 - inset, depth / 2 - inset, bevel - inset / 2];
      const corners: Point2[] = bevel ? [[a, b - cut], [a, cut - b], [a - cut, -b], [cut - a, -b]] : [[a, b], [a, -b]]; // prettier-ignore
      const half = (way: number): Vec3[] => corners.map((at) => [x + way * at[0], y + level, z + way * at[1]]);
      return half(1).concat(half(-1));
    };
    const lower = y > 0 ? [ring(0, bevel), ring(bevel, 0)] : [ring(0, 0)];
    this.loft(finish, bevel ? [...lower, ring(height - bevel, 0), ring(height, bevel)] : [ring(0, 0), ring(height, 0)]);
  }

  /** A surface of revolution about the Y axis. The profile goes up the outside, and for a bowl back down the inside. */
  lathe(finish: Finish, [x, y, z]: Vec3, profile: Profile, sides = 10): void {
    const angles = Array.from({ length: sides }, (_, side) => ((side + 0.5) * FULL_TURN) / sides);
    const rings = profile.map(([radius, height]) =>
      angles.map((angle): Vec3 => [x + radius * Math.sin(angle), y + height, z + radius * Math.cos(angle)]),
    );
    const [first, last] = [profile[0], profile.at(-1)!];
    const isLoop = first[0] === last[0] && first[1] === last[1];
    this.loft(finish, rings, { isCapped: !isLoop, roundAbout: sides > 8 ? [x, y, z] : undefined });
  }

  /** A lathe whose axis runs from one point towards another. */
  latheAlong(finish: Finish, from: Vec3, direction: Vec3, profile: Profile, sides?: number): void {
    this.within(frame(from, uprightTo(direction), direction), () => this.lathe(finish, [0, 0, 0], profile, sides));
  }

  /** A round bar, which may taper. */
  rod(finish: Finish, from: Vec3, to: Vec3, radius: number, sides = 6, endRadius = radius): void {
    this.latheAlong(finish, from, heading(from, to), [[radius, 0], [endRadius, distance(from, to)]], sides); // prettier-ignore
  }

  /** A hoop of square section round an axis. */
  hoop(finish: Finish, centre: Vec3, axis: Vec3, radius: number, thickness: number, sides = 10): void {
    const [inner, outer, half] = [radius - thickness / 2, radius + thickness / 2, thickness / 2];
    this.latheAlong(finish, centre, axis, [[inner, -half], [outer, -half], [outer, half], [inner, half], [inner, -half]], sides); // prettier-ignore
  }

  /** A lumpy ball, for leaves, sacks and stones. */
  blob(finish: Finish, centre: Vec3, [width, height, depth]: Vec3, roughness = 0.15, sides = 7): void {
    const rings = [-0.92, -0.5, 0.1, 0.62, 0.95].map((level, row) =>
      Array.from({ length: sides }, (_, side): Vec3 => {
        const angle = ((side + row / 2) * FULL_TURN) / sides;
        const reach = Math.sqrt(1 - level * level) * (1 + this.random.between(-roughness, roughness));
        return add(centre, [width * reach * Math.sin(angle), height * level, depth * reach * Math.cos(angle)]);
      }),
    );
    this.loft(finish, rings, { isFaceted: true });
  }

  /** A convex outline, counter-clockwise from the front, that runs from one Z to another. */
  prism(finish: Finish, outline: Point2[], back: number, front: number): void {
    this.loft(finish, [back, front].map((z) => outline.map(([x, y]): Vec3 => [x, y, z]))); // prettier-ignore
  }

  /** A flat convex shape that faces +Z, for what is painted on. */
  decal(finish: Finish, outline: Point2[], z: number): void {
    this.addShape(finish, [{ points: outline.map(([x, y]) => [x, y, z]) }]);
  }

  /** A painted rectangle, by the middle of its bottom. */
  patch(finish: Finish, [x, y, z]: Vec3, width: number, height: number): void {
    const [left, right] = [x - width / 2, x + width / 2];
    this.decal(finish, [[left, y], [right, y], [right, y + height], [left, y + height]], z); // prettier-ignore
  }

  /** A painted disc. */
  spot(finish: Finish, [x, y, z]: Vec3, radius: number, sides = 10): void {
    const angles = Array.from({ length: sides }, (_, side) => (side * FULL_TURN) / sides);
    this.decal(finish, angles.map((angle) => [x - radius * Math.sin(angle), y + radius * Math.cos(angle)]), z); // prettier-ignore
  }

  toProp(name: string): Prop {
    const { shapes } = this;
    const bounds = toMillimetres(this.bounds);
    const footprint = Number.isFinite(this.footprint.min[0]) ? toMillimetres(this.footprint) : bounds;
    return {
      name,
      geometry: trianglesOf(byTexture(shapes).flat()),
      parts: once(() => paintShapes(shapes)),
      bounds,
      footprint,
      ports: this.ports,
      lamps: this.lamps,
      isFitting: this.isFitting,
    };
  }

  private within(matrix: number[], draw: () => void): void {
    const outer = this.matrix;
    this.matrix = multiply(outer, matrix);
    draw();
    this.matrix = outer;
  }

  /** Joins rings of points, each counter-clockwise as seen from the next. `roundAbout` smooths them round an upright axis. */
  private loft(
    finish: Finish,
    rings: Vec3[][],
    style: { isCapped?: boolean; isFaceted?: boolean; roundAbout?: Vec3 } = {},
  ): void {
    const { isCapped = true, isFaceted, roundAbout } = style;
    const faces: Polygon[] = isCapped ? [{ points: rings[0].toReversed() }, { points: rings.at(-1)! }] : [];
    for (let row = 1; row < rings.length; row++) {
      const [below, above] = [rings[row - 1], rings[row]];
      for (let side = 0; side < below.length; side++) {
        const next = (side + 1) % below.length;
        const points = [below[side], below[next], above[next], above[side]];
        if (isFaceted) faces.push({ points: points.toSpliced(2, 1) }, { points: points.slice(1) });
        else faces.push({ points, roundAbout });
      }
    }
    this.addShape(finish, faces);
  }

  private addShape(finish: Finish, outlines: Polygon[]): void {
    const faces: Polygon[] = [];
    const positions: number[] = [];
    for (const outline of outlines) {
      const points = withoutRepeats(outline.points);
      if (points.length < 3) continue;
      faces.push({ points, roundAbout: outline.roundAbout });
      for (let i = 0; i < points.length; i++) {
        const point = transformPoint(this.matrix, points[i]);
        positions.push(point[0], point[1], point[2]);
      }
    }
    const bounds = boundsOfPositions(positions);
    include(this.bounds, bounds);
    if (bounds.min[1] < HEAD_HEIGHT) include(this.footprint, bounds);
    this.shapes.push({ finish, faces, matrix: this.matrix, positions });
  }
}

export type PropDrawings = Record<string, (kit: Builder) => void>;
