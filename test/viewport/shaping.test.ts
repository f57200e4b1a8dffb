import fc from 'fast-check';
import { moveGesture, turnGesture } from '../../src/editor/viewport/tools/gizmo-gestures.js';
import { selectedObjectsOf } from '../../src/editor/viewport/tools/selected-objects.js';
import { anchorOf } from '../../src/editor/viewport/tools/transform-edits.js';
import { boxModel } from '../../src/level/box-model.js';
import { transformPoint } from '../../src/math/matrix.js';
import { add, rotateAbout, subtract } from '../../src/math/vec3.js';
import { near, openTools } from './tools-without-canvas.js';

const BARE = { supports: 'none', labelEvery: 0 };
const STRAIGHT = { name: 'a', start: [-4, 1, 0], end: [4, 1, 0], ...BARE };
const ARCH = {
  name: 'a',
  start: [-4, 0, 0],
  startDir: '+y',
  end: [4, 0, 0],
  endDir: '+y',
  preferHeight: 2,
  heightWeight: 2,
  ...BARE,
};
const BLOCK = { box: [2, 2, 2], position: [0, 1, -3], unlocked: true };

function grip({ state }, selection) {
  state.selection.value = selection;
  const subjects = selectedObjectsOf(state);
  return [state, subjects, anchorOf(subjects, state.project.value)];
}

describe('selecting', () => {
  test('a click may miss a thin pipe by a few pixels; Shift toggles, and empty space clears', async () => {
    const tools = await openTools({ pipes: [{ ...STRAIGHT, diameter: 0.01 }, { ...STRAIGHT, name: 'b', position: [0, 0, 2] }] }); // prettier-ignore
    const names = () => tools.state.selection.value.map(({ pipe }) => pipe);
    tools.click([0, 1.08, 0]);
    tools.click([0, 1, 2], { shift: true });
    expect(names()).toEqual(['a', 'b']);
    tools.click([1, 1, 0], { ctrl: true });
    expect(names()).toEqual(['b']);
    tools.click([0, 4, 0]);
    expect(names()).toEqual([]);
    tools.drag([-1, 3, 0], [1, 0, 4]);
    expect(names()).toEqual(['a', 'b']);
  });

  test('a pipe that lies behind the camera is never picked', async () => {
    const behind = { name: 'behind', start: [4, 1, 6.1], end: [7, 1, 6.1], ...BARE };
    const tools = await openTools({ pipes: [behind, STRAIGHT] }, { eye: [0, 1, 6], focus: [0, 1, 0] });
    const property = fc.property(fc.integer({ min: -35, max: 35 }), fc.integer({ min: -20, max: 20 }), (x, y) => {
      const picked = tools.picker.pipesAt(tools.at([x / 10, 1 + y / 5, 0])).map(({ pipe }) => pipe.name);
      expect(picked).toEqual(y === 0 ? ['a'] : []);
    });
    fc.assert(property, { seed: 1, examples: [[30, 0]] });
  });

  test('a wall hides a pipe unless pipes are see-through, and a locked wall is not selected', async () => {
    const tools = await openTools({ pipes: [STRAIGHT], levels: [{ box: [6, 6, 0.2], position: [0, 3, 2] }] });
    tools.click([0, 1, 0]);
    expect(tools.state.selection.value).toEqual([]);
    tools.state.seeThrough.value = true;
    tools.click([0, 1, 0]);
    expect(tools.state.selection.value).toEqual([{ kind: 'pipe', pipe: 'a' }]);
  });

  test.each(['hidden', 'frozen'])('a %s pipe cannot be picked', async (flag) => {
    const tools = await openTools({ pipes: [{ ...STRAIGHT, [flag]: true }] });
    expect(tools.picker.pipesAt(tools.at([0, 1, 0]))).toEqual([]);
  });

  test('a repeated click steps to what is behind', async () => {
    const tools = await openTools({ pipes: [STRAIGHT], levels: [{ box: [20, 0.2, 20], unlocked: true }] });
    const kinds = [1, 2, 3].map(() => (tools.click([0, 1, 0]), tools.state.selection.value[0].kind));
    expect(kinds).toEqual(['pipe', 'level', 'pipe']);
  });
});

