import { finish } from '../finish.js';
import { outline } from './details.js';
import type { Builder, PropDrawings } from './prop-builder.js';
import * as paint from './paints.js';

/** Metres between coats of paint: enough that they do not flicker from across a level. */
const COAT = 0.003;

/** A framed canvas. Each coat is a colour and an outline, in a square from -1 to 1. */
function painting(kit: Builder, width: number, height: number, coats: [string, ...number[]][]): void {
  const middle = 1.8;
  kit.both((side) => {
    kit.box(paint.BRASS, [0, middle + (side * (height + 0.07)) / 2 - 0.035, 0.03], [width + 0.14, 0.07, 0.06], 0.012);
    kit.box(paint.BRASS, [(side * (width + 0.07)) / 2, middle - height / 2, 0.027], [0.07, height, 0.054]);
  });
  coats.forEach(([hex, ...values], coat) => {
    const points = outline(...values).map(([x, y]): [number, number] => [(x * width) / 2, middle + (y * height) / 2]);
    kit.decal(finish('cloth', hex), points, 0.012 + coat * COAT);
  });
}

const CANVAS = [-1, -1, 1, -1, 1, 1, -1, 1];

function banner(kit: Builder, cloth: typeof paint.NAVY): void {
  kit.box(paint.IRON, [0, 2.66, 0.03], [0.9, 0.035, 0.06]);
  kit.prism(paint.GOLD, outline(-0.36, 2.66, -0.36, 1.42, 0, 1.15, 0.36, 1.42, 0.36, 2.66), 0.025, 0.035);
  kit.decal(cloth, outline(-0.32, 2.66, -0.32, 1.44, 0, 1.2, 0.32, 1.44, 0.32, 2.66), 0.035 + COAT);
  kit.patch(paint.GOLD, [0, 1.72, 0.035 + 2 * COAT], 0.26, 0.42);
  kit.spread(3, -0.13, 0.13, (x) => kit.patch(paint.GOLD, [x, 2.14, 0.035 + 2 * COAT], 0.08, 0.14));
  kit.decal(cloth, outline(-0.05, 1.72, 0.05, 1.72, 0.05, 1.86, 0, 1.91, -0.05, 1.86), 0.035 + 3 * COAT);
}

/** What hangs on the walls of a house. */
export const PICTURES: PropDrawings = {
  landscape: (kit) =>
    painting(kit, 1.2, 0.75, [
      ['#a9c4d4', ...CANVAS],
      ['#ecd9ad', -1, -1, 1, -1, 1, 0.25, -1, 0.35],
      ['#7f8aa6', -0.3, -0.5, 1, -0.5, 1, 0, 0.5, 0.5],
      ['#5d6a8a', -1, -0.5, 0.5, -0.5, -0.35, 0.75, -1, -0.05],
      ['#f4f1e8', -0.53, 0.52, -0.36, 0.38, -0.16, 0.47, -0.35, 0.75],
      ['#6f8f4e', -1, -1, 1, -1, 1, -0.2, 0.2, -0.3, -1, -0.5],
      ['#44683c', -1, -1, 0.7, -1, -0.4, -0.5, -1, -0.35],
      ['#2d4a30', 0.5, -0.7, 0.8, -0.7, 0.65, 0.15],
    ]),
  seascape: (kit) =>
    painting(kit, 1, 0.7, [
      ['#d98f5e', ...CANVAS],
      ['#f2c884', -1, -1, 1, -1, 1, 0.3, -1, 0.2],
      ['#fff3cf', 0.35, -0.3, 0.75, -0.3, 0.7, -0.05, 0.55, 0.05, 0.4, -0.05],
      ['#3a6480', -1, -1, 1, -1, 1, -0.3, -1, -0.3],
      ['#40291c', -0.55, -0.6, 0, -0.6, 0.15, -0.36, -0.68, -0.38],
      ['#f3ead6', -0.27, -0.3, 0.12, -0.26, -0.27, 0.72],
      ['#d8cbb0', -0.62, -0.28, -0.31, -0.3, -0.31, 0.5],
    ]),
  portrait: (kit) =>
    painting(kit, 0.6, 0.82, [
      ['#35443a', ...CANVAS],
      ['#4a2c1c', -0.45, -0.15, 0.45, -0.15, 0.45, 0.45, 0.2, 0.72, -0.2, 0.72, -0.45, 0.45],
      ['#8c2a2c', -0.85, -1, 0.85, -1, 0.68, -0.38, 0, -0.12, -0.68, -0.38],
      ['#efe6d2', 0, -0.55, 0.38, -0.22, 0, -0.05, -0.38, -0.22],
      ['#e0b48e', 0, -0.16, 0.22, -0.02, 0.3, 0.3, 0.16, 0.52, -0.2, 0.48, -0.3, 0.26, -0.2, -0.02],
      ['#4a2c1c', -0.18, 0.24, -0.06, 0.24, -0.12, 0.29],
      ['#4a2c1c', 0.06, 0.24, 0.18, 0.24, 0.12, 0.29],
    ]),
  'still-life': (kit) =>
    painting(kit, 0.8, 0.62, [
      ['#3b2f28', ...CANVAS],
      ['#8a6238', -1, -1, 1, -1, 1, -0.5, -1, -0.5],
      ['#7f93a8', -0.6, -0.62, -0.3, -0.62, -0.2, -0.1, -0.38, 0.62, -0.52, 0.62, -0.7, -0.1],
      ['#b5382c', 0.05, -0.3, 0.35, -0.3, 0.38, -0.02, 0.2, 0.14, 0.02, -0.02],
      ['#c9b23e', 0.33, -0.3, 0.66, -0.3, 0.64, -0.02, 0.5, 0.26, 0.36, -0.02],
      ['#e6dcc4', 0.15, -0.7, 0.55, -0.7, 0.82, -0.24, -0.12, -0.24],
    ]),
  'red-banner': (kit) => banner(kit, paint.CRIMSON),
  'blue-banner': (kit) => banner(kit, paint.NAVY),
};
