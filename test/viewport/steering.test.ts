import fc from 'fast-check';
import { demoProject } from '../../src/editor/demo/demo-project.js';
import { placement, transformDirection, transformPoint } from '../../src/math/matrix.js';
import { nearestOnPolyline } from '../../src/math/segments.js';
import {
  add,
  advance,
  angleBetween,
  cross,
  distance,
  heading,
  lerp,
  normalize,
  scale,
  UP,
} from '../../src/math/vec3.js';
import { length, reject, subtract } from '../../src/math/vec3.js';
import { near, openTools } from './tools-without-canvas.js';

const BARE = { supports: 'none', labelEvery: 0, flangeEvery: 0 };
const FLOOR = { box: [40, 0.2, 40], position: [0, -0.1, 0] };
const ARCH = { name: 'a', start: [-4, 0, 0], startDir: '+y', end: [4, 0, 0], endDir: '+y', preferHeight: 2, heightWeight: 2, ...BARE }; // prettier-ignore

const cornersOf = (tools, index = 0) => tools.route(index).centreline.points;
const allCorners = (tools) => tools.state.project.value.pipes.map((_, index) => cornersOf(tools, index));
const nearAll = (points) => points.map((point) => near(point));
const edit = (tools, change) => tools.state.history.edit('Edit', change);

/** Looks at a point from close by, from a side on which both of some directions can be seen. */
function lookAt(tools, point, forward, offset) {
  tools.state.seeThrough.value = true;
  tools.state.selection.value = [];
  const side = normalize(add(normalize(cross(forward, offset)), [0.011, 0.023, 0.017]));
  tools.rig.lookFrom(advance(point, side, 6), point);
}

/** Drags the middle of a straight with the mouse, and returns where that point was. */
async function slide(tools, straight, offset, pipe = 0) {
  const [from, to] = cornersOf(tools, pipe).slice(straight).slice(0, 2);
  const middle = lerp(from, to, 0.5);
  lookAt(tools, middle, heading(from, to), offset);
  await tools.drag(middle, add(middle, offset));
  return middle;
}

describe("the four-block demo's Fire main", () => {
  test.each([
    ['its first riser 0.25 m along -X', 0, [-0.25, 0, 0]],
    ['its first riser 0.25 m along +X', 0, [0.25, 0, 0]],
    ['its first riser 0.25 m along +Z', 0, [0, 0, 0.25]],
    ['its first riser 0.75 m along -X', 0, [-0.75, 0, 0]],
  ])('slides %s, with at most two new bends', async (_, straight, offset) => {
    const tools = await openTools(demoProject());
    const before = cornersOf(tools);
    await slide(tools, straight, offset);
    expect(tools.failures()).toEqual([]);
    expect(cornersOf(tools).length).toBeLessThanOrEqual(before.length + 2);
    expect(nearestOnPolyline(cornersOf(tools), add(before[1], offset)).gap).toBeLessThan(1e-3);
  });

  test('raises its last long straight by one step with no pigtail', async () => {
    const tools = await openTools(demoProject());
    const before = cornersOf(tools);
    const straight = before.slice(1).findLastIndex((to, i) => distance(before[i], to) > 2);
    const middle = await slide(tools, straight, [0, 0.25, 0]);
    expect(cornersOf(tools).length).toBeLessThanOrEqual(before.length + 2);
    expect(nearestOnPolyline(cornersOf(tools), add(middle, [0, 0.25, 0])).gap).toBeLessThan(1e-3);
  });
});

describe('a slid straight', () => {
  test('stops at what is in its way, and goes on once it is past', async () => {
    const tools = await openTools({ pipes: [ARCH], levels: [FLOOR, { box: [2, 1, 2], position: [0, 3.5, 0] }] });
    await slide(tools, 1, [0, 1.5, 0]);
    expect(cornersOf(tools)[1]).toEqual(near([-4, 2.75, 0]));
    await slide(tools, 1, [0, 1.75, 0]);
    expect(cornersOf(tools)).toEqual(nearAll([[-4, 0, 0], [-4, 4.5, 0], [4, 4.5, 0], [4, 0, 0]])); // prettier-ignore
  });

  test('that cannot move leaves the project as it was', async () => {
    const tools = await openTools({ pipes: [ARCH], levels: [FLOOR, { box: [2, 2, 2], position: [0, 3.2, 0] }] });
    await slide(tools, 1, [0, 1, 0]);
    expect([tools.pipe(), tools.state.history.undoLabel]).toEqual([ARCH, 'Set up']);
  });

  test('carries its neighbours along where that saves bends', async () => {
    const tools = await openTools({ pipes: [{ ...ARCH, end: [4, 0, 3] }], levels: [FLOOR] });
    const before = cornersOf(tools);
    await slide(tools, 1, [0, 1, 0]);
    expect(cornersOf(tools)).toEqual(nearAll(before.map(([x, y, z]) => [x, y && y + 1, z])));
  });

  test('loses its sidestep when it is slid back', async () => {
    const tools = await openTools({ pipes: [{ ...ARCH, preferHeight: 4 }], levels: [FLOOR] });
    const before = cornersOf(tools);
    await slide(tools, 0, [0.25, 0, 0]);
    expect(cornersOf(tools)).toHaveLength(6);
    await slide(tools, 2, [-0.25, 0, 0]);
    expect(cornersOf(tools)).toEqual(nearAll(before));
  });

  test.each([[{}], [{ start: [0, 2, 0] }]])('takes its tee along the main (%j)', async (pin) => {
    const branch = { name: 'b', startOn: 'a', end: [0, 0, 3], endDir: '+y', preferHeight: 2, heightWeight: 2, ...BARE };
    const tools = await openTools({ pipes: [ARCH, { ...branch, ...pin }], levels: [FLOOR] });
    await slide(tools, 0, [1, 0, 0], 1);
    expect(cornersOf(tools, 1)).toEqual(nearAll([[1, 2, 0], [1, 2, 3], [0, 2, 3], [0, 0, 3]])); // prettier-ignore
  });
});

