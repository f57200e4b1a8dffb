import { loadKit } from '../src/kit/load-kit.js';
import { makeKit } from '../src/kit/make-kit.js';
import { memorySource } from '../src/level/project-archive.js';
import { readLevelFile } from '../src/level/read-level-file.js';
import { placement } from '../src/math/matrix.js';
import { finish } from '../src/math/steps.js';
import { loadHavok } from '../src/node/havok.js';
import { Plant } from '../src/plant/plant.js';
import { formatJson } from '../src/project/format-project.js';
import { validateProject } from '../src/project/parse-project.js';
import { FLANGED, kitObj, modelKit, movePart } from '../test/kit/generated-kit.js';
import { median, medianTime, type Figure } from './measure.js';

async function medianAsync(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < 3; run++) {
    const began = performance.now();
    await work();
    times.push(performance.now() - began);
  }
  return median(times);
}

export default async function kitBench(): Promise<Figure[]> {
  const designs = modelKit({ ...FLANGED, sides: 64, rings: 34 });
  const parts = Array.from({ length: 50 }, (_, i) => ({
    ...movePart(designs[i % designs.length], placement([12 * i, 0, 0], [7 * i, 13 * i, 0])),
    name: `part ${i}`,
  }));
  const files = new Map([['parts.obj', new TextEncoder().encode(kitObj(parts))]]);
  const source = memorySource(files);
  files.set('a.kit.json', new TextEncoder().encode(formatJson(await makeKit(['parts.obj'], source))));
  const { meshes } = await readLevelFile('parts.obj', source);
  const read = await medianAsync(() => readLevelFile('parts.obj', source, { materials: true }));
  const recognised = await medianAsync(() => makeKit(['parts.obj'], source));
  const loaded = await medianAsync(() => loadKit('a.kit.json', source));

  const [havok, kits] = [await loadHavok(), new Map([['a', await loadKit('a.kit.json', source)]])];
  function dressing(kit: string): number {
    const pipes = Array.from({ length: 200 }, (_, i) => {
      const path = [[0, 1, 3 * i], [12, 1, 3 * i], [12, 3, 3 * i], [30, 3, 3 * i]]; // prettier-ignore
      return { name: `${i}`, kit, path, valveEvery: 10 };
    });
    const project = validateProject({ pipes }, 'bench');
    return medianTime(() => {
      const plant = new Plant(havok);
      plant.setKits(kits);
      finish(plant.build(project));
      plant.dispose();
    });
  }
  return [
    {
      name: 'triangles in 50 parts',
      value: meshes.reduce((sum, { geometry }) => sum + geometry.indices.length / 3, 0),
      unit: '',
    },
    { name: 'reading the file alone', value: read, unit: 'ms' },
    { name: 'reading and recognising it', value: recognised, unit: 'ms' },
    { name: 'loading it as a kit, with normals and tiers', value: loaded, unit: 'ms' },
    { name: 'recognition over loading as a kit', value: recognised / loaded, unit: '×', atMost: 1.5 },
    {
      name: 'building 200 pipes with the kit, over the built-in parts',
      value: dressing('a') / dressing(''),
      unit: '×',
      atMost: 2,
    },
  ];
}
