import { formatInspection, inspect } from '../../src/cli/inspect.js';
import { brushesObj } from '../level/fixtures.js';
import { folderWith } from '../node/temporary-folder.js';

const hulls = Array.from({ length: 7 }, (_, i) => ({ name: `UCX_Hall_0${i}` }));
const at = folderWith({
  'a.obj': brushesObj({ name: 'Hall' }, ...hulls, { name: 'Exit', material: 'common/trigger' }),
  'p.json': JSON.stringify({ levels: [{ file: 'a.obj', include: ['Exit'] }] }),
});

test('inspect lists what is left out, and does not count it', async () => {
  const inspection = await inspect(at('a.obj'), false);
  expect(inspection.triangles).toBe(12);
  expect(inspection.leftOut.at(-1)).toEqual({ level: 0, name: 'Exit', reason: 'trigger' });
  expect(formatInspection(inspection)).toMatch(/Collision proxies: "UCX_Hall_00", .* and 2 more[^]*Triggers: "Exit"/);
});

test('inspect counts what a project brings back, and names its material', async () => {
  const inspection = await inspect(at('p.json'), true);
  expect([inspection.triangles, inspection.leftOut.length]).toEqual([24, 7]);
  expect(formatInspection(inspection)).toContain('"Exit": 12 triangles, static, material "common/trigger"');
});
