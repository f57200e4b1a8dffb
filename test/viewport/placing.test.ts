import { near, openTools } from './tools-without-canvas.js';

const WALL = { box: [8, 4, 0.5], position: [0, 2, -2.25] };
const STRAIGHT = { name: 'a', start: [-4, 1, 0], end: [4, 1, 0], supports: 'none', labelEvery: 0 };

describe('the pipe tool', () => {
  test('takes its ends and their directions from the ground and a wall, in one undo step', async () => {
    const tools = await openTools({ levels: [WALL] });
    tools.state.tool.value = 'pipe';
    tools.click([-2.05, 0, 2.1]);
    tools.toolbox.move(tools.at([1.05, 2.1, -2]));
    const expected = { name: 'Pipe 1', start: [-2, 0, 2], startDir: '+y', end: [1, 2, -2], endDir: '+z' };
    expect(tools.state.previewPipes.value).toMatchObject([expected]);
    expect(tools.state.project.value.pipes).toEqual([]);

    tools.click([1.05, 2.1, -2]);
    expect(tools.pipe()).toMatchObject(expected);
    expect(tools.route().failure).toBeUndefined();
    expect([tools.state.previewPipes.value, tools.state.tool.value]).toEqual([[], 'move']);
    tools.state.history.undo();
    expect([tools.state.project.value.pipes, tools.state.history.undoLabel]).toEqual([[], 'Set up']);
  });

  test('gives an end on an angled wall a vector, and keeps a snapped end on that wall', async () => {
    const tools = await openTools({ levels: [{ box: [8, 4, 0.5], position: [0, 2, 0], rotation: [0, 30, 0] }] });
    const normal = [0.5, 0, Math.sqrt(0.75)];
    tools.state.tool.value = 'pipe';
    tools.click([0.125, 2.1, 0.2165]);
    tools.click([2, 0, 4]);
    const { start, startDir } = tools.pipe();
    expect(startDir).toEqual(near(normal));
    expect(start[0] * normal[0] + start[2] * normal[2]).toBeCloseTo(0.25, 3);
    expect(start[1]).toBe(2);
  });

  test('does not snap an end off a surface that is narrower than the step', async () => {
    const tools = await openTools({ levels: [{ box: [0.1, 4, 0.1], position: [0.12, 2, 0] }] }, { eye: [0.12, 2, 4] });
    expect(tools.picker.surfacePointAt(tools.at([0.12, 2, 0.05]), 0.25).point).toEqual(near([0.12, 2, 0.05]));
  });

  test('ignores a double click, and gives up when cancelled or when the tool changes', async () => {
    const tools = await openTools({});
    tools.state.tool.value = 'pipe';
    tools.click([0, 0, 0]);
    tools.click([0, 0, 0]);
    expect([tools.toolbox.cancel(), tools.toolbox.cancel()]).toEqual([true, false]);
    tools.click([0, 0, 0]);
    tools.toolbox.move(tools.at([2, 0, 0]));
    tools.state.tool.value = 'move';
    expect([tools.state.previewPipes.value, tools.state.project.value.pipes]).toEqual([[], []]);
  });

  test('passes through what is hidden or cut away', async () => {
    const roof = { box: [20, 0.2, 20], position: [0, 4, 0] };
    const tools = await openTools({ levels: [roof] });
    const heightUnderMouse = () => tools.picker.surfacePointAt(tools.at([0, 0, 0])).point[1];
    expect(heightUnderMouse()).toBeCloseTo(4.1);
    tools.state.section.value = { min: [-99, -99, -99], max: [99, 3, 99] };
    expect(heightUnderMouse()).toBe(0);
    tools.state.section.value = undefined;
    tools.state.history.edit('Hide', (draft) => (draft.levels[0].hidden = true));
    expect(heightUnderMouse()).toBe(0);
  });
});

