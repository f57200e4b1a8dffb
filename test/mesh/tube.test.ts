import fc from 'fast-check';
import { buildTube } from '../../src/mesh/tube.js';
import { add, distance, dot, heading, lerp, scale, subtract } from '../../src/math/vec3.js';
import { InputError } from '../../src/project/input-error.js';
import { expectNear, faultsOf, triples } from '../bake/fixtures.js';

const RADIUS = 0.1;
const SIDES = 16;

function ringsOf(points, options = {}) {
  const mesh = buildTube(points, { radius: RADIUS, sides: SIDES, ...options });
  expect(faultsOf(mesh)).toEqual([]);
  const vertices = triples(mesh.positions);
  return Array.from({ length: vertices.length / (SIDES + 1) }, (_, i) =>
    vertices.slice(i * (SIDES + 1)).slice(0, SIDES),
  );
}

const centreOf = (ring) => scale(ring.reduce(add), 1 / ring.length);

function expectFullRadius(rings, within = 1e-5) {
  const errors = rings.flatMap((ring) => ring.map((vertex) => Math.abs(distance(vertex, centreOf(ring)) - RADIUS)));
  expect(Math.max(...errors)).toBeLessThan(within);
}

/** A sharp turn may be refused, but then with its place. */
function expectKeptOrRefused(points, place) {
  try {
    buildTube(points, { radius: RADIUS });
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return expect(error.message).toContain(place);
  }
  expectFullRadius(ringsOf(points));
}

test('right angles keep the full radius, with no spike', () => {
  const rings = ringsOf([[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 0]]); // prettier-ignore
  expectFullRadius(rings);
  expect(Math.max(...rings.flat().map(([x]) => x))).toBeCloseTo(2 + RADIUS, 5);
});

test.each([0, 1, 2].flatMap((axis) => [1, -1].map((sign) => [axis, sign])))(
  'collinear points along axis %i, sign %i, give two rings',
  (axis, sign) => {
    const points = [0, 1, 2, 3].map((step) => [0, 0, 0].with(axis, step * sign));
    const rings = ringsOf(points);
    expect(rings).toHaveLength(2);
    expectFullRadius(rings);
    expectNear(centreOf(rings[1]), points[3]);
  },
);

// prettier-ignore
test.each([
  ['a point twice', [[0, 0, 0], [1, 0, 0], [1, 0, 0], [1, 1, 0]]],
  ['last points a nanometre apart', [[0, 0, 0], [3, 0, 0], [3, 1e-9, 0]]],
])('%s gives round ends', (_, points) => expectFullRadius(ringsOf(points)));

// prettier-ignore
test.each([
  ['no points', [], {}, /point/],
  ['one distinct point', [[1, 2, 3], [1, 2, 3]], {}, /point/],
  ['a point that is not a number', [[0, 0, 0], [1, NaN, 0]], {}, /point 1/],
  ['no radius', [[0, 0, 0], [1, 0, 0]], { radius: 0 }, /radius/],
  ['two sides', [[0, 0, 0], [1, 0, 0]], { sides: 2 }, /sides/],
  ['no error', [[0, 0, 0], [1, 0, 0]], { maxError: 0 }, /maxError/],
])('%s is a clear error', (_, points, options, message) => {
  const build = () => buildTube(points, { radius: RADIUS, ...options });
  expect(build).toThrow(InputError);
  expect(build).toThrow(message);
});

test('an acute turn and an exact U-turn keep the radius or are refused with the place', () => {
  expectKeptOrRefused([[0, 0, 0], [2, 0, 0], [0, 0.1, 0]], '(2, 0, 0)'); // prettier-ignore
  expectKeptOrRefused([[0, 0, 0], [2, 0, 0], [0, 0, 0]], '(2, 0, 0)'); // prettier-ignore
});

