import { UP } from '../../math/vec3.js';
import type { Finish } from '../finish.js';
import { candle, flame, FRONT, louvres, ORIGIN, outline, profile, shine, warning } from './details.js';
import type { Builder, PropDrawings } from './prop-builder.js';
import * as paint from './paints.js';

/** Metres. `frame` is the most that a frame may add on each side. */
export const DOOR = { width: 1.3, height: 2.3, frame: 0.22 };
/** Metres from a door's middle to the lamp on each side. */
export const BESIDE_DOOR = DOOR.width / 2 + DOOR.frame + 0.3;
export const WINDOW = { width: 1.1, sill: 1.2, top: 2.5, frame: 0.14 };

/** The middle of an open leaf, which lies against the wall beside its door. */
const LEAF_AT = DOOR.width / 2 + DOOR.frame + 0.6;

/** A frame on the wall, and bars that stand inside the opening. */
function barredWindow(kit: Builder, frame: Finish, bars: Finish, columns: number, rows: number): void {
  const { width, sill, top } = WINDOW;
  const [height, pitch] = [top - sill, width / columns];
  kit.box(frame, [0, sill - 0.1, 0.06], [width + 0.28, 0.1, 0.12]);
  kit.box(frame, [0, top, 0.035], [width + 0.26, 0.14, 0.07]);
  kit.both((side) => kit.box(frame, [side * (width / 2 + 0.05), sill, 0.025], [0.1, height, 0.05]));
  kit.spread(columns - 1, pitch - width / 2, width / 2 - pitch, (x) =>
    kit.box(bars, [x, sill, -0.15], [0.035, height, 0.05]),
  );
  kit.spread(rows - 1, sill + height / rows, top - height / rows, (y) =>
    kit.box(bars, [0, y, -0.15], [width, 0.03, 0.035]),
  );
  shine(kit, [0, 1.7, 0.9], paint.MOONLIGHT, 0.9, 3.5);
}