describe('dragging', () => {
  test('an end slides onto another surface and faces away from it', async () => {
    const tools = await openTools({ pipes: [ARCH], levels: [BLOCK] });
    tools.drag([4, 0, 0], [0.5, 1.5, -2]);
    expect(tools.pipe()).toMatchObject({ end: [0.5, 1.5, -2], endDir: '+z' });
    tools.state.history.undo();
    expect(tools.pipe()).toEqual(ARCH);
  });

  test('a straight that is let go before the router has answered still ends there, as one undo step', async () => {
    const tools = await openTools({ pipes: [ARCH] });
    const answered = tools.drag([0, 2, 0], [0, 3, 0]);
    tools.toolbox.move(tools.at([0, 5, 0]));
    await answered;
    expect([tools.route().centreline.points[1], tools.state.history.inGesture]).toEqual([[-4, 3, 0], false]);
    tools.state.history.undo();
    expect(tools.pipe()).toEqual(ARCH);
  });

  test('an answer that comes after a straight was cancelled is ignored', async () => {
    const tools = await openTools({ pipes: [ARCH] });
    const answered = tools.drag([0, 2, 0], [0, 3, 0], { release: false });
    tools.toolbox.cancel();
    await answered;
    expect([tools.pipe(), tools.state.history.undoLabel]).toEqual([ARCH, 'Set up']);
  });

  test('cancelling puts everything back and leaves no undo step', async () => {
    const tools = await openTools({ pipes: [ARCH] });
    tools.drag([4, 0, 0], [2, 0, 2], { release: false });
    expect(tools.pipe().end).toEqual([2, 0, 2]);
    expect(tools.toolbox.cancel()).toBe(true);
    tools.toolbox.up(tools.at([2, 0, 2]));
    expect([tools.pipe(), tools.state.history.undoLabel]).toEqual([ARCH, 'Set up']);
  });

  test('a straight moves sideways, and again without piling up vias', async () => {
    const tools = await openTools({ pipes: [ARCH] });
    await tools.drag([0, 2, 0], [0, 3, 0]);
    expect(tools.route().centreline.points).toEqual([[-4, 0, 0], [-4, 3, 0], [4, 3, 0], [4, 0, 0]]); // prettier-ignore
    await tools.drag([0, 3, 0], [0, 1, 0]);
    expect(tools.pipe().via).toEqual([[-4, 1, 0], [4, 1, 0]]); // prettier-ignore
  });

  test('a straight between two ends leaves the ends where they are', async () => {
    const tools = await openTools({ pipes: [STRAIGHT] });
    await tools.drag([0, 1, 0], [0, 3, 0]);
    expect(tools.pipe()).toMatchObject({ start: STRAIGHT.start, end: STRAIGHT.end, via: [[-4, 3, 0], [4, 3, 0]] }); // prettier-ignore
    expect(tools.route().failure).toBeUndefined();
  });

  test('automatic equipment that is slid becomes placed by hand', async () => {
    const tools = await openTools({ pipes: [{ ...STRAIGHT, valveAtStart: true }] });
    tools.click([2, 1, 0]);
    const valves = () =>
      tools.picker.handles.value.filter(({ item }) => /^(valve|hand)-/.test(item.id)).map(({ place }) => place);
    tools.drag(valves()[0], [1, 1, 0]);
    expect(valves()).toEqual([near([1, 1, 0], 1)]);
  });

  test("a box's face resizes it, and the opposite face stays", async () => {
    const tools = await openTools({ levels: [BLOCK] });
    tools.click([0.5, 1.5, -2]);
    tools.drag([1, 1, -3], [2, 1, -3]);
    expect(tools.state.project.value.levels[0]).toMatchObject({ box: [3, 2, 2], position: [0.5, 1, -3] });
  });
});

