import fc from 'fast-check';
import { boundsOfSolid } from '../../src/collision/solid.js';
import { generatedModel } from '../../src/level/generated-model.js';
import { LevelPlacer } from '../../src/level/place-levels.js';
import { boundsOfPoints, contains } from '../../src/math/bounds.js';
import { finish } from '../../src/math/steps.js';
import { advance, distance } from '../../src/math/vec3.js';
import { loadHavok } from '../../src/node/havok.js';
import { formatProject, parseProject } from '../../src/project/parse-project.js';
import { sectionOf } from '../../src/project/section.js';
import { runSolids } from '../../src/route/run-solids.js';
import { routerFor } from '../support/routing.js';
import { walkLevel } from '../support/walker.js';
import { faultsIn, fill } from './support.js';

let havok;
beforeAll(async () => (havok = await loadHavok()));

const SMALL = { seed: 3, width: 21, depth: 13 };

function build(project, meshes) {
  const plant = routerFor(meshes);
  const built = finish(plant.build(project));
  plant.dispose();
  return built;
}

/** Fills a level, saves the project, and builds it afresh from the text. */
function filled(entry, options, pipes = []) {
  const project = { version: 1, levels: [entry], pipes };
  const meshes = new LevelPlacer().place(project.levels, new Map());
  const added = fill(havok, project, meshes, options);
  const saved = parseProject(formatProject({ ...project, pipes: [...pipes, ...added] }), 'filled.json');
  return { added, meshes, plan: generatedModel(entry.generate).plan, built: build(saved, meshes) };
}

test('a walker still reaches every room and door, and every pipe is found without a clash', () => {
  const levels = fc.record({
    seed: fc.nat(),
    theme: fc.constantFrom('industrial', 'industrial', 'torchlit'),
    width: fc.integer({ min: 14, max: 24 }),
    depth: fc.integer({ min: 5, max: 15 }),
    hallwayWidth: fc.integer({ min: 2, max: 4 }),
    ceilingHeight: fc.constantFrom(3.6, 4.2, 6),
    courtyards: fc.constantFrom(0.15, 0.5),
    furnishing: fc.constantFrom(0, 0.6, 1, 1),
  });
  const property = fc.property(levels, fc.nat(), fc.constantFrom(0, 0.5, 1, 1), (generate, seed, density) => {
    const { built, meshes, plan } = filled({ generate }, { seed, density });
    expect(faultsIn(built, meshes)).toEqual([]);
    const solids = built.flatMap(({ pipe, route, dressing }) => [
      ...runSolids(route.centreline, sectionOf(pipe)),
      ...dressing.solids,
    ]);
    const [before, after] = [[], solids.map(boundsOfSolid)].map((boxes) => walkLevel({ plan, meshes }, boxes));
    for (const { bounds, doors } of plan.rooms) {
      expect(after.areaIn(bounds)).toBeGreaterThan(0.7 * before.areaIn(bounds));
      for (const { centre, outward } of doors)
        expect([-0.6, 0, 0.6].filter((by) => !after.reaches(advance(centre, outward, by)))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FILL_RUNS ?? 40), endOnFailure: true });
}, 600_000);

test('a plant gets mains, a tray, a duct, sprinklers, and a valved branch through a wall for most ports', () => {
  const { built, plan } = filled({ generate: SMALL }, { density: 1 });
  const kinds = built.flatMap(({ pipe }) => [pipe.style, pipe.service]);
  expect(kinds).toEqual(expect.arrayContaining(['tray', 'duct', 'fire-water', 'sprinkler']));
  const branches = built.filter(({ pipe }) => plan.ports.some(({ point }) => distance(point, pipe.start) < 0.002));
  const isServed = ({ pipe, route, dressing }) =>
    pipe.endOn && route.centreline.crossings.length > 0 && dressing.items.some(({ name }) => /valve/.test(name));
  expect(branches.filter(isServed).length).toBeGreaterThan(0.7 * plan.ports.length);
});

test('kitchens and fountains get water from the main', () => {
  const { added } = filled({ generate: { seed: 1, theme: 'torchlit', courtyards: 0.3 } }, {});
  const fed = added.filter(({ endOn }) => /water/.test(endOn)).map(({ name }) => name);
  expect(fed).toEqual(expect.arrayContaining([expect.stringMatching(/^Kitchen/), expect.stringMatching(/^Fountain/)]));
});

test('the seed decides the pipes, and the density how many', () => {
  const pipesOf = (options) => filled({ generate: { ...SMALL } }, options).added;
  const usual = pipesOf({ seed: 5 });
  expect(pipesOf({ seed: 5 })).toEqual(usual);
  expect(pipesOf({ seed: 6 })).not.toEqual(usual);
  expect(pipesOf({ seed: 5, density: 0.1 }).length).toBeLessThan(usual.length / 2);
});

test('a level that is moved and turned takes its pipes along', () => {
  const { built, meshes } = filled({ generate: SMALL, position: [40, 3, -7], rotation: [0, 30, 0] }, {});
  expect(faultsIn(built, meshes)).toEqual([]);
  expect(built.length).toBeGreaterThan(0.8 * filled({ generate: SMALL }, {}).built.length);
});

test('nothing leaves the box', () => {
  const box = { min: [-1, -1, -1], max: [12, 9, 20] };
  const { built } = filled({ generate: SMALL }, { box });
  expect(built.length).toBeGreaterThan(5);
  expect(built.filter(({ route }) => !contains(box, boundsOfPoints(route.centreline.points)))).toEqual([]);
});

test('earlier pipes keep their names, routes and fittings', () => {
  const first = filled({ generate: SMALL }, { density: 0.2 });
  const { built, meshes } = filled({ generate: SMALL }, { seed: 2, density: 1 }, first.added);
  const shapeOf = ({ pipe, route, dressing }) => [pipe.name, route.centreline.points, dressing.items];
  expect(built.length).toBeGreaterThan(first.built.length);
  expect(built.slice(0, first.built.length).map(shapeOf)).toEqual(first.built.map(shapeOf));
  expect(faultsIn(built, meshes)).toEqual([]);
});
