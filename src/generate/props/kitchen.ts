import type { Vec3 } from '../../math/vec3.js';
import { candle, flame, FRONT, jug, legs, nozzle, ORIGIN, outline, profile, shine } from './details.js';
import { shelves, table } from './house.js';
import type { Builder, PropDrawings } from './prop-builder.js';
import * as paint from './paints.js';

const { OAK, WALNUT, PINE, IRON, STONE, CLAY } = paint;

function barrel(kit: Builder): void {
  kit.lathe(OAK, ORIGIN, profile(0.26, 0, 0.32, 0.25, 0.335, 0.45, 0.32, 0.65, 0.26, 0.9, 0.235, 0.9, 0.235, 0.86));
  kit.lathe(IRON, ORIGIN, profile(0.298, 0.13, 0.313, 0.19));
  kit.lathe(IRON, ORIGIN, profile(0.313, 0.71, 0.298, 0.77));
}

function crate(kit: Builder, base: Vec3, size: number, degrees: number): void {
  const [half, batten] = [size / 2, size * 0.12];
  kit.at(base, [0, degrees, 0], () => {
    kit.box(PINE, [0, 0.01, 0], [size - 0.04, size - 0.02, size - 0.04]);
    legs(kit, OAK, size - batten, size - batten, size, batten);
    kit.around(4, () => {
      for (const y of [0, size - batten]) kit.box(OAK, [0, y, half - 0.015], [size - 2 * batten, batten, 0.03]);
      const reach = half - batten;
      kit.decal(
        OAK,
        outline(-reach, batten, batten - reach, batten, reach, size - batten, reach - batten, size - batten),
        half - 0.012,
      );
    });
  });
}

function sack(kit: Builder, base: Vec3, height: number): void {
  kit.lathe(
    paint.SACKING,
    base,
    profile(0.2, 0, 0.27, height * 0.2, 0.24, height * 0.6, 0.06, height * 0.86, 0.11, height),
    7,
  );
}

function log(kit: Builder, x: number, y: number, z: number): void {
  kit.rod(paint.BARK, [x, y, z - 0.22], [x, y, z + 0.22], 0.085, 6);
  kit.spot(PINE, [x, y, z + 0.223], 0.065, 6);
}

