import fc from 'fast-check';
import { multiply, placement, transformPoint } from '../../src/math/matrix.js';
import { finish } from '../../src/math/steps.js';
import { boxes, meshesOf, runs, stepped, triple } from '../support/random-scenes.js';
import { havokObjects, projectOf, routeAll, routerFor } from '../support/routing.js';
import { box, room } from '../support/scenes.js';

const resultsOf = (built) => built.map(({ route, dressing }) => [route.centreline, route.message, dressing]);

test('after any edits, and searches dropped part-way, the result is that of building afresh', () => {
  const point = triple(stepped(0, 5, 0.05));
  const pipe = fc.record({ start: point, end: point, valveEvery: fc.constant(2), maxSearchSteps: fc.constant(30_000) });
  const edit = fc.record({
    target: fc.constantFrom('start', 'end', 'end', 'mesh'),
    index: fc.nat(20),
    by: triple(stepped(-0.3, 0.3, 0.05)),
    pauses: fc.nat(3),
  });
  const property = fc.property(
    boxes(),
    fc.array(pipe, { minLength: 2, maxLength: 5 }),
    fc.array(edit, { minLength: 2, maxLength: 4 }),
    (scene, pipes, edits) => {
      const meshes = meshesOf(scene);
      const project = structuredClone(projectOf(pipes));
      const plant = routerFor(meshes);
      finish(plant.build(project));
      for (const { target, index, by, pauses } of edits) {
        const [mesh, moved] = [meshes[index % meshes.length], project.pipes[index % pipes.length]];
        if (target !== 'mesh') moved[target] = moved[target].map((value, axis) => value + by[axis]);
        else if (mesh)
          meshes[index % meshes.length] = { ...mesh, matrix: mesh.matrix.map((value, i) => value + (by[i - 12] ?? 0)) };
        plant.setLevel(meshes);
        const dropped = plant.build(project);
        for (let i = 0; i < pauses; i++) dropped.next();
      }
      const fresh = routerFor(meshes);
      expect(resultsOf(finish(plant.build(project)))).toEqual(resultsOf(finish(fresh.build(project))));
      plant.dispose();
      fresh.dispose();
    },
  );
  fc.assert(property, runs(25));
});

test('so is that of a tree and a bundle, as their pipes are moved, restyled and deleted', () => {
  const outlet = fc.tuple(stepped(1, 7, 0.5), stepped(1, 2.5, 0.5), stepped(2, 4, 0.5));
  const edit = fc.record({
    index: fc.nat(20),
    change: fc.constantFrom(
      { position: [0.25, 0, 0] },
      { position: [0, 0.25, 0] },
      { style: 'steel' },
      { diameter: 0.05 },
      { added: [{ kind: 'valve', at: [4, 1, -2.8], turn: 60 }] },
      { added: [{ kind: 'support', at: [2, 1, -3] }], removed: [{ kind: 'support', at: [4, 1, -3] }] },
      undefined,
    ),
    pauses: fc.nat(6),
  });
  const meshes = room([-1, 0, -4], [9, 3, 5]);
  const property = fc.property(
    fc.array(outlet, { minLength: 2, maxLength: 3 }),
    fc.array(edit, { minLength: 2, maxLength: 4 }),
    (outlets, edits) => {
      const project = projectOf([
        { name: 'main', start: [0, 2, 0], end: [8, 2, 0], style: 'conduit' },
        { path: [[8, 2, 0], [8, 2, -1]], style: 'conduit' }, // prettier-ignore
        ...outlets.map((end) => ({ startOn: 'main', end, style: 'conduit', maxSearchSteps: 10_000 })),
        ...[-3, -2.8, -2.6].map((z) => ({ bundle: 'rack', path: [0, 8].map((x) => [x, 1, z]) })),
      ]);
      const plant = routerFor(meshes);
      finish(plant.build(project));
      for (const { index, change, pauses } of edits) {
        const at = index % project.pipes.length;
        project.pipes = project.pipes.toSpliced(at, 1, ...(change ? [{ ...project.pipes[at], ...change }] : []));
        const dropped = plant.build(project);
        for (let i = 0; i < pauses; i++) dropped.next();
      }
      const fresh = routerFor(meshes);
      expect(resultsOf(finish(plant.build(project)))).toEqual(resultsOf(finish(fresh.build(project))));
      plant.dispose();
      fresh.dispose();
    },
  );
  fc.assert(property, runs(15));
});