test('a long leg after a short one has the same corner as two short ones', () => {
  const cornerBefore = (leg) => ringsOf([[0, 0, 0], [0, 1, 0], [leg, 1, 0]]).slice(0, -1).flat(); // prettier-ignore
  const [short, long] = [cornerBefore(1), cornerBefore(1000)];
  expect(long).toHaveLength(short.length);
  long.forEach((vertex, i) => expectNear(vertex, short[i]));
});

test('the bend radius shrinks to fit a short leg', () => {
  const rings = ringsOf([[0, 0, 0], [2, 0, 0], [2, 0.4, 0], [4, 0.4, 0]], { bendRadius: 1 }); // prettier-ignore
  expectFullRadius(rings);
  expectNear(centreOf(rings[1]), [1.8, 0, 0]);
});

test.each([0.2, 1, 5])('no edge cuts a ring or a bend by more than %f mm, and few rings are wasted', (maxError) => {
  const mesh = buildTube([[0, 1, 0], [1, 1, 0], [1, 0, 0]], { radius: RADIUS, bendRadius: 1, maxError }); // prettier-ignore
  const vertices = triples(mesh.positions);
  const perRing = mesh.uvs.findIndex((value, i) => i % 2 === 0 && value > 1e-6) / 2;
  const offSurface = ([x, y, z]) => Math.abs(Math.hypot(Math.hypot(x, y) - 1, z) - RADIUS) * 1000;
  const worst = (stride) =>
    Math.max(...vertices.slice(stride).map((to, i) => (stride === 1 && (i + 1) % perRing === 0 ? 0 : offSurface(lerp(vertices[i], to, 0.5))))); // prettier-ignore
  for (const error of [worst(1), worst(perRing)]) {
    expect(error).toBeLessThan(maxError + 1e-3);
    expect(error).toBeGreaterThan(maxError / 2.5);
  }
});

test('a tube has the same triangles whatever was built or changed before it', () => {
  const build = (corners) => buildTube(Array.from({ length: corners }, (_, i) => [i, i % 2, 0]), { radius: 0.0123 }); // prettier-ignore
  const first = build(3);
  const expected = [...first.indices];
  first.indices.fill(0);
  expect([...build(3).indices]).toEqual(expected);
  build(9).indices.fill(0);
  expect([...build(3).indices]).toEqual(expected);
});

test('U is the distance along the tube', () => {
  const { uvs } = buildTube([[0, 0, 0], [2, 0, 0], [2, 2, 0]], { radius: RADIUS, bendRadius: 0.5 }); // prettier-ignore
  expect(uvs.at(-2)).toBeCloseTo(3 + Math.PI / 4, 5);
});

test('the seam of a loop that leaves its plane meets', () => {
  const rings = ringsOf([[0, 0, 0], [3, 0.7, 0], [3.5, 2, 3], [-1, -1, 4], [-2, 2, 1]], { closed: true }); // prettier-ignore
  for (const vertex of rings.at(-1)) expect(Math.min(...rings[0].map((to) => distance(vertex, to)))).toBeLessThan(1e-5);
});

test('any path gives a sound tube from its first point to its last, or is refused', () => {
  const coordinate = fc.integer({ min: -400, max: 400 }).map((value) => value / 100);
  const path = fc.array(fc.tuple(coordinate, coordinate, coordinate), { minLength: 2, maxLength: 8 });
  let built = 0;
  fc.assert(
    fc.property(path, (points) => {
      try {
        buildTube(points, { radius: RADIUS });
      } catch (error) {
        return expect(error).toBeInstanceOf(InputError);
      }
      built++;
      const rings = ringsOf(points);
      expectFullRadius(rings);
      expectNear(centreOf(rings[0]), points[0]);
      expectNear(centreOf(rings.at(-1)), points.at(-1));
      const along = heading(
        points[0],
        points.find((point) => distance(point, points[0]) > 0),
      );
      for (const vertex of rings[0]) expect(dot(subtract(vertex, points[0]), along)).toBeCloseTo(0, 3);
    }),
    { seed: 5, numRuns: 150 },
  );
  expect(built).toBeGreaterThan(100);
});