describe('after a slide', () => {
  async function slidAside() {
    const tools = await openTools({ pipes: [{ ...ARCH, preferHeight: 3 }], levels: [FLOOR] });
    await slide(tools, 1, [0, 0, 0.25]);
    return { tools, slid: cornersOf(tools) };
  }

  test('moving the end leaves the way from the start as it is', async () => {
    const { tools, slid } = await slidAside();
    edit(tools, (draft) => (draft.pipes[0].end = [7, 0, 0.25]));
    expect(cornersOf(tools)).toEqual(nearAll([...slid.slice(0, slid.length / 2), [7, 3, 0.25], [7, 0, 0.25]]));
  });

  test('a box that is put in the way is gone round, and the route comes back without it', async () => {
    const { tools, slid } = await slidAside();
    edit(tools, (draft) => draft.levels.push({ box: [1, 1, 1], position: [0, 3, 0.25] }));
    expect(tools.failures()).toEqual([]);
    expect(nearestOnPolyline(cornersOf(tools), [0, 3, 0.25]).gap).toBeGreaterThan(0.55);
    tools.state.history.undo();
    expect(cornersOf(tools)).toEqual(slid);
  });

  test('a routing setting still takes effect', async () => {
    const { tools, slid } = await slidAside();
    edit(tools, (draft) => (draft.pipes[0].expansionLoopEvery = 3));
    expect(cornersOf(tools).length).toBeGreaterThan(slid.length);
  });

  test('deleting the vias gives the first route back', async () => {
    const { tools } = await slidAside();
    edit(tools, (draft) => delete draft.pipes[0].via);
    expect(cornersOf(tools)).toEqual([[-4, 0, 0], [-4, 3, 0], [4, 3, 0], [4, 0, 0]]); // prettier-ignore
  });
});

