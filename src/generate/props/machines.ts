import { UP, type Vec3 } from '../../math/vec3.js';
import type { Service } from '../../project/dress-settings.js';
import type { Finish } from '../finish.js';
import { FRONT, gauge, legs, louvres, nozzle, ORIGIN, outline, profile, RIGHT } from './details.js';
import { shine, signals, warning } from './details.js';
import type { Builder, Profile, PropDrawings } from './prop-builder.js';
import * as paint from './paints.js';

const { STEEL, DARK_STEEL, CONCRETE, YELLOW, BLACK } = paint;

/** A vessel with dished ends. */
const vessel = (radius: number, length: number): Profile =>
  [[0.3, 0], [0.75, 0.12], [1, 0.38]].flatMap(([share, rise]): Profile => [[radius * share, radius * rise], [radius * share, length - radius * rise]]).sort((a, b) => a[1] - b[1]); // prettier-ignore

function band(kit: Builder, finish: Finish, from: Vec3, axis: Vec3, radius: number, width: number, sides = 16): void {
  kit.latheAlong(finish, from, axis, profile(radius, 0, radius, width), sides);
}

function plinth(kit: Builder, width: number, depth: number): void {
  kit.box(YELLOW, ORIGIN, [width, 0.1, depth]);
  kit.box(CONCRETE, [0, 0.1, 0], [width, 0.04, depth]);
}

/** A cradle under a vessel that lies along Z. */
function saddle(kit: Builder, z: number, radius: number, top: number): void {
  kit.prism(
    DARK_STEEL,
    outline(-radius * 0.85, 0.14, radius * 0.85, 0.14, radius * 0.7, top, -radius * 0.7, top),
    z - 0.07,
    z + 0.07,
  );
}

function motor(kit: Builder, finish: Finish, [x, y, z]: Vec3, radius: number, length: number): void {
  kit.latheAlong(finish, [x, y, z], FRONT, vessel(radius, length), 12);
  kit.at([x, y, z + length * 0.2], [90, 0, 0], () =>
    kit.around(12, () => kit.box(finish, [radius, 0, 0], [radius * 0.24, length * 0.6, 0.014])),
  );
  kit.box(finish, [x, y + radius * 0.8, z + length / 2], [radius * 0.8, radius * 0.6, radius], 0.012);
  kit.box(DARK_STEEL, [x, y - radius * 1.25, z + length / 2], [radius * 1.5, radius * 0.5, length * 0.7]);
}

function pump(kit: Builder, finish: Finish, service: Service): void {
  plinth(kit, 0.9, 1.8);
  kit.box(DARK_STEEL, [0, 0.14, 0], [0.62, 0.12, 1.6]);
  motor(kit, finish, [0, 0.54, 0.05], 0.23, 0.72);
  kit.box(YELLOW, [0, 0.26, -0.1], [0.26, 0.42, 0.3], 0.05);
  kit.latheAlong(finish, [0, 0.58, -0.56], FRONT, profile(0.2, 0, 0.32, 0.05, 0.32, 0.2, 0.14, 0.26, 0.1, 0.34), 14);
  kit.box(finish, [0, 0.26, -0.43], [0.36, 0.12, 0.16]);
  kit.rod(finish, [0.2, 0.6, -0.44], [0.2, 0.98, -0.44], 0.075, 10);
  nozzle(kit, [0.2, 1.15, -0.44], service, 0.114);
  kit.rod(finish, [0, 0.58, -0.54], [-0.2, 0.58, -0.72], 0.085, 10);
  kit.lathe(finish, [-0.2, 0.26, -0.72], profile(0.06, 0, 0.06, 0.18, 0.11, 0.24, 0.11, 0.48, 0.06, 0.55));
  nozzle(kit, [-0.2, 1, -0.72], 'water', 0.114);
  gauge(kit, [0.2, 0.98, -0.33], 0.06);
}

