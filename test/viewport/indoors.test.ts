import { SECTION_HINT, toggleSection } from '../../src/editor/actions/view-actions.js';
import { frameObjects } from '../../src/editor/viewport/camera/frame-selection.js';
import { handleMarks } from '../../src/editor/viewport/scene/selection-marks.js';
import { COLORS } from '../../src/editor/viewport/tools/marks.js';
import { selectedObjectsOf } from '../../src/editor/viewport/tools/selected-objects.js';
import { openTools } from './tools-without-canvas.js';

const slabAt = (y, thickness = 0.2) => ({ box: [20, thickness, 20], position: [0, y - thickness / 2, 0] });
const pipeAt = (name, y, z = 0) => ({ name, start: [-3, y, z], end: [3, y, z], supports: 'none' });
const STOREYS = {
  levels: [slabAt(0), slabAt(3), slabAt(6)],
  pipes: [pipeAt('downstairs', 2.5), pipeAt('upstairs', 5.5), pipeAt('outside', 5.5, 14)],
};
const cutAt = (height) => ({ min: [-99, -99, -99], max: [99, height, 99] });
const select = (tools, ...pipes) => (tools.state.selection.value = pipes.map((pipe) => ({ kind: 'pipe', pipe })));

describe('a section', () => {
  test('takes the pipes of the storeys above it away, but not those under the ceiling that it lifts', async () => {
    const tools = await openTools(STOREYS);
    tools.state.section.value = cutAt(2);
    expect([...tools.picker.shownPipes.value]).toEqual(['downstairs', 'outside']);
    expect(tools.picker.pipesAt(tools.at([0, 5.5, 0]))).toEqual([]);
    select(tools, 'upstairs');
    expect(tools.picker.pipesAt(tools.at([0, 5.5, 0]))).toMatchObject([{ pipe: { name: 'upstairs' } }]);
  });

  test('as a box, takes away the pipes beside and below it', async () => {
    const tools = await openTools(STOREYS);
    tools.state.section.value = { min: [-5, 3, -5], max: [5, 5, 5] };
    expect([...tools.picker.shownPipes.value]).toEqual(['upstairs']);
  });

  test('starts in a room, however thick the ground under it is, and ends the hint that offers it', async () => {
    const { state } = await openTools({ levels: [slabAt(0, 30), slabAt(4)] });
    state.notify(SECTION_HINT);
    toggleSection(state, 'height');
    expect(state.section.value.max[1]).toBeGreaterThan(1);
    expect(state.section.value.max[1]).toBeLessThan(3.8);
    expect(state.notices.value).toEqual([]);
  });

  test('starts inside a shell that faces outward', async () => {
    const { state } = await openTools({ levels: [slabAt(4, 4)] });
    toggleSection(state, 'height');
    expect(state.section.value.max[1]).toBeCloseTo(2, 0);
  });
});

describe('framing', () => {
  const eyeHeightOn = (tools, ...pipes) => {
    select(tools, ...pipes);
    frameObjects(tools.rig, tools.picker, selectedObjectsOf(tools.state));
    return tools.rig.pose.value.eye[1];
  };

  test.each([
    ['downstairs', 0],
    ['upstairs', 3],
  ])('shows the pipe %s from its own storey', async (name, floor) => {
    const tools = await openTools(STOREYS);
    const height = eyeHeightOn(tools, name) - floor;
    expect(height > 0 && height < 2.8).toBe(true);
    expect(tools.route(floor / 3).centreline.points.map((end) => tools.rig.lens.value.shows(end))).toEqual([
      true,
      true,
    ]);
  });

  test('keeps its angle when the pipe is in sight, or is seen through walls', async () => {
    const tools = await openTools(STOREYS);
    const { pitch } = tools.rig.pose.value;
    eyeHeightOn(tools, 'outside');
    tools.state.seeThrough.value = true;
    eyeHeightOn(tools, 'downstairs');
    expect(tools.rig.pose.value.pitch).toBe(pitch);
  });
});

describe('from straight above', () => {
  const fromAbove = async (scene) => {
    const tools = await openTools(scene, { eye: [0, 30, 1], focus: [0, 0, 0] });
    tools.rig.setView('top');
    return tools;
  };

  test('the end of a riser is drawn over its valve, and picked before it', async () => {
    const riser = { name: 'a', start: [0, 0, 0], end: [4, 3, 0], startDir: '+y', via: [[2, 3, 0]] };
    const tools = await fromAbove({ pipes: [{ ...riser, added: [{ kind: 'valve', at: [0, 0.8, 0] }] }] });
    select(tools, 'a');
    const colors = handleMarks(tools.state, tools.picker).map(({ color }) => color);
    expect(colors).toContain(COLORS.equipment);
    expect(colors.lastIndexOf(COLORS.start)).toBeGreaterThan(colors.lastIndexOf(COLORS.equipment));
    tools.rig.lookFrom([1, 30, 0], [0, 0, 0]);
    expect(tools.picker.handleAt(tools.at([0, 0.8, 0])).item).toMatchObject({ point: 'start' });
  });

  test('a keep-out box is drawn high enough to turn a pipe that leaves headroom', async () => {
    const tools = await fromAbove({});
    tools.state.tool.value = 'keepOut';
    for (const point of [[0, 0, 0], [2, 0, 2], [2, 0, 2]]) tools.click(point); // prettier-ignore
    expect(tools.state.project.value.levels).toMatchObject([{ box: [2, 3, 2] }]);
  });
});

test('the hint for what was under the mouse does not outlast a change of tool', async () => {
  const tools = await openTools({ pipes: [pipeAt('a', 1)] });
  const plain = tools.toolbox.hint.value;
  tools.toolbox.move(tools.at([0, 1, 0]));
  expect(tools.toolbox.hint.value).not.toBe(plain);
  tools.state.tool.value = 'box';
  tools.state.tool.value = 'move';
  expect(tools.toolbox.hint.value).toBe(plain);
});