test('moving a pipe re-routes the one that it crosses, and no other', () => {
  const pipes = [
    { start: [0, 2, 0], end: [6, 2, 0] },
    { start: [3, 1, -3], end: [3, 1, 3] },
    { start: [0, 1, 4], end: [6, 1, 4] },
  ];
  const router = routerFor([]);
  const before = finish(router.route(projectOf(pipes)));
  const after = finish(router.route(projectOf(pipes.with(0, { start: [0, 1, 0], end: [6, 1, 0] }))));
  expect(after[1].route.centreline.points).toHaveLength(4);
  expect(after[2]).toBe(before[2]);
  router.dispose();
});

test('a wall that is added or moved counts at once, and only for the pipes near it', () => {
  const project = projectOf([
    { start: [0, 1, 0], end: [6, 1, 0] },
    { start: [0, 1, 40], end: [6, 1, 40] },
  ]);
  const router = routerFor([]);
  const routeWith = (meshes) => (router.setLevel(meshes), finish(router.route(project)));
  const before = routeWith([]);
  const walled = routeWith([box([3, 0, -1], [3.2, 2, 1], { name: 'wall' })]);
  expect(walled[0].route.centreline.points).toHaveLength(4);
  expect(walled[1]).toBe(before[1]);
  expect(routeWith([box([3, 0, 2], [3.2, 2, 4], { name: 'wall' })])[0].route.centreline.points).toHaveLength(2);
  router.dispose();
});

test('a change of look keeps the route', () => {
  const router = routerFor([]);
  const [plain, painted] = ['steel', 'painted'].map(
    (style) => finish(router.route(projectOf([{ start: [0, 0, 0], end: [3, 1, 2], style }])))[0],
  );
  expect(painted.route).toBe(plain.route);
  expect(painted.pipe.style).toBe('painted');
  router.dispose();
});

test('a pipe that an earlier one would block is routed ahead of it', () => {
  const pipes = [
    { start: [0, 1, 0.2], end: [6, 1, 0.2] },
    { start: [3, 1, 0], end: [3, 2, 4], startDir: '+z' },
  ];
  const routed = routeAll(room([-1, 0, 0], [7, 3, 5]), pipes);
  expect(routed.map(({ route }) => route.failure)).toEqual([undefined, undefined]);
  expect(routed[0].route.centreline.points.length).toBeGreaterThan(2);
});

test('a trace holds the cells tried, the blocked steps and the same route', () => {
  const router = routerFor([box([3, -2, -2], [3.2, 4, 2])]);
  const [{ route }] = finish(router.route(projectOf([{ start: [0, 1, 0], end: [6, 1, 0] }])));
  const { cells, blocked, blockedAfter, route: traced } = finish(router.trace('pipe 0'));
  expect(traced.centreline).toEqual(route.centreline);
  expect(cells.length / 3).toBeGreaterThan(20);
  expect(blockedAfter.length).toBeGreaterThan(0);
  expect(blocked).toHaveLength(blockedAfter.length * 6);
  expect(blocked.filter((_, i) => i % 3 === 0).every((x) => x >= 2.5 && x <= 3.5)).toBe(true);
  router.dispose();
});

test('re-importing a level frees its shapes, and disposing frees everything', () => {
  const atFirst = havokObjects();
  const plant = routerFor([]);
  const counts = [1, 2, 3].map(() => {
    plant.setLevel(room([0, 0, 0], [6, 3, 6]).map((mesh) => ({ ...mesh, geometry: structuredClone(mesh.geometry) })));
    finish(plant.build(projectOf([{ start: [0, 1, 1], end: [6, 2, 4] }])));
    return havokObjects();
  });
  expect(counts[2]).toEqual(counts[1]);
  plant.dispose();
  expect(havokObjects()).toEqual(atFirst);
});