describe('gizmos', () => {
  test('snap a move to steps, which Ctrl turns off, and make one undo step', async () => {
    const tools = await openTools({ pipes: [STRAIGHT] });
    const gesture = moveGesture(...grip(tools, [{ kind: 'point', pipe: 'a', point: 'end' }]));
    gesture.follow({ from: [0, 0, 0], to: [0.3, 1.1, 0.3], along: 1, ctrl: true });
    expect(tools.pipe().end).toEqual([4, 2.1, 0]);
    gesture.follow({ from: [0, 0, 0], to: [0.3, 1.1, 0.3], along: 1, ctrl: false });
    gesture.end();
    expect(tools.pipe().end).toEqual([4, 2, 0]);
    tools.state.history.undo();
    expect(tools.pipe()).toEqual(STRAIGHT);
  });

  test('move a point once when its pipe is selected too', async () => {
    const tools = await openTools({ pipes: [STRAIGHT] });
    const gesture = moveGesture(...grip(tools, [{ kind: 'pipe', pipe: 'a' }, { kind: 'point', pipe: 'a', point: 'end' }])); // prettier-ignore
    gesture.follow({ from: [0, 0, 0], to: [0, 1, 0], ctrl: false });
    expect(tools.route().centreline.points.at(-1)).toEqual([4, 2, 0]);
  });

  test.each([
    [90, '+y'],
    [44, [-0.7071, 0.7071, 0]],
  ])('turn a free end by %d° from the way it was routed', async (degrees, endDir) => {
    const tools = await openTools({ pipes: [STRAIGHT] });
    const gesture = turnGesture(...grip(tools, [{ kind: 'point', pipe: 'a', point: 'end' }]), 2);
    gesture.follow({
      from: [5, 1, 0],
      to: add([4, 1, 0], rotateAbout([1, 0, 0], [0, 0, -1], (degrees * Math.PI) / 180)),
      ctrl: false,
    });
    expect(tools.pipe()).toMatchObject({ end: [4, 1, 0], endDir });
  });

  test('turn a level or a mesh rigidly about the gizmo, however it was turned before', async () => {
    const entry = { file: 'crate.glb', position: [1, 2, 3] };
    const tools = await openTools({ levels: [entry] }, { models: new Map([[entry.file, boxModel([1, 2, 3])]]) });
    const angle = fc.oneof(fc.constantFrom(0, 90, -90, 180), fc.integer({ min: -180, max: 180 }));
    const item = fc.constantFrom({ kind: 'level', level: 0 }, { kind: 'mesh', level: 0, mesh: 'box' });
    const corner = () => transformPoint(tools.state.levelMeshes.value[0].matrix, [0.5, 0.5, 0.5]);
    const property = fc.property(
      fc.tuple(angle, angle, angle),
      item,
      fc.nat(2),
      angle,
      (rotation, selected, about, degrees) => {
        tools.state.history.edit(
          'Set up',
          (draft) => (draft.levels = [{ ...entry, rotation, moved: { box: { rotation, position: [1, 0, 2] } } }]),
        );
        const [state, subjects, { place }] = grip(tools, [selected]);
        const [axis, across, radians] = [[0, 0, 0].with(about, 1), [0, 0, 0].with((about + 1) % 3, 1), (degrees * Math.PI) / 180]; // prettier-ignore
        const expected = add(place, rotateAbout(subtract(corner(), place), axis, radians));
        const gesture = turnGesture(state, subjects, { place }, about);
        gesture.follow({ from: add(place, across), to: add(place, rotateAbout(across, axis, radians)), ctrl: true });
        gesture.end();
        expect(corner()).toEqual(near(expected, 2));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
