import { bakeInPlace } from '../../src/bake/in-place.js';
import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { Plant } from '../../src/plant/plant.js';
import { parseProject } from '../../src/project/parse-project.js';
import { box } from '../support/scenes.js';
import { expectNear } from './fixtures.js';

test('a pipe baked in place stays put when the level changes, and routes again once unbaked', async () => {
  const plant = new Plant(await loadHavok());
  const spec = { name: 'feed', start: [0, 1, 0], end: [8, 1, 0] };
  const build = (pipe, level) => {
    plant.setLevel(level);
    return finish(plant.build(parseProject(JSON.stringify({ version: 1, pipes: [pipe] }), 'p.json')))[0];
  };
  const routed = build(spec, [box([-2, -1, -5], [10, 0, 5]), box([3, 0, -1], [5, 4, 1])]);
  expect(routed.route.centreline.points.length).toBeGreaterThan(2);

  const baked = build({ ...spec, baked: bakeInPlace(routed) }, []);
  expect(baked.route.centreline.points).toHaveLength(routed.route.centreline.points.length);
  expect(baked.dressing.pieces).toHaveLength(routed.dressing.pieces.length);
  baked.dressing.pieces.forEach(({ matrix }, i) =>
    expectNear(matrix.slice(12), routed.dressing.pieces[i].matrix.slice(12)),
  );

  expect(build(spec, []).route.centreline.points).toEqual([spec.start, spec.end]);
  plant.dispose();
});
