import type { Finish } from '../finish.js';
import { candle, flame, FRONT, jug, legs, ORIGIN, outline, profile, shine } from './details.js';
import type { Builder, PropDrawings } from './prop-builder.js';
import * as paint from './paints.js';

const { OAK, WALNUT, IRON, LINEN } = paint;
const BINDINGS = [paint.CRIMSON, paint.NAVY, paint.MOSS, paint.SACKING, WALNUT];

function bed(kit: Builder, width: number, blanket: Finish, postHeight: number): void {
  kit.both((side) => {
    const x = (side * width) / 2;
    kit.box(WALNUT, [x, 0, -1], [0.1, Math.max(postHeight, 1.25), 0.1], 0.015);
    kit.box(WALNUT, [x, 0, 1], [0.1, postHeight, 0.1], 0.015);
  });
  const half = width / 2 - 0.04;
  kit.prism(
    WALNUT,
    outline(-half, 0.3, half, 0.3, half, 1.05, half / 2, 1.2, -half / 2, 1.2, -half, 1.05),
    -1.025,
    -0.975,
  );
  kit.box(WALNUT, [0, 0.25, 1], [width - 0.08, 0.42, 0.05]);
  kit.box(OAK, [0, 0.2, 0], [width + 0.04, 0.16, 1.94]);
  kit.box(LINEN, [0, 0.34, 0], [width - 0.04, 0.2, 1.92], 0.05);
  kit.box(blanket, [0, 0.28, 0.3], [width + 0.08, 0.3, 1.3], 0.05);
  kit.box(LINEN, [0, 0.42, -0.33], [width + 0.095, 0.175, 0.22], 0.04);
  const pillows = width > 1.2 ? [-0.36, 0.36] : [0];
  for (const x of pillows)
    kit.at([x, 0.53, -0.72], [14, 0, 0], () => kit.box(LINEN, [0, 0.001, 0], [0.6, 0.14, 0.38], 0.055));
}

function rug(kit: Builder, width: number, depth: number, field: Finish, border: Finish): void {
  kit.box(border, ORIGIN, [width, 0.008, depth]);
  kit.at(ORIGIN, [-90, 0, 0], () => {
    const inset = (finish: Finish, by: number, z: number): void =>
      kit.patch(finish, [0, by - depth / 2, z], width - 2 * by, depth - 2 * by);
    inset(paint.GOLD, 0.16, 0.011);
    inset(field, 0.21, 0.014);
    [paint.GOLD, border].forEach((finish, layer) => {
      const [x, y] = [width, depth].map((size) => size * 0.27 - layer * 0.07);
      kit.decal(finish, outline(-x, 0, 0, -y, x, 0, 0, y), 0.017 + layer * 0.003);
    });
  });
}

/** An open case of shelves. `fill` stands things on the shelf at a height. */
export function shelves(kit: Builder, wood: Finish, width: number, depth: number, fill: (y: number) => void): void {
  kit.both((side) => kit.box(wood, [(side * width) / 2, 0, 0], [0.05, 1.9, depth]));
  kit.box(WALNUT, [0, 0, 0.015 - depth / 2], [width - 0.05, 1.9, 0.02]);
  kit.box(wood, [0, 1.9, 0.015], [width + 0.11, 0.07, depth + 0.03], 0.015);
  kit.spread(4, 0.08, 1.46, (y) => {
    kit.box(wood, [0, y, 0.005], [width - 0.05, 0.04, depth - 0.04]);
    fill(y + 0.04);
  });
}

export function table(kit: Builder, width: number, depth: number, height = 0.78): void {
  legs(kit, WALNUT, width - 0.2, depth - 0.18, height - 0.06, 0.08);
  kit.box(WALNUT, [0, height - 0.17, 0], [width - 0.24, 0.1, depth - 0.22]);
  kit.box(OAK, [0, height - 0.07, 0], [width, 0.07, depth], 0.015);
}

