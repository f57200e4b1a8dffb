import fc from 'fast-check';
import { placementsOf } from '../../src/bake/placements.js';
import { placesNear, runOf } from '../../src/dress/run.js';
import { changeEquipment, removeEquipment } from '../../src/editor/actions/equipment-edits.js';
import { distance } from '../../src/math/vec3.js';
import { projectSchema } from '../../src/project/project.js';
import { HALL, itemsNamed, TOUR, usePlant } from './fixtures.js';
import { faultsOf } from './inspection.js';

const build = usePlant();
const dress = (pipe) => build([pipe])[0];
const line = (y, z, from = 0, to = 12) => [[from, y, z], [to, y, z]]; // prettier-ignore
const near = (point) => point.map((value) => expect.closeTo(value, 3));

const ofKind = ({ dressing }, kind) => dressing.items.filter(({ editable }) => editable?.kind === kind);
const automatic = (built, kind) => ofKind(built, kind).filter(({ editable }) => editable.added === undefined);
const withId = ({ dressing }, id) => dressing.items.find((item) => item.id === id);
const placesOf = ({ dressing }) => dressing.items.flatMap(({ id, point }) => (id ? `${id} ${point.join()}` : []));

const BUSY = { valveEvery: 5, valveChance: 0.4, gaugeEvery: 6, checkValveChance: 0.5, labelEvery: 4, trunnions: true };

describe('the hand wins', () => {
  test.each([
    [BUSY, ['valve', 'checkValve', 'gauge', 'label', 'flange', 'support', 'trunnion']],
    [{ style: 'duct' }, ['label', 'flange', 'elbowJoint', 'support']],
  ])('a deletion takes its item and moves nothing else (%#)', (settings, kinds) => {
    const before = dress({ path: TOUR, ...settings });
    for (const kind of kinds) {
      const [pipe, { id }] = [{ path: TOUR, ...settings }, ofKind(before, kind)[0]];
      removeEquipment(pipe, before, id);
      expect(placesOf(dress(pipe))).toEqual(placesOf(before).filter((place) => !place.startsWith(`${id} `)));
    }
  });

  test.each(['valve', 'gauge', 'label', 'flange', 'support'])('a %s stays where an automatic valve stood', (kind) => {
    const pipe = { path: line(1, 4), valveEvery: 5 };
    const [{ point, id }] = ofKind(dress(pipe), 'valve');
    const built = dress({ ...pipe, added: [{ kind, at: point }] });
    expect(withId(built, 'hand-0').point).toEqual(near(point));
    expect(distance(withId(built, id).point, point)).toBeLessThan(1);
    expect(faultsOf([built], HALL)).toEqual([]);
  });

  test('the support of a pipe that is dressed earlier makes way too', () => {
    const above = { path: line(1.5, 0), supports: 'wall' };
    const [{ point }] = ofKind(dress(above), 'support');
    const at = [point[0], 1.05, -0.5];
    const built = build([above, { path: line(1.05, -0.5), added: [{ kind: 'valve', at }] }]);
    expect(withId(built[1], 'hand-0')).toMatchObject({ point: near(at), top: near([0, 1, 0]) });
    expect(ofKind(built[0], 'support').map((support) => support.point)).not.toContainEqual(point);
    expect(faultsOf(built, HALL)).toEqual([]);
  });

  test('a turn that would cut the wall becomes the nearest that does not, in the same place', () => {
    const built = dress({ path: line(1, -0.75), added: [{ kind: 'valve', at: [5, 1, -0.75], turn: -90 }] });
    const { point, top } = withId(built, 'hand-0');
    expect([point, top[1] > 0.5 || top[1] < -0.5]).toEqual([near([5, 1, -0.75]), true]);
    expect(faultsOf([built], HALL)).toEqual([]);
  });

  test.each([
    [{}, 'floor stand'],
    [{ type: 'ceiling' }, 'ceiling hanger'],
    [{ type: 'wall' }, 'wall bracket'],
    [{ turn: -90 }, 'wall bracket'],
    [{ turn: 10 }, 'ceiling hanger'],
  ])('a support with %j is a %s, though the pipe has none of its own', (look, name) => {
    const built = dress({
      path: line(1, -0.5),
      supports: 'none',
      added: [{ kind: 'support', at: [5, 1, -0.5], ...look }],
    });
    expect(ofKind(built, 'support')).toMatchObject([{ name, point: near([5, 1, -0.5]) }]);
  });

  test('a label has its own text and arrow', () => {
    const added = [{ kind: 'label', at: [5, 1, 4], type: 'plate', text: 'To pump 2', turn: 90, flip: true }];
    const decals = dress({ path: line(1, 4), labelEvery: 0, added }).dressing.pieces.flatMap(
      ({ decal }) => decal ?? [],
    );
    expect(decals).toMatchObject([{ text: 'To pump 2', arrow: 'left' }]);
  });

  test('a type of another kind is refused', () => {
    const pipes = [{ name: 'a', path: TOUR, added: [{ kind: 'valve', at: [1, 1, 0], type: 'wall' }] }];
    expect(() => projectSchema.parse({ version: 1, pipes })).toThrow('one of gate, ball, butterfly for a valve');
  });

  test('ids are unique, even where a file repeats one', () => {
    const added = [3, 6, 9].map((x) => ({ kind: 'valve', at: [x, 1, 0], id: 1 }));
    const ids = placementsOf(dress({ path: TOUR, ...BUSY, added })).map(({ id }) => id);
    expect([new Set(ids).size, ids.filter((id) => id.startsWith('hand')).length]).toEqual([ids.length, 3]);
  });
});