describe('clicks on a pipe', () => {
  test('add vias in their order along the run, once each', async () => {
    const tools = await openTools({ pipes: [STRAIGHT] });
    tools.state.tool.value = 'via';
    for (const x of [2, -2, 0, 2]) tools.click([x + 0.03, 1.04, 0], { shift: true });
    expect(tools.pipe().via).toEqual([-2, 0, 2].map((x) => [x, 1, 0]));
    expect(tools.state.selection.value).toEqual([{ kind: 'point', pipe: 'a', point: 2 }]);
  });

  test("store a via in the pipe's own space", async () => {
    const tools = await openTools({ pipes: [{ ...STRAIGHT, position: [0, 1, 0], rotation: [0, 90, 0] }] });
    tools.state.tool.value = 'via';
    tools.click([0, 2, -1]);
    expect(tools.pipe().via).toEqual([[1, 1, 0]]);
  });

  test('add a corner to a path between the right two', async () => {
    const tools = await openTools({ pipes: [{ name: 'ring', closed: true, path: [[-3, 1, -3], [3, 1, -3], [3, 1, 3], [-3, 1, 3]] }] }); // prettier-ignore
    tools.state.tool.value = 'via';
    tools.click([3, 1, 0], { shift: true });
    tools.click([-3, 1, 0], { shift: true });
    expect(tools.pipe().path).toEqual([[-3, 1, -3], [3, 1, -3], [3, 1, 0], [3, 1, 3], [-3, 1, 3], [-3, 1, 0]]); // prettier-ignore
  });

  test('leave a locked route alone', async () => {
    const tools = await openTools({ pipes: [{ ...STRAIGHT, locked: [STRAIGHT.start, STRAIGHT.end] }] });
    tools.state.tool.value = 'via';
    tools.click([0, 1, 0]);
    expect(tools.pipe().via).toBeUndefined();
  });

  test.each(['valve', 'gauge', 'label'])('add a %s, which then slides along the run', async (kind) => {
    const tools = await openTools({ pipes: [STRAIGHT] });
    tools.state.tool.value = kind;
    tools.click([1, 1, 0]);
    expect(tools.pipe().added).toEqual([{ kind, at: [1, 1, 0] }]);
    const handle = tools.picker.handles.value.find(({ item }) => item.kind === 'equipment');
    tools.drag(handle.place, [-2, 1.05, 0]);
    expect(tools.pipe().added).toEqual([{ kind, at: [-2, 1, 0] }]);
    expect(tools.pipe().removed).toBeUndefined();
  });
});

describe('the box tool', () => {
  test('draws a base and then a height', async () => {
    const tools = await openTools({});
    tools.state.tool.value = 'box';
    tools.drag([-1, 0, -1], [2, 0, 1]);
    tools.click([2, 1.5, 1]);
    expect(tools.state.project.value.levels).toEqual([
      { name: 'Box 1', box: [3, 1.5, 2], position: [0.5, 0.75, 0], unlocked: true },
    ]);
  });

  test('builds out from a wall', async () => {
    const tools = await openTools({ levels: [WALL] });
    tools.state.tool.value = 'box';
    for (const point of [[-1, 1, -2], [1, 2, -2], [1, 2, 0]]) tools.click(point); // prettier-ignore
    expect(tools.state.project.value.levels[1]).toMatchObject({ box: [2, 1, 2], position: [0, 1.5, -1] });
  });

  test('makes a box a metre high from straight above', async () => {
    const tools = await openTools({});
    tools.rig.setView('top');
    tools.state.tool.value = 'box';
    for (const point of [[0, 0, 0], [2, 0, 2], [2, 0, 2]]) tools.click(point); // prettier-ignore
    expect(tools.state.project.value.levels[0].box).toEqual([2, 1, 2]);
  });
});

test.each([
  ['a floor beside a wall', [0, 0, -1.95], 'hvac-duct'],
  ['the foot of a wall', [0, 0.05, -2], 'steam-line'],
  ['the corner of a room', [-2.95, 0, -1.95], 'cable-tray'],
])('an end on %s slides out until the pipe fits', async (_, point, preset) => {
  const levels = [
    { box: [12, 1, 12], position: [0, -0.5, 0] },
    { box: [12, 4, 1], position: [0, 2, -2.5] },
    { box: [1, 4, 12], position: [-3.5, 2, 0] },
  ];
  const tools = await openTools({ levels });
  [tools.state.tool.value, tools.state.newPipePreset.value] = ['pipe', preset];
  tools.click(point);
  tools.click([3, 0, 3]);
  expect([tools.failures(), tools.pipe().start]).toEqual([[], near(point, 0)]);
});

test('snapping does not take a point under a panel that lies on the floor', async () => {
  const floor = { box: [10, 0.2, 10], position: [0, -0.1, 0] };
  const tools = await openTools({ levels: [floor, { box: [1, 0.06, 1], position: [0, 0.01, 0] }] });
  expect(tools.picker.surfacePointAt(tools.at([0.7, 0, 0]), 2).point).toEqual(near([0.7, 0, 0]));
  expect(tools.picker.surfacePointAt(tools.at([1.7, 0, 0]), 2).point).toEqual(near([2, 0, 0]));
});
