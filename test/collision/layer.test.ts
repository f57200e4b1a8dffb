import fc from 'fast-check';
import { DoubleSide, Ray, Triangle, Vector3 } from 'three';
import { CollisionWorld } from '../../src/collision/collision-world.js';
import { NO_HIT } from '../../src/collision/havok.js';
import { multiply, placement } from '../../src/math/matrix.js';
import { advance, distance, dot, heading, subtract, uprightTo } from '../../src/math/vec3.js';
import { loadHavok } from '../../src/node/havok.js';
import { areaOf } from '../../src/route/follow/surfaces.js';
import { boxes, meshesOf, runs, stepped, triple } from '../support/random-scenes.js';
import { bvhOf } from '../support/route-judge.js';
import { box } from '../support/scenes.js';

let world;
beforeAll(async () => {
  world = new CollisionWorld(await loadHavok());
});

function spaceOf(meshes) {
  world.setLevel(meshes);
  return world.everything();
}

test('rays meet the same place and face as brute force does, on turned and stretched meshes', () => {
  const point = triple(stepped(-2, 7, 0.037));
  const property = fc.property(boxes(triple(stepped(0, 90, 7))), point, point, (scene, from, to) => {
    const meshes = meshesOf(scene);
    const [origin, span] = [new Vector3(...from), new Vector3(...to).sub(new Vector3(...from))];
    const expected = bvhOf(meshes)?.raycastFirst(
      new Ray(origin, span.clone().normalize()),
      DoubleSide,
      0,
      span.length(),
    );
    const touch = spaceOf(meshes).ray(from, to);
    expect(touch?.distance).toEqual(expected ? expect.closeTo(expected.distance, 1.5) : undefined);
    if (expected) expect(expected.face.normal.dot(new Vector3(...touch.front))).toBeCloseTo(1, 4);
  });
  fc.assert(property, runs(60));
});

test("a ray's patch lies flat under its point, on either half of a quad", () => {
  const { matrix, ...cube } = box([-1, -1, -1], [1, 1, 1]);
  const space = spaceOf([{ ...cube, matrix: multiply(placement([0, 0, 0], [10, 20, 30]), matrix) }]);
  const property = fc.property(triple(stepped(3, 7, 0.037)), (from) => {
    const { point, front, patch } = space.ray(from, [0, 0, 0]);
    const at = new Vector3(...point);
    const triangles = patch.map((corners) => new Triangle(...corners.map((corner) => new Vector3(...corner))));
    const gaps = triangles.map((triangle) => triangle.closestPointToPoint(at, new Vector3()).distanceTo(at));
    expect(Math.min(...gaps)).toBeLessThan(0.002);
    for (const corner of patch.flat()) expect(dot(subtract(corner, point), front)).toBeCloseTo(0, 4);
  });
  fc.assert(property, runs(60));
});

test('a patch leaves out a triangle that folds away', () => {
  const positions = Float32Array.of(0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0.01, 1);
  const geometry = { positions, indices: Uint32Array.of(0, 1, 2, 2, 1, 3) };
  const folded = { ...box([0, 0, 0], [1, 1, 1]), geometry, matrix: placement([0, 0, 0]) };
  expect(spaceOf([folded]).ray([0.2, 1, 0.2], [0.2, -1, 0.2]).patch).toHaveLength(1);
});

test('a quad that begins with a sliver still counts as a large surface', () => {
  const positions = Float32Array.of(0, 0, 0, -0.01, 0, 2, 0, 0, 4, 4, 0, 2);
  const geometry = { positions, indices: Uint32Array.of(2, 0, 1, 2, 3, 0) };
  const quad = { ...box([0, 0, 0], [1, 1, 1]), geometry, matrix: placement([0, 0, 0]) };
  expect(areaOf(spaceOf([quad]).ray([1, 1, 2], [1, -1, 2]))).toBeCloseTo(8);
});

test('a mirrored mesh still faces outward', () => {
  const mirrored = { ...box([0, 0, 0], [1, 1, 1]), matrix: placement([0, 0, 0], [0, 0, 0], [-2, 2, 2]) };
  expect(spaceOf([mirrored]).ray([5, 0.1, 0.2], [0, 0.1, 0.2])).toMatchObject({
    distance: expect.closeTo(4),
    front: [expect.closeTo(1), expect.closeTo(0), expect.closeTo(0)],
  });
});

test.each([
  { kind: 'capsule', radius: 0.1 },
  { kind: 'cylinder', radius: 0.1 },
  { kind: 'box', up: [0, 0, 1], width: 0.2, height: 0.2 },
])('a $kind that starts in a floor touches it, whichever way it runs', (shape) => {
  const space = spaceOf([box([-5, -1, -5], [5, 0, 5])]);
  expect(space.hit({ ...shape, from: [0, 0.095, 0], to: [2, 0.2, 0] })).toBe(0);
  expect(space.hit({ ...shape, from: [0, 0.105, 0], to: [2, 0.105, 0] })).toBe(NO_HIT);
  expect(space.hit({ ...shape, from: [0, 1.1, 0], to: [4, -0.9, 0] })).toBeCloseTo(0.5, 1);
});