describe("a bundle's frames", () => {
  const rack = (z = 4) => [0, 0.3, 0.6].map((dz) => ({ path: line(1, z + dz), bundle: 'rack', labelEvery: 0 }));
  const supports = (built) => built.map((one) => ofKind(one, 'support').map(({ name }) => name));

  test('are not replaced by single supports when they are deleted or slid, on any route', () => {
    const [pipes, before] = [rack(), build(rack())];
    const frames = ofKind(before[0], 'support');
    for (const { id } of frames.slice(1)) removeEquipment(pipes[0], before[0], id);
    changeEquipment(pipes[0], before[0], frames[0].id, { at: [11, 1, 4] });
    for (const z of [4, 4.7]) {
      const built = build(rack(z).map((pipe, i) => ({ ...pipes[i], ...pipe })));
      expect(supports(built)).toEqual([['bundle rack stand'], [], []]);
      expect(withId(built[0], 'hand-0').point).toEqual(near([11, 1, z]));
    }
  });

  test('make way for a valve on any of their pipes', () => {
    const [pipes, before] = [rack(), build(rack())];
    const at = [ofKind(before[0], 'support')[1].point[0], 1, 4.6];
    const built = build(pipes.with(2, { ...pipes[2], added: [{ kind: 'valve', at }] }));
    expect(withId(built[2], 'hand-0').point).toEqual(near(at));
    expect(supports(built)[0]).toEqual(expect.arrayContaining(supports(before)[0]));
    expect(supports(built).slice(1)).toEqual([[], []]);
    expect(faultsOf(built, HALL)).toEqual([]);
  });
});

describe('a new route', () => {
  test.each([0.2, 0.5, 1, 2.5])('%f m aside keeps edits that have only a kind and a place', (shift) => {
    const settings = { valveEvery: 4, labelEvery: 0 };
    const [first, second] = ofKind(dress({ path: line(1, 2), ...settings }), 'valve');
    const edits = {
      added: [{ kind: 'valve', at: [second.point[0] + 0.75, 1, 2] }],
      removed: [first, second].map(({ point }) => ({ kind: 'valve', at: point })),
    };
    const valves = itemsNamed(dress({ path: line(1, 2 + shift), ...settings, ...edits }), /valve/);
    expect(valves).toHaveLength(2);
    expect(valves[0].point).toEqual(near([second.point[0] + 0.75, 1, 2 + shift]));
  });

  test('that is cut short loses no other item to a deletion beyond its end', () => {
    const pipe = { path: line(1, 2, 0, 20), valveEvery: 4 };
    const before = dress(pipe);
    removeEquipment(pipe, before, ofKind(before, 'valve').at(-1).id);
    const path = line(1, 2, 0, 10);
    expect(placesOf(dress({ ...pipe, path }))).toEqual(placesOf(dress({ path, valveEvery: 4 })));
  });

  const metres = (most) => fc.integer({ min: -4 * most, max: 4 * most }).map((quarters) => quarters / 4);
  const route = fc.tuple(metres(1), metres(3), metres(0.5), metres(2)).map(([z, x, y, far]) => [
    [0, 1.2 + y, 1 + z],
    [10 + x, 1.2 + y, 1 + z],
    [10 + x, 1.2 + y, 6 + far],
    [20, 1.2 + y, 6 + far],
  ]);
  const look = fc.constantFrom(BUSY, { preset: 'steam-line' }, { preset: 'plumbing' }, { preset: 'hvac-duct' });
  const edit = fc.record({ pick: fc.nat(), slide: fc.option(metres(1), { nil: undefined }) });

  test('keeps any edits: nothing returns, doubles, is pushed aside or cuts', () => {
    const edits = fc.array(edit, { minLength: 1, maxLength: 6 });
    const property = fc.property(look, fc.nat(99), route, route, edits, (settings, seed, first, second, steps) => {
      const pipe = { ...settings, seed, path: first };
      const kept = new Map();
      for (const { pick, slide } of steps) {
        const built = dress(pipe);
        const items = built.dressing.items.filter(({ editable }) => editable && editable.added === undefined);
        const { id, point, editable } = items[pick % items.length];
        const at = point.map((value, axis) => value + (slide ?? 0) * editable.forward[axis]);
        if (slide === undefined) removeEquipment(pipe, built, id);
        else changeEquipment(pipe, built, id, { at });
        const { kind } = editable;
        kept.set(kind, { gone: (kept.get(kind)?.gone ?? 0) + 1, left: automatic(built, kind).length - 1 });
      }
      const [plain, edited] = [dress({ ...settings, seed, path: second }), dress({ ...pipe, path: second })];
      for (const [kind, { gone, left }] of kept)
        expect(automatic(edited, kind).length).toBeLessThanOrEqual(
          Math.max(left, automatic(plain, kind).length - gone),
        );

      const NONE = { valveEvery: 0, valveChance: 0, valveAtStart: false, gaugeEvery: 0, gaugeChance: 0, labelEvery: 0 };
      const alone = dress({ ...pipe, ...NONE, checkValveChance: 0, drainVentChance: 0, path: second });
      (pipe.added ?? []).forEach(({ at }, index) => {
        const { point } = withId(edited, `hand-${index}`);
        const [{ away }] = placesNear(runOf(edited.pipe, edited.route.centreline), at);
        expect(point).toEqual(withId(alone, `hand-${index}`).point);
        expect(distance(point, at)).toBeLessThan(away + 1.5);
      });
      expect(faultsOf([edited], HALL)).toEqual([]);
    });
    fc.assert(property, { seed: Number(process.env.SEED ?? 18), numRuns: Number(process.env.RUNS ?? 12) });
  });
});