test('a neighbour that is routed and dressed again to the same result stays the same object', () => {
  const plant = routerFor(room([-2, 0, -3], [12, 4, 3]));
  const besideAt = (y) =>
    projectOf([
      { start: [5, y, -2], end: [5, y, 2] },
      { start: [0, 1, 0], end: [10, 1, 0] },
    ]);
  const [before, after] = [1, 1.01].map((y) => finish(plant.build(besideAt(y))));
  expect(before[1].route.centreline.points).toHaveLength(4);
  expect(after[0]).not.toBe(before[0]);
  expect(after[1]).toBe(before[1]);
});

test('as a main grows, its tees and branches keep their pieces, and the result is that of building afresh', () => {
  const meshes = room([-2, 0, -3], [18, 4, 3]);
  const reaching = (x) =>
    projectOf([
      { name: 'main', start: [0, 2, 0], end: [x, 2, 0] },
      ...[2, 4, 6].map((at) => ({ startOn: 'main', end: [at, 0, 2], diameter: 0.04 })),
    ]);
  const [plant, fresh] = [routerFor(meshes), routerFor(meshes)];
  const [before, after] = [8, 16].map((x) => finish(plant.build(reaching(x))));
  const matricesBefore = new Set(before[0].dressing.pieces.map(({ matrix }) => matrix));
  const { pieces, items } = after[0].dressing;
  const keptItems = new Set(pieces.filter(({ matrix }) => matricesBefore.has(matrix)).map(({ item }) => items[item]));
  // The last tee has more room than before, so it is made again.
  expect([...keptItems].map(({ name }) => name)).toEqual(['reducing tee', 'reducing tee']);
  for (const branch of [1, 2, 3]) expect(after[branch].dressing).toBe(before[branch].dressing);
  expect(resultsOf(after)).toEqual(resultsOf(finish(fresh.build(reaching(16)))));
  for (const one of [plant, fresh]) one.dispose();
});

describe.each([0, 25])('a main with branches, in a room turned %d°', (degrees) => {
  const matrix = placement([0, 0, 0], [0, degrees, 0]);
  const meshes = room([-3, 0, -3], [16, 3, 3]).map((mesh) => ({ ...mesh, matrix: multiply(matrix, mesh.matrix) }));
  const at = (x, z) => transformPoint(matrix, [x, 0, z]);
  const habits = { hugWeight: 0.5, headroom: 2.1 };
  const treeOf = ([x, z], outlets) =>
    projectOf([
      { name: 'main', start: at(0, 0), end: at(x, z), ...habits },
      ...outlets.map((outlet) => ({ startOn: 'main', end: at(...outlet), diameter: 0.04, ...habits })),
    ]);

  test('is as if built afresh after each step of a drag', () => {
    const outlet = fc.tuple(stepped(0.5, 7, 0.25), fc.constantFrom(-1.2, -0.6, 0.6, 1.2));
    const outlets = fc.uniqueArray(outlet, { minLength: 2, maxLength: 5, selector: String });
    const steps = fc.array(fc.tuple(stepped(4, 9, 0.013), fc.constantFrom(0, 0, 0.07, 0.3)), {
      minLength: 3,
      maxLength: 5,
    });
    const property = fc.property(outlets, steps, (ends, drag) => {
      const plant = routerFor(meshes);
      for (const end of drag) {
        const fresh = routerFor(meshes);
        const [edited, afresh] = [plant, fresh].map((one) => resultsOf(finish(one.build(treeOf(end, ends)))));
        expect(edited).toEqual(afresh);
        fresh.dispose();
      }
      plant.dispose();
    });
    fc.assert(property, runs(8));
  });

  test('does not route again the branches that are far from its dragged end', () => {
    const plant = routerFor(meshes);
    const solutionsWith = (x) => {
      finish(plant.build(treeOf([x, 0], [[3, 0.8], [5, -1], [7, 1.2]]))); // prettier-ignore
      return plant.scheduler.layout.units.map(({ solution }) => solution);
    };
    const [before, after] = [solutionsWith(12), solutionsWith(12.137)];
    expect(after.map(({ routes }) => routes[0].failure)).toEqual([undefined, undefined, undefined, undefined]);
    expect(after.map((solution, i) => solution === before[i])).toEqual([false, true, true, true]);
    plant.dispose();
  });
});
