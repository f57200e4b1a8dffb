import { finish } from '../../src/math/steps.js';
import type { Vec3 } from '../../src/math/vec3.js';
import { loadHavok } from '../../src/node/havok.js';
import { Plant } from '../../src/plant/plant.js';
import type { PipeSpec } from '../../src/project/pipe.js';
import { emptyProject } from '../../src/project/project.js';
import { lookAt, SHOWROOM } from '../../test/browser/studio/showroom.js';
import { boxMesh } from '../levels.js';
import type { Subject } from './subjects.js';

type Look = Partial<PipeSpec>;

const ROOM_WIDTH = 5;
/** Metres by which the camera is moved to see what is low from above, and what is high from below. */
const EYE_SHIFT = 0.45;

const tee = (main: Look, branch = main): Look[] => [
  { ...main, path: [[-4, 1, 0], [4, 1, 0]] }, // prettier-ignore
  { ...branch, path: [[0, 1, 0], [0, 1, 2]] }, // prettier-ignore
];

const BUNDLED: [radius: number, z: number, look: Look][] = [
  [0.075, 0, { style: 'painted', color: '#2f6b4a' }],
  [0.03, 0.22, { style: 'painted', color: '#d9a514', service: 'gas' }],
  [0.05, 0.41, { style: 'steel', service: 'air' }],
  [0.02, 0.59, { style: 'copper' }],
];

const bundle = (underside: number, supports: PipeSpec['supports']): Look[] =>
  BUNDLED.map(([radius, z, look]) => {
    const path = [-5, 5].map((x): Vec3 => [x, underside + radius, z]);
    return { ...look, path, diameter: 2 * radius, bundle: 'rack', supports, supportSpacing: 2 };
  });

/** Each with the item that it shows, and the camera's distance from it. */
const NETWORKS: [item: string, away: number, pipes: Look[]][] = [
  ['reducing tee', 0.8, tee({ preset: 'fire-water' }, { preset: 'fire-water', diameter: 0.06, valveAtStart: false })],
  ['tray tee', 1.7, tee({ style: 'tray' })],
  ['duct reducing tee', 2.4, tee({ style: 'duct' }, { style: 'duct', width: 0.3, height: 0.2 })],
  ['bundle trapeze hanger', 1.9, bundle(2.35, 'ceiling')],
  ['bundle rack stand', 2.2, bundle(0.6, 'floor')],
];

/** Junctions and bundles, which take more than one pipe. */
export async function networkSubjects(): Promise<Subject[]> {
  const plant = new Plant(await loadHavok());
  plant.setLevel([boxMesh([-9, -1, -9], [9, 0, 9]), boxMesh([-9, 3, -9], [9, 4, 9])]);
  const subjects = NETWORKS.map(([name, away, looks]): Subject => {
    const pipes = looks.map((look, i) => ({ ...look, name: `pipe ${i}` }));
    const built = finish(plant.build({ ...emptyProject(), pipes }));
    const points = built[0].dressing.items.filter((item) => item.name === name).map(({ point }) => point);
    const [x, y] = points.sort((a, b) => Math.abs(a[0]) - Math.abs(b[0]))[0];
    const centre: Vec3 = [x, y, looks[0].bundle ? 0.3 : 0.1];
    const near = lookAt(centre, away);
    near.from[1] += y > 2 ? -EYE_SHIFT * away : (EYE_SHIFT * away) / 2;
    const far = lookAt(centre, ROOM_WIDTH);
    far.from[1] = 1.7;
    const shown = built.map(({ pipe, dressing }) => ({ name: pipe.name, pieces: dressing.pieces }));
    return { name, stage: { pipes: shown, level: SHOWROOM, shadows: true }, near, far };
  });
  plant.dispose();
  return subjects;
}