/** Doors, windows and lamps. */
export const FITTINGS: PropDrawings = {
  'stone-doorway'(kit) {
    kit.isFitting = true;
    const { width, height } = DOOR;
    kit.both((side) =>
      kit.spread(5, 0, height * 0.8, (y, course) => {
        const size = course % 2 === 0 ? 0.22 : 0.16;
        kit.box(paint.STONE, [side * (width + size) * 0.5, y, 0.04], [size, height / 5, 0.08], 0.012);
      }),
    );
    kit.box(paint.STONE, [0, height, 0.045], [width + 0.44, 0.28, 0.09], 0.015);
    kit.prism(
      paint.DARK_STONE,
      outline(-0.1, height + 0.005, 0.1, height + 0.005, 0.15, height + 0.36, -0.15, height + 0.36),
      0.002,
      0.125,
    );
  },
  'plank-door'(kit) {
    kit.isFitting = true;
    kit.at([LEAF_AT, 0, 0], ORIGIN, () => {
      kit.spread(5, -0.472, 0.472, (x) => kit.box(paint.WALNUT, [x, 0, 0.075], [0.228, 2.26, 0.05]));
      for (const y of [0.35, 1.8]) {
        kit.box(paint.IRON, [-0.03, y, 0.105], [1.13, 0.08, 0.012]);
        kit.box(paint.IRON, [-0.57, y - 0.04, 0.06], [0.056, 0.16, 0.12]);
      }
      kit.hoop(paint.IRON, [0.4, 1.05, 0.11], FRONT, 0.07, 0.02, 8);
    });
  },
  'steel-doorway'(kit) {
    kit.isFitting = true;
    const { width, height } = DOOR;
    kit.both((side) => {
      const x = side * (width / 2 + 0.11);
      kit.box(paint.DARK_STEEL, [x, 0, 0.035], [0.22, height, 0.07]);
      kit.patch(paint.YELLOW, [x, 0.05, 0.073], 0.16, 1.3);
      kit.spread(5, 0.08, 1.06, (y) =>
        kit.decal(paint.BLACK, outline(x - 0.08, y, x + 0.08, y + 0.13, x + 0.08, y + 0.25, x - 0.08, y + 0.12), 0.076),
      );
    });
    kit.box(paint.DARK_STEEL, [0, height, 0.04], [width + 0.44, 0.18, 0.08]);
    kit.box(paint.BLACK, [0, height + 0.03, 0.095], [0.36, 0.12, 0.03]);
    kit.patch(paint.SIGNALS[0], [0, height + 0.055, 0.113], 0.28, 0.07);
  },
  'steel-door'(kit) {
    kit.isFitting = true;
    kit.at([LEAF_AT, 0, 0], ORIGIN, () => {
      kit.box(paint.BLUE, [0, 0, 0.075], [1.16, 2.26, 0.05], 0.01);
      for (const y of [0.3, 1.85]) kit.box(paint.DARK_STEEL, [-0.57, y, 0.055], [0.056, 0.16, 0.11]);
      kit.hoop(paint.STEEL, [0, 1.6, 0.1], FRONT, 0.17, 0.035, 12);
      kit.spot(paint.BLACK, [0, 1.6, 0.104], 0.16, 12);
      kit.patch(paint.STEEL, [0, 0.05, 0.104], 1.04, 0.25);
      louvres(kit, [0, 0.45, 0.104], 0.6, 5);
      kit.box(paint.STEEL, [0.42, 1.03, 0.12], [0.18, 0.03, 0.04]);
    });
  },
  'leaded-window': (kit) => barredWindow(kit, paint.STONE, paint.IRON, 4, 4),
  'steel-window': (kit) => barredWindow(kit, paint.DARK_STEEL, paint.DARK_STEEL, 3, 3),
  torch(kit) {
    kit.prism(paint.IRON, outline(0, 1.92, 0.06, 2, 0.06, 2.2, -0.06, 2.2, -0.06, 2), 0, 0.02);
    kit.rod(paint.IRON, [0, 2.14, 0.01], [0, 2.14, 0.15], 0.014, 4);
    kit.rod(paint.WALNUT, [0, 1.9, 0.06], [0, 2.28, 0.2], 0.018, 6, 0.032);
    kit.lathe(paint.IRON, [0, 2.25, 0.2], profile(0.035, 0, 0.085, 0.11, 0.07, 0.11), 6);
    flame(kit, [0, 2.35, 0.2], 0.33);
    shine(kit, [0, 2.35, 0.65], paint.FIRELIGHT, 4.4, 5.5);
  },
  'bulkhead-lamp'(kit) {
    kit.box(paint.DARK_STEEL, [0, 2.36, 0.025], [0.38, 0.22, 0.05], 0.02);
    kit.box(paint.WARM_GLASS, [0, 2.395, 0.085], [0.3, 0.15, 0.09], 0.035);
    kit.spread(3, -0.09, 0.09, (x) => kit.box(paint.DARK_STEEL, [x, 2.385, 0.092], [0.012, 0.17, 0.094]));
    shine(kit, [0, 2.4, 0.7], paint.TUNGSTEN, 4, 5.5);
  },
  'high-bay-lamp'(kit) {
    kit.lathe(paint.DARK_STEEL, ORIGIN, profile(0.012, -0.55, 0.012, -0.04, 0.07, -0.04, 0.07, 0), 6);
    kit.lathe(paint.GREEN, ORIGIN, profile(0.3, -0.85, 0.24, -0.72, 0.08, -0.64, 0.07, -0.52), 12);
    kit.lathe(paint.WARM_GLASS, ORIGIN, profile(0.1, -0.92, 0.25, -0.852), 12);
    shine(kit, [0, -1.3, 0], paint.TUNGSTEN, 10, 7.5);
  },
  'strip-lamp'(kit) {
    kit.both((side) => {
      kit.box(paint.DARK_STEEL, [side * 0.5, -0.62, 0], [0.015, 0.62, 0.015]);
      kit.box(paint.COOL_GLASS, [0, -0.73, side * 0.06], [1.36, 0.05, 0.06]);
    });
    kit.box(paint.CREAM, [0, -0.68, 0], [1.45, 0.06, 0.26], 0.015);
    shine(kit, [0, -1.2, 0], paint.DAYLIGHT, 7.5, 7.5);
  },
  chandelier(kit) {
    kit.lathe(paint.IRON, ORIGIN, profile(0.014, -0.45, 0.014, -0.05, 0.08, 0), 5);
    kit.hoop(paint.IRON, [0, -1.05, 0], UP, 0.5, 0.05, 12);
    kit.around(3, () => kit.rod(paint.IRON, [0, -0.43, 0], [0, -1.04, 0.48], 0.01, 4));
    kit.around(6, () => candle(kit, [0.485, -1.025, 0], 0.18));
    shine(kit, [0, -1.3, 0], paint.FIRELIGHT, 9, 7);
  },
  'warning-sign'(kit) {
    kit.box(paint.WHITE, [0, 1.4, 0.006], [0.42, 0.56, 0.012]);
    warning(kit, [0, 1.72, 0.015], 0.19);
    kit.spread(2, 1.46, 1.53, (y, line) => kit.patch(paint.BLACK, [0, y, 0.015], 0.22 + line * 0.08, 0.03));
  },
};