function standingTank(kit: Builder, finish: Finish, stripe: Finish, service: Service): void {
  const radius = 0.8;
  kit.lathe(CONCRETE, ORIGIN, profile(0.92, 0, 0.92, 0.1, 0.89, 0.13), 16);
  legs(kit, DARK_STEEL, 1, 1, 0.75, 0.1);
  kit.lathe(finish, [0, 0.4, 0], vessel(radius, 2.2), 16);
  band(kit, stripe, [0, 1.8, 0], UP, radius + 0.005, 0.24);
  for (const y of [0.72, 2.24]) band(kit, DARK_STEEL, [0, y, 0], UP, radius + 0.015, 0.04);
  kit.rod(DARK_STEEL, [0, 1.15, 0.7], [0, 1.15, 0.86], 0.2, 12);
  kit.rod(finish, [0, 1.15, 0.86], [0, 1.15, 0.9], 0.26, 12);
  kit.at([0, 1.15, 0.9], [90, 0, 0], () => kit.around(8, () => kit.box(DARK_STEEL, [0.21, 0, 0], [0.03, 0.015, 0.03])));
  kit.at(ORIGIN, [0, -45, 0], () => {
    kit.box(paint.WHITE, [0, 1.25, 0.79], [0.28, 0.34, 0.012]);
    warning(kit, [0, 1.4, 0.799], 0.13);
  });
  kit.at(ORIGIN, [0, 45, 0], () => {
    kit.both((side) => kit.box(YELLOW, [side * 0.19, 0.1, 0.86], [0.035, 2.45, 0.035]));
    kit.spread(8, 0.4, 2.36, (y) => kit.box(YELLOW, [0, y, 0.86], [0.35, 0.025, 0.025]));
    kit.both((side) => kit.box(YELLOW, [side * 0.19, 2.2, 0.8], [0.025, 0.025, 0.1]));
  });
  nozzle(kit, [0, 2.78, 0], service, 0.114);
}

