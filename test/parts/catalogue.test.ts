import { Ray, Triangle, Vector3 } from 'three';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { BUILT_IN_PARTS } from '../../src/parts/catalogue.js';
import { Part } from '../../src/parts/part.js';
import { sidesFor } from '../../src/parts/sides.js';
import { PROFILE_NAMES, profileOutline } from '../../src/parts/profiles.js';
import { faultsOf } from '../bake/fixtures.js';

const assets = new AssetLibrary();

const SIDES = [8, 12, 16, 24, 32, 64, 128];
/** Parts with an opening that another piece covers, or that are only a picture. */
const OPEN = [
  'rod',
  'bead',
  'hub',
  'reducer',
  'weld',
  'mouth',
  'valve-body',
  'gauge-case',
  'dial',
  'wrap',
  'tape',
  'sign',
  'duct-mouth',
  'torn-pipe',
  'torn-duct',
];

function trianglesOf({ positions, normals, uvs, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, i) => {
    const corners = [...indices.subarray(3 * i, 3 * i + 3)];
    const read = (values) => corners.map((corner) => new Vector3().fromArray(values, 3 * corner));
    const flat = corners.map((corner) => new Vector3(uvs[2 * corner], uvs[2 * corner + 1], 0));
    return { triangle: new Triangle(...read(positions)), normals: read(normals), unrolled: new Triangle(...flat) };
  });
}

/** Of rays from all round toward points near the centre, how many meet the back of a triangle first. */
function backFacesSeen(triangles, centre) {
  const spiral = (i, count) => new Vector3().setFromSphericalCoords(1, Math.acos(1 - (2 * i + 1) / count), 2.4 * i);
  const rays = Array.from({ length: 300 }, (_, i) => {
    const target = spiral((i * 7) % 53, 53)
      .multiplyScalar(0.45)
      .add(centre);
    return new Ray(spiral(i, 300).multiplyScalar(5)).lookAt(target);
  });
  return rays.filter((ray) => {
    const nearest = (cullBack) =>
      Math.min(
        ...triangles.map(
          ({ a, b, c }) => ray.intersectTriangle(a, b, c, cullBack, new Vector3())?.distanceTo(ray.origin) ?? Infinity,
        ),
      );
    return nearest(false) < nearest(true) - 1e-6;
  }).length;
}

describe.each([...assets.parts.keys()])('%s', (name) => {
  const meshes = SIDES.map((sides) => assets.part(name).mesh(sides));

  test.each(['medium', 'low', 'distant'])('has a sound %s model, within the same extent and UV range', (tier) => {
    const part = assets.part(name);
    const [{ min, max }, layout] = [part.extent, part.uvLayout];
    for (const mesh of [3, 4, 5, 8, 13, 32].map((sides) => part.mesh(sides, part.definition[tier] ?? undefined))) {
      expect(faultsOf(mesh)).toEqual([]);
      expect(mesh.positions.filter((value, i) => value < min[i % 3] - 0.01 || value > max[i % 3] + 0.01)).toHaveLength(
        0,
      );
      const fractions = mesh.uvs.map((value, i) => (value - layout.min[i % 2]) / layout.span[i % 2]);
      expect(fractions.filter((fraction) => fraction < -0.05 || fraction > 1.05)).toHaveLength(0);
    }
  });

  test('has unit normals, and triangles with area that face the way they do', () => {
    for (const mesh of meshes) {
      const faulty = trianglesOf(mesh).filter(({ triangle, normals, unrolled }) => {
        const facing = triangle.getNormal(new Vector3());
        const isShaded = normals.every((normal) => Math.abs(normal.length() - 1) < 1e-5 && normal.dot(facing) > 0.5);
        return !(isShaded && triangle.getArea() > 1e-9 && unrolled.getArea() > 1e-9);
      });
      expect(faulty).toEqual([]);
    }
  });

  test('lies within its stated extent', () => {
    const { min, max, radius } = assets.part(name).extent;
    const play = 0.002;
    for (const { positions } of meshes) {
      expect(positions.filter((value, i) => value < min[i % 3] - play || value > max[i % 3] + play)).toHaveLength(0);
      const radii = positions.map((value, i) => (i % 3 === 0 ? Math.hypot(value, positions[i + 1]) : 0));
      expect(Math.max(...radii)).toBeLessThan(radius + play);
    }
  });

  test('is one mesh at every LOD if it is flat, and lighter when coarser if it is round', () => {
    if (assets.part(name).definition.radius) expect(meshes[0].indices.length).toBeLessThan(meshes[4].indices.length);
    else expect(new Set(meshes).size).toBe(1);
  });

  if (!OPEN.includes(name)) {
    test('shows its outside from every direction', () => {
      const { min, max } = assets.part(name).extent;
      const centre = new Vector3(...min).lerp(new Vector3(...max), 0.5);
      const triangles = trianglesOf(assets.part(name).mesh(32)).map(({ triangle }) => triangle);
      expect(backFacesSeen(triangles, centre)).toBe(0);
    });
  }
});

test('a flanged joint costs hundreds of triangles, not thousands', () => {
  const sides = sidesFor(0.1, 0.001);
  const parts = ['flange-pair', 'bolts-8', 'hub', 'hub'];
  expect(parts.reduce((total, part) => total + assets.part(part).mesh(sides).indices.length / 3, 0)).toBeLessThan(600);
});

test('the catalogue leaves room in a budget of 100 draw calls', () => {
  expect(
    [...assets.parts.keys()].reduce((total, name) => total + (assets.part(name).definition.radius ? 3 : 1), 0),
  ).toBeLessThanOrEqual(75);
});

test.each([
  [0.05, 0.001],
  [0.3, 0.0005],
  [1, 0.001],
])('a ring of radius %f gets the fewest sides, in fours, that stay within %f', (radius, error) => {
  const errorOf = (sides) => radius * (1 - Math.cos(Math.PI / sides));
  const sides = sidesFor(radius, error);
  expect(sides % 4).toBe(0);
  expect(errorOf(sides)).toBeLessThanOrEqual(error);
  expect(errorOf(sides - 4)).toBeGreaterThan(error);
});

test.each(PROFILE_NAMES)('the %s profile runs counter-clockwise from its underside and closes', (name) => {
  const outline = profileOutline(name, 12);
  expect(outline[0]).toMatchObject({ x: 0, y: -0.5, around: 0 });
  expect(outline.at(-1)).toMatchObject({ x: 0, y: -0.5, around: 1 });
  outline.slice(1).forEach(({ x, y, nx, ny, around }, i) => {
    const [alongX, alongY] = [x - outline[i].x, y - outline[i].y];
    expect(around).toBeGreaterThanOrEqual(outline[i].around);
    expect(nx * alongY - ny * alongX).toBeGreaterThanOrEqual(0.9 * Math.hypot(alongX, alongY));
  });
});

test.each(Object.keys(BUILT_IN_PARTS))('the listed measures of %s are those of its model (npm run docs)', (name) => {
  const [listed, measured] = [assets.part(name), new Part(BUILT_IN_PARTS[name])];
  expect(JSON.stringify([listed.extent, listed.uvLayout])).toBe(JSON.stringify([measured.extent, measured.uvLayout]));
});
