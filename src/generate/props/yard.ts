import { UP, type Vec3 } from '../../math/vec3.js';
import { nozzle, ORIGIN, outline, profile, RIGHT, shine } from './details.js';
import type { Builder, PropDrawings } from './prop-builder.js';
import * as paint from './paints.js';

const { STONE, DARK_STONE, WALNUT, OAK, BARK, LEAVES } = paint;

function tuft(kit: Builder, centre: Vec3, radius: number, flatness = 0.8): void {
  kit.blob(kit.random.pick(LEAVES), centre, [radius, radius * flatness, radius], 0.16);
}

/** Courtyards. */
export const YARD: PropDrawings = {
  tree(kit) {
    kit.lathe(STONE, ORIGIN, profile(0.95, 0, 0.95, 0.3, 0.91, 0.35, 0.76, 0.35, 0.76, 0.2), 8);
    kit.lathe(paint.SOIL, ORIGIN, profile(0.77, 0.21, 0.76, 0.26, 0.2, 0.32), 8);
    kit.lathe(BARK, ORIGIN, profile(0.34, 0.26, 0.2, 0.55, 0.16, 1.3, 0.19, 2.1, 0.08, 3.4), 7);
    kit.around(5, (i) => {
      const height = 3 + (i % 3) * 0.28;
      kit.rod(BARK, [0, 2.05, 0.02], [0, height, 0.85], 0.09, 5, 0.04);
      tuft(kit, [0, height + 0.15, 0.85], 0.66);
      tuft(kit, [0.3, 0.36, 0.45], 0.13);
    });
    tuft(kit, [0, 4.05, 0], 0.9);
  },
  fountain(kit) {
    kit.lathe(
      STONE,
      ORIGIN,
      profile(1.15, 0, 1.15, 0.1, 1.07, 0.14, 1.07, 0.44, 1.15, 0.48, 1.15, 0.56, 0.93, 0.56, 0.93, 0.3),
      8,
    );
    kit.lathe(paint.WATER, ORIGIN, profile(0.94, 0.32, 0.94, 0.45), 8);
    kit.lathe(
      STONE,
      ORIGIN,
      profile(0.28, 0.4, 0.14, 0.65, 0.18, 0.95, 0.12, 1.1, 0.5, 1.28, 0.56, 1.4, 0.48, 1.4, 0.45, 1.33),
      12,
    );
    kit.lathe(paint.WATER, ORIGIN, profile(0.46, 1.34, 0.47, 1.375), 12);
    kit.lathe(STONE, ORIGIN, profile(0.11, 1.36, 0.06, 1.6, 0.13, 1.72, 0.05, 1.85), 8);
    kit.lathe(paint.SPRAY, ORIGIN, profile(0.018, 1.84, 0.012, 2.1), 5);
    kit.around(4, () => {
      kit.rod(paint.SPRAY, [0, 2.08, 0.013], [0, 2.12, 0.12], 0.01, 4);
      kit.rod(paint.SPRAY, [0, 2.125, 0.115], [0, 1.85, 0.26], 0.012, 4);
      kit.rod(paint.SPRAY, [0, 1.86, 0.258], [0, 1.37, 0.33], 0.011, 4, 0.007);
    });
    kit.around(6, () => {
      kit.rod(paint.SPRAY, [0, 1.41, 0.5], [0, 1.28, 0.66], 0.018, 4);
      kit.rod(paint.SPRAY, [0, 1.29, 0.655], [0, 0.45, 0.76], 0.018, 4, 0.01);
      kit.hoop(paint.RIPPLE, [0, 0.45, 0.76], UP, 0.09, 0.016, 8);
    });
    nozzle(kit, [1.2, 0.29, 0], 'water', 0.06, 0.23, RIGHT);
  },
  well(kit) {
    kit.spread(3, 0, 0.54, (y, course) =>
      kit.at([0, y, 0], [0, course * 18, 0], () =>
        kit.around(10, (stone) =>
          kit.box(
            kit.random.pick([STONE, STONE, DARK_STONE]),
            [0, course > 0 ? -(stone % 2) * 0.006 : 0, 0.64],
            [0.44, 0.272 - (stone % 2) * 0.004, 0.22],
            0.025,
          ),
        ),
      ),
    );
    kit.lathe(paint.BLACK, ORIGIN, profile(0.6, 0, 0.6, 0.4));
    kit.both((side) => {
      kit.box(WALNUT, [side * 0.66, 0.78, 0], [0.11, 1.6, 0.11]);
      kit.at(ORIGIN, [0, side * 90, 0], () =>
        kit.spread(3, 0, 0.5, (x) => {
          const y = 2.55 - x * 0.72;
          kit.prism(
            paint.CLAY,
            outline(x, y - 0.06, x + 0.3, y - 0.24, x + 0.3, y - 0.18, x, y),
            -0.9 + x * 0.02,
            0.9 - x * 0.02,
          );
        }),
      );
      kit.box(WALNUT, [side * 0.66, 2.05, 0], [0.07, 0.08, 1.1]);
    });
    kit.rod(WALNUT, [-0.94, 2.53, 0], [0.94, 2.53, 0], 0.06);
    kit.rod(OAK, [-0.8, 1.55, 0], [0.85, 1.55, 0], 0.05);
    kit.rod(paint.SACKING, [-0.2, 1.55, 0], [0.2, 1.55, 0], 0.085, 8);
    kit.rod(paint.IRON, [0.83, 1.57, 0], [0.83, 1.3, 0.05], 0.018, 4);
    kit.rod(paint.SACKING, [0, 1.55, 0.06], [0, 1, 0.06], 0.012, 4);
    kit.lathe(OAK, [0, 0.95, 0.07], profile(0.11, 0, 0.15, 0.24, 0.13, 0.24, 0.11, 0.06), 8);
  },
  'stone-bench'(kit) {
    kit.both((side) => kit.box(DARK_STONE, [side * 0.55, 0, 0], [0.2, 0.36, 0.36], 0.02));
    kit.box(STONE, [0, 0.36, 0], [1.6, 0.1, 0.46], 0.025);
  },
  'flower-bed'(kit) {
    kit.box(STONE, ORIGIN, [1.6, 0.36, 0.6], 0.03);
    kit.box(paint.SOIL, [0, 0.3, 0], [1.44, 0.07, 0.44]);
    const petals = [paint.WHITE, paint.RED, paint.YELLOW];
    kit.spread(4, -0.53, 0.53, (x) => tuft(kit, [x, 0.5, 0], 0.23));
    kit.spread(10, -0.62, 0.62, (x) => {
      const { random } = kit;
      kit.lathe(
        random.pick(petals),
        [x, random.between(0.6, 0.68), random.between(-0.08, 0.15)],
        profile(0, 0, 0.045, 0.05),
        5,
      );
    });
  },
  topiary(kit) {
    kit.lathe(paint.CLAY, ORIGIN, profile(0.18, 0, 0.27, 0.4, 0.3, 0.4, 0.3, 0.47, 0.24, 0.47, 0.24, 0.42), 8);
    kit.rod(BARK, [0, 0.4, 0], [0, 1.3, 0], 0.03, 5);
    tuft(kit, [0, 0.95, 0], 0.32, 0.9);
    tuft(kit, [0, 1.42, 0], 0.22, 0.95);
  },
  shrub(kit) {
    kit.lathe(paint.SOIL, ORIGIN, profile(0.55, 0, 0.4, 0.07), 7);
    tuft(kit, [-0.1, 0.45, -0.05], 0.48, 0.9);
    tuft(kit, [0.28, 0.28, 0.2], 0.3);
  },
  'lamp-post'(kit) {
    kit.lathe(paint.IRON, ORIGIN, profile(0.16, 0, 0.13, 0.12, 0.06, 0.2, 0.04, 2.2, 0.12, 2.28), 8);
    kit.lathe(paint.WARM_GLASS, ORIGIN, profile(0.1, 2.28, 0.16, 2.58), 4);
    kit.lathe(paint.IRON, ORIGIN, profile(0.22, 2.58, 0.04, 2.74, 0, 2.84), 4);
    shine(kit, [0, 2.3, 0], paint.TUNGSTEN, 4, 6);
  },
};