/** Bedrooms and sitting areas. */
export const HOUSE: PropDrawings = {
  bed: (kit) => bed(kit, 1, paint.NAVY, 0.8),
  'four-poster'(kit) {
    bed(kit, 1.5, paint.CRIMSON, 2.05);
    kit.box(WALNUT, [0, 2.05, 0], [1.68, 0.08, 2.18], 0.02);
    kit.both((side) => {
      kit.box(paint.CRIMSON, [side * 0.75, 1.85, 0], [0.02, 0.2, 1.9]);
      kit.box(paint.CRIMSON, [0, 1.85, side], [1.4, 0.2, 0.02]);
    });
  },
  nightstand(kit) {
    legs(kit, WALNUT, 0.36, 0.32, 0.2, 0.05);
    kit.box(OAK, [0, 0.2, 0], [0.44, 0.36, 0.4], 0.012);
    kit.box(WALNUT, [0, 0.38, 0.2], [0.34, 0.13, 0.02]);
    kit.spot(paint.BRASS, [0, 0.445, 0.213], 0.02, 6);
    candle(kit, [0.05, 0.56, 0]);
    shine(kit, [0, 0.95, 0.3], paint.FIRELIGHT, 0.9, 2.5);
  },
  wardrobe(kit) {
    kit.box(WALNUT, ORIGIN, [1.26, 0.12, 0.58]);
    kit.box(OAK, [0, 0.12, 0], [1.2, 1.8, 0.52]);
    kit.box(WALNUT, [0, 1.92, 0], [1.32, 0.1, 0.62], 0.025);
    kit.both((side) => {
      kit.box(WALNUT, [side * 0.29, 0.22, 0.265], [0.46, 0.6, 0.03], 0.012);
      kit.box(WALNUT, [side * 0.29, 0.92, 0.265], [0.46, 0.9, 0.03], 0.012);
      kit.box(paint.BRASS, [side * 0.03, 0.95, 0.275], [0.02, 0.12, 0.03]);
    });
  },
  chest(kit) {
    const lid = (grow: number): [number, number][] =>
      outline(
        -0.26 - grow,
        0,
        0.26 + grow,
        0,
        0.26 + grow,
        0.42,
        0.2 + grow,
        0.53 + grow,
        0.08,
        0.59 + grow,
        -0.08,
        0.59 + grow,
        -0.2 - grow,
        0.53 + grow,
        -0.26 - grow,
        0.42,
      );
    kit.at(ORIGIN, [0, 90, 0], () => {
      kit.prism(OAK, lid(0), -0.48, 0.48);
      kit.both((side) => kit.prism(IRON, lid(0.012), side * 0.33 - 0.035, side * 0.33 + 0.035));
    });
    kit.box(IRON, [0, 0.39, 0], [0.97, 0.02, 0.53]);
    kit.box(paint.BRASS, [0, 0.31, 0.27], [0.1, 0.14, 0.02]);
  },
  desk(kit) {
    table(kit, 1.4, 0.7);
    kit.at([-0.05, 0.78, 0.08], [0, 8, 0], () => {
      kit.box(paint.CRIMSON, ORIGIN, [0.46, 0.012, 0.3]);
      kit.both((side) => kit.box(paint.WHITE, [side * 0.11, 0.012, 0], [0.205, 0.022, 0.27]));
    });
    kit.spread(3, 0.78, 0.88, (y, i) =>
      kit.at([-0.5, y, -0.12], [0, i * 17, 0], () => kit.box(BINDINGS[i], ORIGIN, [0.2, 0.05, 0.27])),
    );
    candle(kit, [0.48, 0.78, -0.15]);
    shine(kit, [0.4, 1.2, 0.2], paint.FIRELIGHT, 0.9, 2.5);
  },
  chair(kit) {
    legs(kit, WALNUT, 0.38, 0.38, 0.42, 0.045);
    kit.box(OAK, [0, 0.42, 0], [0.46, 0.045, 0.46], 0.01);
    kit.both((side) => kit.box(WALNUT, [side * 0.19, 0.465, -0.19], [0.045, 0.55, 0.045]));
    kit.spread(2, 0.66, 0.86, (y) => kit.box(OAK, [0, y, -0.19], [0.36, 0.11, 0.025]));
  },
  armchair(kit) {
    legs(kit, WALNUT, 0.6, 0.56, 0.22, 0.07);
    kit.box(WALNUT, [0, 0.2, 0], [0.72, 0.1, 0.68]);
    kit.box(paint.CRIMSON, [0, 0.29, 0.04], [0.56, 0.18, 0.62], 0.045);
    kit.at([0, 0.3, -0.27], [-7, 0, 0], () => kit.box(paint.CRIMSON, ORIGIN, [0.64, 0.82, 0.15], 0.055));
    kit.both((side) => kit.box(paint.CRIMSON, [side * 0.33, 0.29, 0.01], [0.13, 0.36, 0.62], 0.045));
  },
  settle(kit) {
    kit.both((side) =>
      kit.prism(
        WALNUT,
        outline(side * 0.85 - 0.035, 0, side * 0.85 + 0.035, 0, side * 0.85 + 0.035, 0.68, side * 0.85 - 0.035, 0.68),
        -0.3,
        0.3,
      ),
    );
    kit.box(OAK, [0, 0.28, 0], [1.63, 0.1, 0.56]);
    kit.spread(6, -0.68, 0.68, (x) => kit.box(OAK, [x, 0.38, -0.26], [0.262, 0.62, 0.035]));
    kit.box(WALNUT, [0, 1, -0.26], [1.74, 0.08, 0.07], 0.015);
    kit.both((side) => kit.box(paint.NAVY, [side * 0.4, 0.375, 0.03], [0.78, 0.11, 0.5], 0.04));
  },
  'round-table'(kit) {
    kit.lathe(WALNUT, ORIGIN, profile(0.27, 0, 0.25, 0.04, 0.06, 0.1, 0.09, 0.3, 0.05, 0.42, 0.14, 0.53), 8);
    kit.lathe(OAK, ORIGIN, profile(0.42, 0.53, 0.45, 0.56, 0.43, 0.59), 14);
    jug(kit, paint.BRASS, [0.13, 0.59, 0.08], 0.24);
    candle(kit, [-0.14, 0.59, -0.06]);
    shine(kit, [0, 1.1, 0], paint.FIRELIGHT, 0.9, 2.5);
  },
  bookcase(kit) {
    shelves(kit, OAK, 1.2, 0.36, (y) => {
      for (let x = -0.56, end = kit.random.between(0.15, 0.45); x < end;) {
        const width = kit.random.between(0.06, 0.11);
        kit.box(
          kit.random.pick(BINDINGS),
          [x + width / 2, y, kit.random.between(0, 0.03)],
          [width - 0.006, kit.random.between(0.23, 0.35), 0.22],
        );
        x += width;
      }
    });
  },
  candelabra(kit) {
    kit.lathe(IRON, ORIGIN, profile(0.2, 0, 0.03, 0.1, 0.018, 0.7, 0.04, 0.75, 0.018, 0.8, 0.018, 1.45), 6);
    candle(kit, [0, 1.45, 0]);
    kit.around(3, () => {
      kit.rod(IRON, [0, 1.15, 0], [0, 1.33, 0.19], 0.012, 4);
      candle(kit, [0, 1.325, 0.19]);
    });
    shine(kit, [0, 1.7, 0.3], paint.FIRELIGHT, 1.8, 4);
  },
  brazier(kit) {
    kit.around(3, () => kit.prism(IRON, outline(0.28, 0, 0.33, 0, 0.2, 0.62, 0.15, 0.62), -0.02, 0.02));
    kit.lathe(IRON, ORIGIN, profile(0.12, 0.55, 0.33, 0.68, 0.38, 0.85, 0.34, 0.85, 0.3, 0.78), 8);
    kit.blob(paint.FLAME, [0, 0.8, 0], [0.27, 0.06, 0.27]);
    kit.around(3, (i) => flame(kit, [0.09, 0.82, 0], 0.32 + i * 0.09));
    shine(kit, [0, 1.4, 0], paint.FIRELIGHT, 4.5, 6);
  },
  'suit-of-armour'(kit) {
    const { STEEL } = paint;
    kit.box(WALNUT, ORIGIN, [0.6, 0.12, 0.46], 0.02);
    kit.both((side) => {
      kit.lathe(
        STEEL,
        [side * 0.1, 0.12, 0],
        profile(0.055, 0, 0.07, 0.3, 0.055, 0.42, 0.08, 0.47, 0.07, 0.53, 0.09, 0.85),
        6,
      );
      kit.box(STEEL, [side * 0.1, 0.11, 0.07], [0.09, 0.07, 0.22], 0.02);
      kit.blob(STEEL, [side * 0.22, 1.5, 0], [0.09, 0.08, 0.09], 0, 6);
      kit.rod(STEEL, [side * 0.23, 1.48, 0], [side * 0.24, 1.2, 0.04], 0.052);
      kit.rod(STEEL, [side * 0.24, 1.21, 0.04], [side * 0.02, 1.1, 0.19], 0.045);
    });
    kit.at(
      ORIGIN,
      ORIGIN,
      () => kit.lathe(STEEL, ORIGIN, profile(0.21, 0.88, 0.14, 1.1, 0.2, 1.38, 0.17, 1.53, 0.05, 1.6), 8),
      [1, 1, 0.72],
    );
    kit.lathe(STEEL, ORIGIN, profile(0.09, 1.58, 0.11, 1.68, 0.1, 1.78, 0.02, 1.87), 8);
    kit.box(paint.BLACK, [0, 1.71, 0.06], [0.14, 0.02, 0.09]);
    kit.blob(paint.CRIMSON, [0, 1.9, -0.04], [0.03, 0.07, 0.09], 0, 5);
    kit.box(STEEL, [0, 0.12, 0.2], [0.05, 1.05, 0.012]);
    kit.box(paint.BRASS, [0, 1, 0.2], [0.22, 0.025, 0.03]);
  },
  'large-rug': (kit) => rug(kit, 3.4, 2.6, paint.CRIMSON, paint.NAVY),
  'small-rug': (kit) => rug(kit, 2.2, 1.5, paint.MOSS, paint.CRIMSON),
  shield(kit) {
    kit.both((side) =>
      kit.at([0, 1.85, 0.012 + side * 0.006], [0, 0, side * 40], () => {
        kit.prism(paint.STEEL, outline(-0.025, -0.4, 0.025, -0.4, 0.025, 0.52, 0, 0.6, -0.025, 0.52), -0.006, 0.004);
        kit.box(paint.BRASS, [0, -0.42, 0.005], [0.2, 0.03, 0.02]);
        kit.box(WALNUT, [0, -0.58, 0.005], [0.035, 0.16, 0.02]);
      }),
    );
    kit.latheAlong(paint.NAVY, [0, 1.85, 0.02], FRONT, profile(0.3, 0, 0.28, 0.03, 0.08, 0.06), 12);
    kit.hoop(IRON, [0, 1.85, 0.04], FRONT, 0.3, 0.035, 12);
    kit.latheAlong(paint.BRASS, [0, 1.85, 0.07], FRONT, profile(0.09, 0, 0.06, 0.04, 0, 0.06), 8);
  },
};
