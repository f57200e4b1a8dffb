import { add, advance, scale, UP, type Vec3 } from '../../math/vec3.js';
import type { Service } from '../../project/dress-settings.js';
import type { Finish } from '../finish.js';
import type { Builder, Profile } from './prop-builder.js';
import * as paint from './paints.js';

export const ORIGIN: Vec3 = [0, 0, 0];
export const [RIGHT, FRONT]: Vec3[] = [[1, 0, 0], [0, 0, 1]]; // prettier-ignore

/** A profile from its radii and heights in turn. */
export const profile = (...values: number[]): Profile =>
  values.flatMap((radius, index): Profile => (index % 2 === 0 ? [[radius, values[index + 1]]] : []));

/** An outline from its X and Y values in turn. */
export const outline = profile;

export function shine(kit: Builder, point: Vec3, color: Vec3, strength: number, range: number): void {
  kit.lamps.push({ point, color: scale(color, strength), range });
}

/** A stub of pipe that ends at `point`, where a pipe may be joined on. */
export function nozzle(
  kit: Builder,
  point: Vec3,
  service: Service,
  diameter: number,
  length = 0.2,
  direction = UP,
): void {
  const [radius, collar] = [diameter / 2, diameter * 0.55 + 0.04];
  const shape = profile(radius, 0, radius, length - 0.03, collar, length - 0.03, collar, length);
  kit.latheAlong(paint.DARK_STEEL, advance(point, direction, -length), direction, shape);
  kit.ports.push({ point, direction, service, diameter });
}

/** A bright heart with tongues that lean out of it. A candle's has only the heart. */
export function flame(kit: Builder, base: Vec3, height: number): void {
  const tongue = (width: number, rise: number): Profile =>
    profile(width * 0.5, 0, width, rise * 0.27, width * 0.5, rise * 0.62, 0, rise);
  kit.lathe(paint.FLAME_CORE, base, tongue(height * 0.2, height * 0.75), 5);
  if (height <= 0.1) return;
  kit.at(base, [0, kit.random.between(0, 120), 0], () =>
    kit.around(3, (i) =>
      kit.at([0, height * (0.06 + 0.05 * i), height * 0.09], [4, 0, 9], () =>
        kit.lathe(paint.FLAMES[i], ORIGIN, tongue(height * 0.15, height * (0.95 - 0.18 * i)), 4),
      ),
    ),
  );
}

export function candle(kit: Builder, base: Vec3, height = 0.16): void {
  kit.lathe(paint.BRASS, base, profile(0.055, 0, 0.02, 0.03), 6);
  kit.rod(paint.WHITE, add(base, [0, 0.02, 0]), add(base, [0, height, 0]), 0.018, 5);
  flame(kit, add(base, [0, height, 0]), 0.1);
}

/** Four legs at the corners of a rectangle round the origin. */
export function legs(kit: Builder, finish: Finish, width: number, depth: number, height: number, size: number): void {
  kit.both((x) => kit.both((z) => kit.box(finish, [(x * width) / 2, 0, (z * depth) / 2], [size, height, size])));
}

export function jug(kit: Builder, finish: Finish, base: Vec3, height: number): void {
  const shape = profile(0.2, 0, 0.36, 0.35, 0.3, 0.62, 0.15, 0.82, 0.21, 1, 0.13, 0.9);
  kit.lathe(finish, base, shape.map(([radius, level]) => [radius * height, level * height]), 7); // prettier-ignore
}

/** A dial that faces +Z. */
export function gauge(kit: Builder, [x, y, z]: Vec3, radius: number): void {
  kit.rod(paint.DARK_STEEL, [x, y, z - 0.03], [x, y, z + 0.03], radius, 10);
  kit.spot(paint.WHITE, [x, y, z + 0.034], radius * 0.8);
  kit.at([x, y, z + 0.038], [0, 0, kit.random.between(-60, 60)], () =>
    kit.patch(paint.RED, ORIGIN, radius * 0.14, radius * 0.7),
  );
}

/** A row of small lamps that faces +Z. */
export function signals(kit: Builder, [x, y, z]: Vec3, count: number, pitch = 0.08): void {
  const half = ((count - 1) * pitch) / 2;
  kit.spread(count, x - half, x + half, (at) => kit.patch(kit.random.pick(paint.SIGNALS), [at, y, z], 0.035, 0.035));
}

export function louvres(kit: Builder, [x, y, z]: Vec3, width: number, count: number): void {
  kit.spread(count, y, y + (count - 1) * 0.05, (at) => kit.patch(paint.BLACK, [x, at, z], width, 0.02));
}

/** A yellow warning triangle that faces +Z. */
export function warning(kit: Builder, point: Vec3, radius: number): void {
  kit.spot(paint.BLACK, point, radius, 3);
  kit.spot(paint.YELLOW, add(point, [0, 0, 0.003]), radius * 0.8, 3);
  kit.patch(paint.BLACK, add(point, [0, -radius * 0.08, 0.006]), radius * 0.11, radius * 0.46);
  kit.patch(paint.BLACK, add(point, [0, -radius * 0.29, 0.006]), radius * 0.11, radius * 0.11);
}