test("a solid's sharp edge is not rounded away", () => {
  const duct = {
    kind: 'box',
    from: [-2, 0, 0],
    to: [2, 0, 0],
    up: [0, Math.SQRT1_2, Math.SQRT1_2],
    width: 0.6,
    height: 0.6,
  };
  const rodAt = (y) => ({ kind: 'capsule', from: [0, y, -1], to: [0, y, 1], radius: 0.01 });
  const edge = 0.6 * Math.SQRT1_2 + 0.01;
  expect(world.solids.hit(duct, rodAt(edge - 0.001))).not.toBe(NO_HIT);
  expect(world.solids.hit(duct, rodAt(edge + 0.002))).toBe(NO_HIT);
});

test('a query that is asked again gets the answer of the level as it is now', () => {
  const property = fc.property(fc.array(stepped(1, 4, 0.5), { minLength: 3 }), (heights) => {
    const floor = box([-5, -1, -5], [5, 0, 5]);
    const [from, to] = [
      [0, 5, 0],
      [0, -5, 0],
    ];
    for (const height of heights.flatMap((one) => [one, one, 0])) {
      const space = spaceOf(height > 0 ? [floor, box([-1, 0, -1], [1, height, 1])] : [floor]);
      expect(space.ray(from, to).distance).toBeCloseTo(5 - height);
      expect(space.hit({ kind: 'capsule', from, to, radius: 0.5 })).toBeCloseTo((4.5 - height) / 10);
    }
  });
  fc.assert(property, runs(10));
});

test('a probe that takes the place of a freed one gets its own answer', () => {
  const space = spaceOf([box([-5, -1, -5], [5, 0, 5])]);
  const drop = (radius) => space.hit({ kind: 'capsule', from: [0, 5, 0], to: [0, -5, 0], radius });
  const radii = Array.from({ length: 5000 }, (_, i) => 0.1 + i / 5000);
  // Havok does not reuse a freed shape's id at once.
  for (const growth of [0, 1, 2, 3]) {
    const errors = radii.map((radius) => Math.abs(drop(radius + growth) - (5 - radius - growth) / 10));
    expect(Math.max(...errors)).toBeLessThan(0.001);
    world.trimProbes();
  }
});

test('shapes are built only near a query, and once for meshes that share their geometry', () => {
  const geometry = structuredClone(box([0, 0, 0], [1, 1, 1]).geometry);
  const row = [0, 1, 2].map((x) => box([x, 0, 0], [x + 0.5, 1, 1], { geometry }));
  const space = spaceOf([...row, box([100, 0, 0], [103, 1, 1])]);
  const before = world.totals.trianglesBuilt;
  expect(space.ray([3, 0.5, 0.5], [-1, 0.5, 0.5]).distance).toBeCloseTo(0.5);
  expect(world.totals.trianglesBuilt - before).toBe(12);
});

test('a cylinder or a capsule that holds a point well inside a cylinder touches that cylinder', () => {
  const point = triple(stepped(0, 1, 0.01));
  const radius = stepped(0.03, 0.3, 0.01);
  const kind = fc.constantFrom('cylinder', 'capsule');
  const property = fc.property(point, point, radius, radius, kind, point, point, (from, to, wide, thin, kind, a, b) => {
    fc.pre(distance(from, to) > 0.1 && distance(a, b) > 0.1);
    // The second solid's side reaches 1 cm past a point that lies 1 cm inside the first one's flat end.
    const inside = advance(to, heading(to, from), 0.01);
    const along = heading(a, b);
    const middle = advance(inside, uprightTo(along), thin - 0.01);
    const other = { kind, from: advance(middle, along, -0.2), to: advance(middle, along, 0.2), radius: thin };
    const cylinder = { kind: 'cylinder', from, to, radius: wide };
    expect([world.solids.hit(cylinder, other), world.solids.hit(other, cylinder)]).not.toContain(NO_HIT);
  });
  fc.assert(property, runs(200));
});

test('meshes that use different vertices of one list each get their own triangles', () => {
  const positions = Float32Array.from([0, 1, 2].flatMap((y) => [0, y, 0, 0, y, 1, 1, y, 0]));
  const floors = [
    [3, 4, 5],
    [8, 6, 7],
    [1, 2, 0],
  ].map((indices, i) => ({
    ...box([0, 0, 0], [1, 1, 1]),
    name: `floor ${i}`,
    geometry: { positions, indices: Uint32Array.from(indices) },
    matrix: placement([0, 0, 0]),
  }));
  const space = spaceOf(floors);
  const names = [0, 1, 2].map((y) => space.ray([0.2, y + 0.5, 0.2], [0.2, y - 0.5, 0.2])?.mesh.name);
  expect(names).toEqual(['floor 2', 'floor 0', 'floor 1']);
});
