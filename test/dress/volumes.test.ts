import fc from 'fast-check';
import { boundsAlong, boundsOfSolid } from '../../src/collision/solid.js';
import { hullOfSolid } from '../../src/dress/hull.js';
import { axesOf, boxAlong, Volume } from '../../src/dress/volume.js';
import { boundsOfPoints, contains, emptyBounds, expand, include, intersects } from '../../src/math/bounds.js';
import { BoxList } from '../../src/math/box-list.js';
import { advance, cross, dot, heading, normalize, rotateAbout, uprightTo } from '../../src/math/vec3.js';
import { groupItemSolids } from '../../src/route/solid-index.js';

const number = (min, max) => fc.noBias(fc.integer({ min: min * 997, max: max * 997 })).map((value) => value / 997);
const vector = (size) => fc.tuple(number(-size, size), number(-size, size), number(-size, size));
const axes = fc.tuple(vector(1), number(0, 6)).map(([way, roll]) => {
  const forward = normalize(way);
  return axesOf(forward, rotateAbout(uprightTo(forward), forward, roll));
});
const solid = fc.tuple(fc.boolean(), vector(9), axes, number(1, 2), number(1, 2), number(1, 3));
const solids = fc.array(
  solid.map(([isBox, from, [, up, forward], width, height, length]) => {
    const to = advance(from, forward, length);
    return isBox ? { kind: 'box', from, to, up, width, height } : { kind: 'cylinder', from, to, radius: width };
  }),
  { minLength: 1, maxLength: 4 },
);

/** The corners of a box, or many points round the rims of a cylinder. */
function outlineOf({ kind, from, to, radius, width, height, ...rest }) {
  const forward = heading(from, to);
  const { up = uprightTo(forward) } = rest;
  const rim =
    kind === 'box'
      ? [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].map((y) => [x * width, y * height]))
      : Array.from({ length: 360 }, (_, i) => [Math.cos, Math.sin].map((wave) => radius * wave((i * Math.PI) / 180)));
  return [from, to].flatMap((end) => rim.map(([x, y]) => advance(advance(end, cross(up, forward), x), up, y)));
}

const areClose = (a, b, play) => contains(expand(a, play), b) && contains(expand(b, play), a);

test('the box round some solids holds them with no room to spare, on any axes', () => {
  const measured = (ways, points) => boundsOfPoints(points.map((point) => ways.map((way) => dot(point, way))));
  const isTight = (ways, all) => {
    const box = boxAlong(ways, boundsAlong(ways, all));
    return areClose(measured(ways, outlineOf(box)), measured(ways, all.flatMap(outlineOf)), 1e-4);
  };
  fc.assert(fc.property(axes, solids, isTight), { seed: 1 });
});

test('a volume has the bounds of its hulls', () => {
  const ofHulls = (all) => all.map(hullOfSolid).reduce((whole, { bounds }) => include(whole, bounds), emptyBounds());
  fc.assert(
    fc.property(solids, (all) => areClose(new Volume(all).bounds, ofHulls(all), 1e-7)),
    { seed: 1 },
  );
});

test("a solid's bounds hold it, and a box's have no room to spare", () => {
  const areRight = (one) => {
    const [bounds, least] = [boundsOfSolid(one), boundsOfPoints(outlineOf(one))];
    return one.kind === 'box' ? areClose(bounds, least, 1e-7) : contains(expand(bounds, 1e-7), least);
  };
  fc.assert(
    fc.property(solids, (all) => all.every(areRight)),
    { seed: 1 },
  );
});

test("each solid of a pipe's items is in one group, which holds it and does not reach into the next", () => {
  const places = Array.from({ length: 50 }, (_, i) => (i * 7) % 50);
  const bands = places.map((x) => ({ kind: 'cylinder', from: [x, 0, 0], to: [x + 0.1, 0, 0], radius: 0.1 }));
  const groups = groupItemSolids('pipe', bands, [0, 0, 0]);
  const grouped = groups.flatMap((group) => group.solids.filter(({ bounds }) => contains(group.bounds, bounds)));
  expect(grouped.map((one) => one.solid)).toEqual(bands.toSorted((a, b) => a.from[0] - b.from[0]));
  expect(groups.slice(1).filter(({ bounds }, i) => intersects(bounds, groups[i].bounds))).toEqual([]);
});

test.each([0, 1, 16, 17, 256, 257, 1500])('a list of %i boxes finds what a test of each would', (count) => {
  const boxRound = (point) => expand(boundsOfPoints([point]), 1.5);
  const items = fc.sample(vector(2), { seed: 1, numRuns: count }).map((point, i) => ({
    bounds: boxRound(advance(point, [1, 0, 0], 20 * Math.sin(i / 200))),
  }));
  const list = new BoxList(items);
  for (const x of fc.sample(number(-25, 25), { seed: 2, numRuns: 50 })) {
    const query = boxRound([x, 2, 0]);
    expect(list.search(query)).toEqual(items.filter(({ bounds }) => intersects(bounds, query)));
  }
});
