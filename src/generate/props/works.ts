import type { Vec3 } from '../../math/vec3.js';
import type { Finish } from '../finish.js';
import { FRONT, gauge, legs, louvres, ORIGIN, outline, profile, shine, signals, warning } from './details.js';
import type { Builder, PropDrawings } from './prop-builder.js';
import * as paint from './paints.js';

const { STEEL, DARK_STEEL, GREY, BLACK, WHITE, RED, YELLOW, CREAM } = paint;

function drum(kit: Builder, finish: Finish, base: Vec3): void {
  kit.lathe(finish, base, profile(0.29, 0, 0.29, 0.88, 0.27, 0.88, 0.27, 0.85), 12);
  for (const y of [0.27, 0.57]) kit.lathe(finish, base, profile(0.288, y, 0.305, y + 0.02, 0.288, y + 0.04), 12);
  kit.lathe(STEEL, [base[0] + 0.15, base[1] + 0.85, base[2]], profile(0.035, 0, 0.035, 0.02), 6);
}

function pallet(kit: Builder): void {
  kit.spread(3, -0.58, 0.58, (x) => kit.box(paint.OAK, [x, 0, 0], [0.1, 0.1, 1.24]));
  kit.spread(6, -0.55, 0.55, (z) => kit.box(paint.PINE, [0, 0.1, z], [1.28, 0.025, 0.16]));
}

function carton(kit: Builder, [x, y, z]: Vec3, [width, height, depth]: Vec3): void {
  kit.box(paint.CARDBOARD, [x, y, z], [width, height, depth]);
  kit.patch(WHITE, [x + width * 0.15, y + height * 0.25, z + depth / 2 + 0.003], width * 0.3, height * 0.25);
}

/** A screen with a bar chart, by the middle of its bottom. */
function screen(kit: Builder, [x, y, z]: Vec3, width: number, height: number): void {
  kit.box(BLACK, [x, y, z - 0.02], [width, height, 0.04]);
  kit.patch(paint.SCREEN, [x, y + 0.025, z + 0.003], width - 0.05, height - 0.05);
  kit.spread(7, x - width * 0.36, x + width * 0.36, (at) =>
    kit.patch(paint.TRACE, [at, y + height * 0.15, z + 0.006], width * 0.07, height * kit.random.between(0.12, 0.52)),
  );
  kit.patch(paint.TRACE, [x - width * 0.15, y + height * 0.78, z + 0.006], width * 0.5, height * 0.04);
}

function cabinet(kit: Builder, finish: Finish, width: number, depth: number): number {
  kit.box(BLACK, ORIGIN, [width - 0.03, 0.1, depth - 0.04]);
  kit.box(finish, [0, 0.1, 0], [width, 1.9, depth], 0.015);
  return depth / 2 + 0.003;
}