describe('on random routes', () => {
  const coordinate = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((quarters) => quarters / 4);
  const block = fc.record({
    box: fc.tuple(coordinate(1, 3), coordinate(1, 4), coordinate(1, 3)),
    position: fc.tuple(coordinate(-2, 2), coordinate(0, 2), coordinate(-3, 3)),
  });
  const looks = [{}, { diameter: 0.24 }, { hugWeight: 0.5, headroom: 2.1 }, { diagonals: true }, { slope: 0.02 }, { preset: 'hvac-duct' }, { preset: 'cable-tray' }]; // prettier-ignore
  const WALLS = [-1, 1].flatMap((side) => [
    { box: [24, 5, 0.2], position: [0, 2.5, 7 * side] },
    { box: [0.2, 5, 14], position: [12 * side, 2.5, 0] },
  ]);
  const scenes = (counts) =>
    fc
      .record({
        blocks: fc.array(block, { maxLength: 3 }),
        start: fc.tuple(coordinate(-8, -6), fc.constant(0), coordinate(-3, 3)),
        end: fc.tuple(coordinate(6, 8), coordinate(1, 3), coordinate(-3, 3)),
        endDir: fc.constantFrom([-1, 0, 0], [0, 0, 1], [0, 1, 0]),
        look: fc.constantFrom(...looks),
        turn: fc.constantFrom(0, 25),
        turnsBuilding: fc.boolean(),
        count: fc.constantFrom(...counts),
        preferHeight: coordinate(1, 3),
      })
      .map(({ blocks, start, end, look, turn, turnsBuilding, count, endDir, preferHeight }) => {
        // Either the pipe's own space is turned, or the building is and the router has to find that out.
        const rotation = [0, turn, 0];
        const turned = (point) => (turnsBuilding ? transformPoint(placement([0, 0, 0], rotation), point) : point);
        const inBuilding = ({ box, position }) => ({ box, position: turned(position), rotation });
        return {
          rotation,
          levels: [FLOOR, ...(turnsBuilding ? [...WALLS, ...blocks].map(inBuilding) : blocks)],
          pipes: Array.from({ length: count }, (_, lane) => ({
            name: `pipe ${lane}`,
            start: turned(add(start, [0, 0, lane * 0.3])),
            end: turned(add(end, endDir[2] ? [-lane * 0.3, 0, 0] : [0, 0, lane * 0.3])),
            startDir: '+y',
            endDir: turned(endDir),
            ...(!turnsBuilding && { rotation }),
            ...(count > 1 ? { bundle: 'rack', slope: look.slope } : look),
            ...{ preferHeight, heightWeight: 1, ...BARE },
          })),
        };
      });
  const options = (numRuns) => ({
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? numRuns),
    endOnFailure: true,
  });
  const longStraights = (points, length = 1.6) =>
    [...points.slice(1).keys()].filter((i) => distance(points[i], points[i + 1]) > length);
  function axisAcross({ rotation }, points, straight, isSideways) {
    const forward = heading(points[straight], points[straight + 1]);
    if (Math.abs(forward[1]) < 0.95) return isSideways ? normalize(cross(UP, forward)) : UP;
    return transformDirection(placement([0, 0, 0], rotation), isSideways ? [0, 0, 1] : [1, 0, 0]);
  }
  const sharpestOf = (points) =>
    Math.max(
      Math.PI / 2,
      ...points.slice(2).map((to, i) => angleBetween(heading(points[i], points[i + 1]), heading(points[i + 1], to))),
    );

  test('in the open, a long straight of a round pipe goes all the way', async () => {
    const steps = fc.constantFrom(-8, -3, -2, -1, 1, 2, 3, 8);
    const property = fc.asyncProperty(
      scenes([1]),
      fc.nat(),
      fc.boolean(),
      steps,
      async (scene, index, isSideways, count) => {
        fc.pre(!scene.pipes[0].preset && scene.pipes[0].rotation !== undefined);
        const tools = await openTools({ pipes: scene.pipes });
        fc.pre(tools.failures().length === 0);
        const straights = longStraights(cornersOf(tools), 2.2);
        const straight = straights[index % straights.length];
        const offset = scale(axisAcross(scene, cornersOf(tools), straight, isSideways), count / 4);
        fc.pre(!scene.pipes[0].slope || offset[1] === 0);
        const forward = heading(...cornersOf(tools).slice(straight));
        const target = add(await slide(tools, straight, offset), offset);
        const isOnLine = (corner) =>
          length(reject(subtract(corner, target), forward)) < (scene.pipes[0].slope ? 0.1 : 0.001);
        expect(cornersOf(tools).filter(isOnLine).length).toBeGreaterThanOrEqual(2);
      },
    );
    await fc.assert(property, options(30));
  });

  describe.each([
    ['pipes', [1], 40],
    ['bundles', [2, 3], 12],
  ])('of %s', (_, counts, runs) => {
    test('adding vias changes nothing', async () => {
      const clicks = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 35, max: 65 })), { minLength: 1, maxLength: 3 });
      const property = fc.asyncProperty(scenes(counts), clicks, async (scene, places) => {
        const tools = await openTools(scene);
        fc.pre(tools.failures().length === 0);
        const before = allCorners(tools);
        const straights = longStraights(before[0]);
        for (const [index, percent] of places) {
          const [from, to] = before[0].slice(straights[index % straights.length]);
          const point = lerp(from, to, percent / 100);
          lookAt(tools, point, heading(from, to), [1, 1, 0.3]);
          tools.state.tool.value = 'via';
          tools.click(point);
          expect(tools.pipe().via.length).toBeGreaterThan(0);
          expect(allCorners(tools)).toEqual(before.map(nearAll));
        }
      });
      await fc.assert(property, options(runs));
    });

    test('a straight slides with few new bends and no knot, or stops short', async () => {
      const steps = fc.constantFrom(-8, -3, -2, -1, 1, 2, 3, 8);
      const drags = fc.array(fc.tuple(fc.nat(), fc.boolean(), steps), { minLength: 1, maxLength: 3 });
      const outcomes = [];
      const property = fc.asyncProperty(scenes(counts), drags, async (scene, moves) => {
        const tools = await openTools(scene);
        fc.pre(tools.failures().length === 0);
        for (const [index, isSideways, count] of moves) {
          const [before] = allCorners(tools);
          const straights = longStraights(before);
          const straight = straights[index % straights.length];
          const axis = axisAcross(scene, before, straight, isSideways);
          const middle = await slide(tools, straight, scale(axis, count / 4));

          const after = cornersOf(tools);
          expect(tools.failures()).toEqual([]);
          expect([after[0], after.at(-1)]).toEqual(nearAll([before[0], before.at(-1)]));
          expect(after.length).toBeLessThanOrEqual(before.length + 4);
          expect(sharpestOf(after)).toBeLessThan(sharpestOf(before) + 0.1);
          const reach = Math.abs(count / 4) * Math.SQRT2 + 0.1;
          for (const corner of after) expect(nearestOnPolyline(before, corner).gap).toBeLessThan(reach + 0.6);
          outcomes.push(nearestOnPolyline(after, advance(middle, axis, count / 4)).gap < 0.06);
        }
      });
      await fc.assert(property, options(runs));
      expect(outcomes.filter(Boolean).length).toBeGreaterThan(outcomes.length / 2);
    });
  });
});