/** The equipment of a plant, with its nozzles. */
export const MACHINES: PropDrawings = {
  boiler(kit) {
    const [radius, axis] = [0.76, 1.15];
    plinth(kit, 1.8, 2.7);
    kit.both((side) => saddle(kit, side * 0.7 - 0.2, radius, 0.65));
    band(kit, STEEL, [0, axis, -1.2], FRONT, radius, 2);
    kit.spread(3, -0.72, 0.3, (z) => band(kit, DARK_STEEL, [0, axis, z], FRONT, radius + 0.008, 0.03));
    band(kit, paint.RED, [0, axis, -1.3], FRONT, radius + 0.03, 0.14);
    kit.latheAlong(
      paint.RED,
      [0, axis, 0.74],
      FRONT,
      profile(radius + 0.04, 0, radius + 0.04, 0.12, radius - 0.08, 0.18),
      16,
    );
    kit.rod(DARK_STEEL, [0, axis, -1.29], [0, axis, -1.34], 0.3, 12);
    kit.at([0, axis, -1.29], [-90, 0, 0], () =>
      kit.around(8, () => kit.box(STEEL, [0.66, 0, 0], [0.045, 0.04, 0.045])),
    );
    kit.at([0, axis, 0.9], [90, 0, 0], () => kit.around(12, () => kit.box(STEEL, [0.62, 0, 0], [0.045, 0.045, 0.045])));
    kit.latheAlong(
      DARK_STEEL,
      [0, 0.95, 0.9],
      FRONT,
      profile(0.33, 0, 0.33, 0.07, 0.24, 0.1, 0.24, 0.32, 0.2, 0.36),
      12,
    );
    kit.spot(paint.FLAME, [0, 0.95, 1.263], 0.15);
    kit.spot(paint.FLAME_CORE, [0, 0.93, 1.266], 0.08);
    kit.spread(3, -0.07, 0.07, (x) => kit.patch(BLACK, [x, 0.79, 1.269], 0.02, 0.32));
    kit.both((side) => gauge(kit, [side * 0.17, 1.52, 0.95], 0.1));
    kit.box(paint.GREY, [0.72, 0.14, 1.1], [0.06, 0.8, 0.06]);
    kit.box(paint.GREY, [0.68, 0.9, 1.12], [0.36, 0.5, 0.2], 0.015);
    signals(kit, [0.68, 1.25, 1.223], 3);
    louvres(kit, [0.68, 0.98, 1.223], 0.24, 3);
    kit.lathe(paint.RED, [0, 1.85, 0.25], profile(0.24, 0, 0.24, 0.2, 0.1, 0.3), 12);
    nozzle(kit, [0, 2.3, 0.25], 'steam', 0.168);
    nozzle(kit, [0, 2.15, -0.85], 'water', 0.089, 0.28);
    kit.rod(YELLOW, [-0.2, 0.95, 1.1], [-0.68, 0.95, 1.1], 0.035, 8);
    kit.rod(YELLOW, [-0.68, 0.14, 1.1], [-0.68, 1.15, 1.1], 0.036, 8);
    nozzle(kit, [-0.68, 1.3, 1.1], 'gas', 0.06);
    kit.lathe(paint.BRASS, [0, 1.88, -0.3], profile(0.04, 0, 0.04, 0.12, 0.08, 0.15, 0.05, 0.32, 0.015, 0.4), 8);
    shine(kit, [0, 0.8, 1.7], paint.FIRELIGHT, 1.6, 3.5);
  },
  'blue-pump': (kit) => pump(kit, paint.BLUE, 'chilled-water'),
  'fire-pump': (kit) => pump(kit, paint.RED, 'fire-water'),
  'water-tank': (kit) => standingTank(kit, paint.CREAM, paint.GREEN, 'water'),
  'chemical-tank': (kit) => standingTank(kit, STEEL, paint.ORANGE, 'chemical'),
  'oil-tank'(kit) {
    kit.at(ORIGIN, [0, 90, 0], () => {
      plinth(kit, 1.3, 2.6);
      kit.both((side) => {
        saddle(kit, side * 0.7, 0.62, 0.6);
        band(kit, DARK_STEEL, [0, 1, side * 0.7 - 0.04], FRONT, 0.63, 0.08);
      });
      kit.latheAlong(paint.GREEN, [0, 1, -1.25], FRONT, vessel(0.62, 2.5), 16);
    });
    kit.lathe(DARK_STEEL, [0.25, 1.55, 0], profile(0.2, 0, 0.2, 0.14, 0.26, 0.14, 0.26, 0.19), 12);
    kit.box(paint.WHITE, [0, 0.84, 0.61], [0.5, 0.32, 0.02]);
    warning(kit, [0, 0.97, 0.623], 0.15);
    nozzle(kit, [-0.4, 1.85, 0], 'oil', 0.089, 0.27);
  },
  calorifier(kit) {
    kit.lathe(DARK_STEEL, ORIGIN, profile(0.42, 0, 0.4, 0.3), 14);
    kit.lathe(paint.COPPER, [0, 0.15, 0], vessel(0.45, 1.85), 14);
    for (const y of [0.7, 1.5]) band(kit, STEEL, [0, y, 0], UP, 0.456, 0.04, 14);
    gauge(kit, [0, 1.3, 0.46], 0.08);
    kit.box(paint.GREY, [0, 0.4, 0.45], [0.24, 0.24, 0.12], 0.015);
    signals(kit, [0, 0.53, 0.513], 2);
    nozzle(kit, [0, 2.18, 0], 'hot-water', 0.06);
  },
  compressor(kit) {
    kit.at(ORIGIN, [0, 90, 0], () => {
      legs(kit, DARK_STEEL, 0.4, 0.9, 0.3, 0.07);
      kit.latheAlong(paint.BLUE, [0, 0.48, -0.75], FRONT, vessel(0.32, 1.5), 12);
      kit.box(DARK_STEEL, [0, 0.76, -0.1], [0.42, 0.07, 0.95]);
      motor(kit, paint.GREY, [0, 1, -0.55], 0.14, 0.4);
    });
    kit.box(DARK_STEEL, [0.15, 0.83, 0], [0.26, 0.2, 0.26], 0.02);
    kit.spread(4, 1.03, 1.18, (y) => kit.box(STEEL, [0.15, y, 0], [0.22, 0.03, 0.22]));
    kit.box(BLACK, [0.15, 1.02, 0], [0.15, 0.17, 0.15]);
    gauge(kit, [0.3, 0.55, 0.33], 0.07);
    nozzle(kit, [0.55, 1, 0], 'air', 0.042, 0.25);
  },
  'heat-exchanger'(kit) {
    kit.both((side) => {
      kit.box(DARK_STEEL, [side * 0.6, 0, 0], [0.1, 0.55, 0.5]);
      band(kit, DARK_STEEL, [side * 0.8 - 0.04, 0.75, 0], RIGHT, 0.36, 0.08, 12);
    });
    kit.latheAlong(paint.ORANGE, [-1.1, 0.75, 0], RIGHT, vessel(0.28, 2.2), 12);
    band(kit, STEEL, [-0.76, 0.75, 0], RIGHT, 0.3, 1.52, 12);
    nozzle(kit, [-0.5, 1.25, 0], 'steam', 0.089, 0.25);
    nozzle(kit, [0.5, 1.25, 0], 'hot-water', 0.089, 0.25);
  },
  chiller(kit) {
    plinth(kit, 2.3, 1.3);
    kit.box(paint.CREAM, [0, 0.14, 0], [2.1, 1.35, 1.1], 0.03);
    kit.both((side) => {
      kit.at(ORIGIN, [0, 90 + side * 90, 0], () =>
        kit.both((half) => louvres(kit, [half * 0.5, 0.4, 0.553], 0.85, 17)),
      );
      kit.lathe(DARK_STEEL, [side * 0.42 - 0.15, 1.49, 0], profile(0.4, 0, 0.4, 0.16, 0.37, 0.16, 0.37, 0.03), 12);
      kit.at([side * 0.42 - 0.15, 1.57, 0], ORIGIN, () =>
        kit.around(4, () => kit.at(ORIGIN, [25, 0, 0], () => kit.box(STEEL, [0.18, -0.05, 0], [0.36, 0.01, 0.16]))),
      );
    });
    nozzle(kit, [0.87, 1.69, 0], 'chilled-water', 0.114);
  },
};