/** Kitchens and store rooms. */
export const KITCHEN: PropDrawings = {
  hearth(kit) {
    kit.box(paint.DARK_STONE, [0, 0, 0.08], [2.1, 0.12, 1.06], 0.02);
    kit.box(paint.BLACK, [0, 0.11, -0.39], [1.3, 1.22, 0.08]);
    kit.both((side) =>
      kit.spread(4, 0.12, 1.02, (y, course) =>
        kit.box(STONE, [side * 0.8, y, -0.03], [0.36 + (course % 2) * 0.05, 0.3, 0.82], 0.02),
      ),
    );
    kit.box(WALNUT, [0, 1.32, 0.02], [2.14, 0.2, 0.94], 0.02);
    kit.prism(STONE, outline(-0.95, 1.52, 0.95, 1.52, 0.5, 2.5, -0.5, 2.5), -0.45, 0.25);
    kit.box(STONE, [0, 2.5, -0.12], [1.1, 0.12, 0.66], 0.02);
    nozzle(kit, [0, 2.8, -0.1], 'air', 0.2, 0.18);
    kit.spread(3, -0.2, 0.2, (x, i) => {
      log(kit, x, 0.195, 0);
      flame(kit, [x * 1.2, 0.25, 0.12], i === 1 ? 0.36 : 0.5);
    });
    kit.lathe(IRON, [0, 0.62, 0.05], profile(0.1, 0, 0.22, 0.1, 0.22, 0.24, 0.17, 0.3, 0.2, 0.33, 0.15, 0.3));
    kit.rod(IRON, [0, 0.9, 0.05], [0, 1.33, 0.05], 0.012, 4);
    jug(kit, paint.COPPER, [-0.75, 1.52, 0.37], 0.24);
    candle(kit, [0.78, 1.52, 0.37]);
    shine(kit, [0, 0.7, 1], paint.FIRELIGHT, 4.5, 5.5);
  },
  sink(kit) {
    kit.both((side) => kit.box(paint.DARK_STONE, [side * 0.42, 0, 0], [0.2, 0.55, 0.5], 0.015));
    kit.at(ORIGIN, ORIGIN, () => {
      kit.lathe(STONE, ORIGIN, profile(0.37, 0.55, 0.43, 0.9, 0.35, 0.9, 0.33, 0.7), 4);
      kit.lathe(paint.WATER, ORIGIN, profile(0.335, 0.72, 0.345, 0.82), 4);
    }, [2, 1, 1]); // prettier-ignore
    kit.box(STONE, [0, 0.9, -0.275], [0.5, 0.4, 0.055], 0.012);
    kit.rod(paint.BRASS, [0, 1.15, -0.25], [0, 1.15, -0.02], 0.022);
    kit.rod(paint.BRASS, [0, 1.2, -0.04], [0, 1.05, -0.04], 0.02);
    nozzle(kit, [0, 1.4, -0.12], 'water', 0.042, 0.25);
  },
  'kitchen-table'(kit) {
    table(kit, 2, 0.9);
    kit.lathe(CLAY, [-0.55, 0.78, 0.05], profile(0.09, 0, 0.2, 0.1, 0.17, 0.1, 0.1, 0.04));
    kit.at([-0.55, 0.87, 0.05], ORIGIN, () =>
      kit.around(3, () => kit.blob(paint.RED, [0.06, 0, 0], [0.055, 0.055, 0.055], 0, 5)),
    );
    kit.box(PINE, [0.2, 0.78, 0.12], [0.45, 0.025, 0.28]);
    kit.blob(paint.CARDBOARD, [0.2, 0.855, 0.12], [0.16, 0.06, 0.08], 0.05);
    jug(kit, CLAY, [0.7, 0.78, -0.15], 0.3);
    candle(kit, [-0.1, 0.78, -0.2]);
    shine(kit, [0, 1.3, 0], paint.FIRELIGHT, 0.9, 2.5);
  },
  bench(kit) {
    kit.both((side) => kit.box(WALNUT, [side * 0.65, 0, 0], [0.06, 0.4, 0.28]));
    kit.box(WALNUT, [0, 0.16, 0], [1.4, 0.07, 0.04]);
    kit.box(OAK, [0, 0.4, 0], [1.7, 0.06, 0.34], 0.015);
  },
  counter(kit) {
    kit.box(WALNUT, ORIGIN, [1.5, 0.84, 0.54]);
    kit.box(PINE, [0, 0.84, 0.02], [1.58, 0.06, 0.6], 0.012);
    kit.spread(3, -0.48, 0.48, (x) => {
      kit.box(OAK, [x, 0.12, 0.275], [0.42, 0.64, 0.025]);
      kit.spot(IRON, [x + 0.15, 0.5, 0.291], 0.022, 6);
    });
    kit.lathe(paint.COPPER, [-0.4, 0.9, 0], profile(0.15, 0, 0.17, 0.2, 0.15, 0.2, 0.14, 0.05));
    kit.lathe(paint.GOLD, [0.1, 0.9, 0.08], profile(0.12, 0, 0.14, 0.045, 0.12, 0.09));
    jug(kit, CLAY, [0.52, 0.9, -0.08], 0.34);
  },
  'pantry-shelves'(kit) {
    const glazes = [CLAY, CLAY, paint.CREAM, paint.GREEN, paint.COPPER];
    shelves(kit, PINE, 1.3, 0.42, (y) =>
      kit.spread(3, -0.42, 0.42, (x) => {
        const { random } = kit;
        if (random.next() < 0.3) kit.box(OAK, [x, y, 0.02], [0.32, 0.2, 0.28]);
        else jug(kit, random.pick(glazes), [x + random.between(-0.07, 0.07), y, 0.02], random.between(0.22, 0.36));
      }),
    );
  },
  'pan-rack'(kit) {
    kit.box(WALNUT, [0, 1.95, 0.02], [1.2, 0.08, 0.04]);
    kit.spread(4, -0.44, 0.44, (x, i) => {
      const [radius, metal] = [0.13 - (i % 3) * 0.025, i % 2 ? IRON : paint.COPPER];
      kit.box(metal, [x, 1.7, 0.047], [0.025, 0.3, 0.012]);
      kit.latheAlong(
        metal,
        [x, 1.72 - radius, 0.03],
        FRONT,
        profile(radius * 0.8, 0, radius, 0.06, radius * 0.75, 0.02),
      );
    });
  },
  barrel,
  cask(kit) {
    kit.both((side) => kit.box(WALNUT, [0, 0, side * 0.3], [0.8, 0.26, 0.1]));
    kit.at([0, 0.6, -0.56], [90, 0, 0], () => barrel(kit), [1.3, 1.25, 1.3]);
    kit.rod(paint.BRASS, [0, 0.42, 0.5], [0, 0.42, 0.66], 0.022);
  },
  crate: (kit) => crate(kit, ORIGIN, 0.7, 0),
  'crate-stack'(kit) {
    crate(kit, [-0.42, 0, 0], 0.8, 0);
    crate(kit, [0.4, 0, 0.02], 0.7, -7);
    crate(kit, [-0.3, 0.8, 0], 0.6, 16);
  },
  sacks(kit) {
    sack(kit, [-0.26, 0, -0.08], 0.72);
    sack(kit, [0.25, 0, -0.1], 0.62);
    sack(kit, [0.02, 0, 0.2], 0.48);
  },
  'log-pile'(kit) {
    kit.box(WALNUT, ORIGIN, [0.95, 0.04, 0.36]);
    for (let row = 0; row < 4; row++)
      kit.spread(5 - row, (row - 4) * 0.087, (4 - row) * 0.087, (x) =>
        log(kit, x, 0.115 + row * 0.145, kit.random.between(-0.03, 0.03)),
      );
  },
  urn(kit) {
    jug(kit, CLAY, ORIGIN, 0.8);
    kit.lathe(paint.CREAM, ORIGIN, profile(0.286, 0.32, 0.272, 0.385), 7);
  },
};
