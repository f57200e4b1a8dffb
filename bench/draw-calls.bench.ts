import { makeFitting } from '../src/dress/junctions/make-fitting.js';
import type { Piece } from '../src/dress/piece.js';
import { normalize, UP, type Vec3 } from '../src/math/vec3.js';
import type { Pipe } from '../src/project/pipe.js';
import { SERVICES, STYLES } from '../src/project/dress-settings.js';
import { TIERS, type Tier } from '../src/project/tiers.js';
import type { Stage } from '../test/browser/studio/shot.js';
import { exhibit } from '../test/browser/studio/showroom.js';
import { openStudio } from '../test/browser/studio/studio.js';
import type { Figure } from './measure.js';

const MAX_DRAW_CALLS = 100;
const ROW = 100;
const SIZE = { width: 160, height: 90 };
const AFAR: Vec3 = [45, 90, 200];
const VIEWS: { name: string; from: Vec3; tier?: Tier }[] = [
  { name: 'among them, with all LODs in use', from: [45, 1.7, 30] },
  { name: 'from afar', from: AFAR },
  ...TIERS.map((tier) => ({ name: `all in view at the ${tier} tier`, from: AFAR, tier })),
];

const pick = <Value>(values: readonly Value[], index: number): Value => values[index % values.length];

/** A wye or a reducer, which between them have the parts that only junctions use. */
function junctionAt(point: Vec3, pipe: Pipe, isWye: boolean): Piece[] {
  const ways: Vec3[] = isWye ? [[1, 0, 0], [-1, 0, 1], [-1, 0, -1]] : [[1, 0, 0], [-1, 0, 0]]; // prettier-ignore
  const arms = ways.map((way, i) => ({
    pipe: { ...pipe, diameter: pipe.diameter / (i + 1) },
    outward: normalize(way),
    ...{ up: UP, way: 1 as const, isEnd: true, distance: 0, room: 1 },
  }));
  return makeFitting({ point, arms }).pieces;
}

/** Rows of pipes that differ in everything that could split a pool, with every kind of equipment and support. */
function plantOf(count: number): NonNullable<Stage['pipes']> {
  return Array.from({ length: count }, (_, i) => {
    const [x, z] = [10 * Math.floor(i / ROW), 0.6 * (i % ROW)];
    const points: Vec3[] = [[x, 1, z], [x + 5, 1, z], [x + 5, 2.4, z], [x + 8, 2.4, z]]; // prettier-ignore
    const { pipe, dressing } = exhibit(
      {
        style: pick(STYLES, i),
        diameter: pick([0.05, 0.1, 0.16, 0.22, 0.35], i),
        color: `#${(0x204060 + i * 0x1357).toString(16)}`,
        wear: (i % 11) / 10,
        insulated: i % 7 === 0,
        service: pick(SERVICES, Math.floor(i / 3)),
        labelStyle: pick(['plate', 'wrap', 'wrap'] as const, i),
        label: i % 30 === 0 ? `LINE ${i}` : '',
        labelEvery: 5,
        seed: i,
        valveType: 'random',
        valveEvery: 6,
        gaugeEvery: 7,
        checkValveChance: 0.3,
        drainVentChance: 0.3,
        hazardStripes: i % 3 === 0,
        startFitting: pick(['flange', 'cap', 'none'] as const, i),
        supports: pick(['floor', 'ceiling', 'auto'] as const, i),
      },
      points,
    );
    return { name: `pipe ${i}`, pieces: [...dressing.pieces, ...junctionAt(points[0], pipe, i % 3 === 0)] };
  });
}

/** Counts every draw call and triangle of a frame in Chromium, the glow's passes included. */
export default async function drawCalls(): Promise<Figure[]> {
  const studio = await openStudio();
  const figures: Figure[] = [];
  try {
    await studio.set({ pipes: plantOf(1000) });
    for (const { name, from, tier } of VIEWS) {
      const { drawCalls, triangles } = await studio.measure({ from, to: [50, 1, 0], ...SIZE }, tier);
      figures.push(
        { name: `1,000 pipes of all styles, ${name}`, value: drawCalls, unit: 'draw calls', atMost: MAX_DRAW_CALLS },
        { name: 'Drawn in that frame', value: triangles, unit: 'triangles' },
      );
    }
  } finally {
    await studio.close();
  }
  if (studio.faults.length > 0) throw new Error(studio.faults.join('\n'));
  return figures;
}
