import { LevelPlacer } from '../src/level/place-levels.js';
import { THEME_NAMES, type ThemeName } from '../src/project/generate-settings.js';
import { median, time, type Figure } from './measure.js';

const SIDE = 64;
const TENFOLD_SIDE = Math.ceil(SIDE * Math.sqrt(10));
const [WARM_UPS, SEEDS] = [5, 15];

/** All that a slider's step costs before drawing: layout, furniture, collision triangles, placing and baked light. */
function build(theme: ThemeName, side: number, seed: number): void {
  const generate = { seed, theme, width: side, depth: side, furnishing: 1 };
  for (const mesh of new LevelPlacer().place([{ generate }], new Map())) mesh.generated!.look();
}

export default function generateBench(): Promise<Figure[]> {
  const figures = THEME_NAMES.flatMap((theme): Figure[] => {
    const first = time(() => build(theme, SIDE, 0));
    for (let seed = 0; seed < WARM_UPS; seed++) build(theme, SIDE, seed);
    const [small, large] = [SIDE, TENFOLD_SIDE].map((side) =>
      median(Array.from({ length: SEEDS }, (_, seed) => time(() => build(theme, side, 100 + seed)))),
    );
    return [
      { name: `${theme}, ${SIDE} x ${SIDE} tiles, the first time`, value: first, unit: 'ms' },
      { name: `${theme}, ${SIDE} x ${SIDE} tiles, densest furnishing`, value: small, unit: 'ms', atMost: 50 },
      { name: `${theme}, ten times the area`, value: large / small, unit: 'x', atMost: 12 },
    ];
  });
  return Promise.resolve(figures);
}