/** The control rooms, stores and odd corners of a plant. */
export const WORKS: PropDrawings = {
  console(kit) {
    kit.at(ORIGIN, [0, -90, 0], () => {
      kit.prism(DARK_STEEL, outline(-0.4, 0, 0.2, 0, 0.2, 0.66, -0.4, 0.66), -1.05, 1.05);
      kit.prism(CREAM, outline(-0.42, 0.66, 0.45, 0.66, 0.45, 0.76, -0.15, 0.95, -0.42, 0.95), -1.1, 1.1);
    });
    kit.at([0, 0.765, 0.45], [-72.4, 0, 0], () =>
      kit.spread(3, -0.7, 0.7, (x) => {
        kit.patch(DARK_STEEL, [x, 0.08, 0], 0.62, 0.46);
        kit.spread(3, 0.14, 0.42, (y) => signals(kit, [x, y, 0.003], 5, 0.11));
      }),
    );
    kit.spread(3, -0.7, 0.7, (x) => {
      kit.box(BLACK, [x, 0.95, -0.31], [0.1, 0.12, 0.05]);
      screen(kit, [x, 1.02, -0.25], 0.62, 0.4);
    });
    shine(kit, [0, 1.3, 0.4], paint.SCREENLIGHT, 0.8, 3);
  },
  'office-chair'(kit) {
    kit.around(5, () => kit.box(BLACK, [0, 0, 0.16], [0.04, 0.06, 0.26]));
    kit.rod(STEEL, [0, 0.03, 0], [0, 0.44, 0], 0.04);
    kit.box(paint.NAVY, [0, 0.43, 0], [0.48, 0.08, 0.46], 0.03);
    kit.box(BLACK, [0, 0.45, -0.25], [0.06, 0.3, 0.03]);
    kit.box(paint.NAVY, [0, 0.62, -0.22], [0.44, 0.42, 0.07], 0.03);
  },
  switchgear(kit) {
    const front = cabinet(kit, GREY, 0.8, 0.55);
    kit.patch(DARK_STEEL, [0, 1.42, front], 0.68, 0.48);
    kit.both((side) => gauge(kit, [side * 0.17, 1.72, front], 0.09));
    signals(kit, [0, 1.5, front + 0.003], 5, 0.11);
    warning(kit, [-0.12, 1.05, front], 0.13);
    kit.box(BLACK, [0.28, 0.95, front + 0.01], [0.035, 0.22, 0.03]);
    louvres(kit, [0, 0.25, front], 0.56, 6);
  },
  'server-rack'(kit) {
    const front = cabinet(kit, DARK_STEEL, 0.62, 0.7);
    kit.spread(8, 0.25, 1.72, (y) => {
      kit.patch(BLACK, [0, y, front], 0.52, 0.17);
      signals(kit, [0.12, y + 0.1, front + 0.003], kit.random.whole(1, 3), 0.06);
    });
  },
  'mimic-panel'(kit) {
    kit.box(DARK_STEEL, [0, 1.3, 0.03], [2, 1.1, 0.06], 0.015);
    kit.patch(paint.SCREEN, [0, 1.36, 0.063], 1.88, 0.98);
    kit.spread(2, 1.52, 2.14, (y) => kit.patch(paint.TRACE, [0, y, 0.066], 1.62, 0.018));
    kit.spread(5, -0.8, 0.8, (x, i) => {
      kit.patch(paint.TRACE, [x, 1.538, 0.066], 0.018, 0.602);
      kit.spot(paint.SIGNALS[i % 4], [x, kit.random.between(1.68, 2), 0.069], 0.07, i % 2 ? 4 : 10);
    });
    shine(kit, [0, 1.8, 0.6], paint.SCREENLIGHT, 0.7, 3);
  },
  locker(kit) {
    const front = cabinet(kit, paint.GREEN, 0.84, 0.48);
    kit.patch(BLACK, [0, 0.14, front], 0.012, 1.82);
    kit.both((side) => {
      for (const y of [0.3, 1.65]) louvres(kit, [side * 0.21, y, front], 0.24, 4);
      kit.patch(WHITE, [side * 0.21, 1.45, front], 0.12, 0.06);
      kit.box(STEEL, [side * 0.21 + 0.14, 1, front + 0.007], [0.025, 0.14, 0.02]);
    });
  },
  workbench(kit) {
    legs(kit, DARK_STEEL, 1.66, 0.56, 0.85, 0.06);
    kit.box(DARK_STEEL, [0, 0.2, 0], [1.66, 0.03, 0.56]);
    kit.box(paint.PINE, [0, 0.85, 0], [1.8, 0.06, 0.7], 0.01);
    kit.box(GREY, [0, 0.91, -0.33], [1.76, 0.85, 0.025]);
    kit.spread(7, -0.7, 0.4, (x, i) => {
      kit.patch(DARK_STEEL, [x, 1.4 - i * 0.035, -0.314], 0.025, 0.2 + i * 0.035);
      kit.spot(i % 3 ? DARK_STEEL : RED, [x, 1.6, -0.311], 0.04, 6);
    });
    kit.box(RED, [0.45, 0.91, 0], [0.5, 0.2, 0.24], 0.025);
    kit.box(paint.BLUE, [-0.65, 0.91, 0.22], [0.14, 0.16, 0.24], 0.02);
    carton(kit, [-0.3, 0.23, 0], [0.5, 0.32, 0.4]);
  },
  racking(kit) {
    legs(kit, paint.BLUE, 1.7, 0.5, 2, 0.05);
    kit.spread(4, 0.12, 1.9, (y, shelf) => {
      kit.box(paint.ORANGE, [0, y, 0], [1.72, 0.06, 0.52]);
      if (shelf === 3) return;
      kit.spread(3, -0.55, 0.55, (x) => {
        const { random } = kit;
        if (random.next() < 0.3)
          kit.lathe(random.pick([WHITE, YELLOW]), [x, y + 0.06, 0], profile(0.13, 0, 0.15, 0.32));
        else carton(kit, [x, y + 0.06, 0], [random.between(0.3, 0.5), random.between(0.2, 0.42), 0.4]);
      });
    });
  },
  'blue-drum': (kit) => drum(kit, paint.BLUE, ORIGIN),
  'red-drum': (kit) => drum(kit, RED, ORIGIN),
  'drum-pallet'(kit) {
    pallet(kit);
    kit.both((x) => kit.both((z) => drum(kit, x + z === 2 ? YELLOW : paint.BLUE, [x * 0.315, 0.125, z * 0.315])));
  },
  'carton-pallet'(kit) {
    pallet(kit);
    kit.both((x) => kit.both((z) => carton(kit, [x * 0.3, 0.125, z * 0.29], [0.57, 0.45, 0.55])));
    kit.at([-0.15, 0.575, 0], [0, 12, 0], () => carton(kit, ORIGIN, [0.57, 0.42, 0.55]));
  },
  'gas-bottles'(kit) {
    kit.box(DARK_STEEL, ORIGIN, [0.9, 0.04, 0.34]);
    kit.both((side) => kit.box(YELLOW, [side * 0.43, 0.04, 0], [0.03, 1, 0.3]));
    kit.box(YELLOW, [0, 0.9, 0.135], [0.83, 0.05, 0.02]);
    kit.spread(3, -0.27, 0.27, (x, i) => {
      kit.lathe([paint.GREEN, RED, GREY][i], [x, 0.04, 0], profile(0.115, 0, 0.115, 1.2, 0.08, 1.3, 0.03, 1.35));
      kit.lathe(paint.BRASS, [x, 1.39, 0], profile(0.02, 0, 0.02, 0.07, 0.045, 0.07, 0.045, 0.09), 6);
    });
  },
  'canteen-table'(kit) {
    legs(kit, DARK_STEEL, 1.5, 0.6, 0.72, 0.05);
    kit.box(CREAM, [0, 0.72, 0], [1.7, 0.04, 0.8], 0.012);
    kit.both((side) => {
      kit.at([0, 0, side * 0.68], ORIGIN, () => legs(kit, DARK_STEEL, 1.5, 0.2, 0.42, 0.04));
      kit.box(paint.ORANGE, [0, 0.42, side * 0.68], [1.7, 0.04, 0.3], 0.012);
      kit.lathe(side > 0 ? WHITE : RED, [side * 0.4, 0.76, side * 0.2], profile(0.04, 0, 0.045, 0.1, 0.035, 0.08), 8);
    });
    kit.lathe(YELLOW, [0.5, 0.76, -0.12], profile(0.15, 0, 0.115, 0.02, 0.1, 0.09, 0.04, 0.14));
  },
  'vending-machine'(kit) {
    const front = cabinet(kit, RED, 0.95, 0.7);
    kit.patch(paint.COOL_GLASS, [-0.11, 0.7, front], 0.6, 1.15);
    kit.spread(4, 0.76, 1.6, (y) =>
      kit.spread(4, -0.32, 0.1, (x) =>
        kit.patch(kit.random.pick([RED, paint.BLUE, YELLOW, paint.GREEN]), [x, y, front + 0.003], 0.09, 0.17),
      ),
    );
    kit.patch(BLACK, [-0.11, 0.3, front], 0.6, 0.2);
    kit.patch(BLACK, [0.33, 1.1, front], 0.15, 0.5);
    signals(kit, [0.33, 1.5, front + 0.003], 2, 0.06);
    shine(kit, [0, 1.2, 0.8], paint.DAYLIGHT, 0.8, 3);
  },
  extinguisher(kit) {
    kit.box(DARK_STEEL, [0, 0.95, 0.01], [0.08, 0.85, 0.02]);
    kit.lathe(RED, [0, 0.8, 0.1], profile(0.08, 0, 0.08, 0.4, 0.025, 0.47));
    kit.lathe(WHITE, [0, 0.95, 0.1], profile(0.083, 0, 0.083, 0.14));
    kit.box(BLACK, [0.02, 1.27, 0.1], [0.12, 0.06, 0.03]);
    kit.box(RED, [0, 1.55, 0.015], [0.26, 0.26, 0.03]);
    kit.decal(WHITE, outline(-0.07, 1.74, 0, 1.6, 0.07, 1.74), 0.033);
  },
  'hose-reel'(kit) {
    kit.box(DARK_STEEL, [0, 1.2, 0.02], [0.14, 0.5, 0.04]);
    kit.rod(BLACK, [0, 1.45, 0.04], [0, 1.45, 0.18], 0.25, 12);
    kit.latheAlong(RED, [0, 1.45, 0.18], FRONT, profile(0.32, 0, 0.32, 0.015, 0.1, 0.04), 14);
    kit.spot(WHITE, [0, 1.45, 0.223], 0.07);
    kit.rod(BLACK, [0.24, 1.45, 0.1], [0.24, 0.95, 0.1], 0.018);
    kit.rod(paint.BRASS, [0.24, 0.95, 0.1], [0.24, 0.82, 0.1], 0.025, 6, 0.012);
  },
  'fuse-box'(kit) {
    kit.box(GREY, [0, 1.3, 0.08], [0.5, 0.65, 0.16], 0.015);
    warning(kit, [0, 1.68, 0.163], 0.11);
    signals(kit, [0, 1.42, 0.163], 3);
    kit.both((side) => kit.rod(STEEL, [side * 0.1, 1.95, 0.03], [side * 0.1, 2.55, 0.03], 0.016));
    kit.box(DARK_STEEL, [0, 2.55, 0.04], [0.32, 0.14, 0.08]);
  },
  'wall-vent'(kit) {
    kit.box(STEEL, [0, 1.95, 0.02], [0.8, 0.52, 0.04], 0.012);
    louvres(kit, [0, 2.02, 0.043], 0.68, 8);
  },
  'notice-board'(kit) {
    kit.box(STEEL, [0, 1.35, 0.012], [1.1, 0.75, 0.024]);
    kit.patch(paint.CARDBOARD, [0, 1.38, 0.027], 1.04, 0.69);
    kit.spread(4, -0.38, 0.38, (x, i) =>
      kit.at([x, kit.random.between(1.44, 1.7), 0.03], [0, 0, kit.random.between(-4, 4)], () =>
        kit.patch(i === 2 ? YELLOW : WHITE, ORIGIN, 0.2, 0.28),
      ),
    );
  },
};
