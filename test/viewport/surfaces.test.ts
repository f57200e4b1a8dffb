import { near, openTools } from './tools-without-canvas.js';

const FLOOR = { box: [12, 0.2, 8], position: [0, -0.1, 0] };
const ROOF = { box: [12, 0.2, 8], position: [0, 3.1, 0] };
const BACK = { box: [12, 3, 0.2], position: [0, 1.5, -4.1] };
const FRONT = { box: [12, 3, 0.2], position: [0, 1.5, 4.1] };
const PIPE = { name: 'a', start: [-4, 0, 0], startDir: '+y', supports: 'none' };

describe('an end whose surface cannot be seen', () => {
  async function dragEnd(end, endDir, to, prepare = () => {}) {
    const tools = await openTools({ levels: [FLOOR, ROOF, BACK, FRONT], pipes: [{ ...PIPE, end, endDir }] });
    tools.state.selection.value = [{ kind: 'pipe', pipe: 'a' }];
    prepare(tools);
    tools.drag(end, to);
    expect(tools.failures()).toEqual([]);
    return tools.pipe();
  }

  test.each([
    ['the floor', [2, 0, 1], '+y', [3, 0, 2]],
    ['the far wall', [2, 2, -4], '+z', [3, 1, -4]],
    ['the back of the near wall', [2, 2, 4], '-z', [0.5, 1, 4]],
    ['the ceiling', [2, 3, 0], '-y', [3, 3, -1]],
  ])('slides on %s', async (_, end, endDir, to) => {
    expect(await dragEnd(end, endDir, to)).toMatchObject({ end: near(to), endDir });
  });

  test('stays on a ceiling that a section has cut away', async () => {
    const cut = ({ state }) => (state.section.value = { min: [-99, -99, -99], max: [99, 2, 99] });
    expect(await dragEnd([2, 3, 0], '-y', [3, 3, -1], cut)).toMatchObject({ end: near([3, 3, -1]), endDir: '-y' });
  });

  test('slides along its wall in the top view, at the same height', async () => {
    const moved = await dragEnd([2, 2, -4], '+z', [4, 2, -3], ({ rig }) => rig.setView('top'));
    expect(moved).toMatchObject({ end: near([4, 2, -4]), endDir: '+z' });
  });

  test('stops at the edge of its surface', async () => {
    const { end } = await dragEnd([2, 2, -4], '+z', [9, 2, -4]);
    expect(end).toEqual([expect.closeTo(5.9, 0), 2, -4]);
    expect(end[0]).toBeLessThanOrEqual(6);
  });

  test('keeps its height in mid-air', async () => {
    expect((await dragEnd([2, 1, 0], undefined, [3, 1, 1])).end).toEqual(near([3, 1, 1]));
  });
});

describe('a new bundle', () => {
  async function addBundle(levels, from, to) {
    const tools = await openTools({ levels });
    [tools.state.tool.value, tools.state.bundleSize.value] = ['bundle', 4];
    tools.click(from);
    tools.click(to);
    return { ...tools, pipes: tools.state.project.value.pipes };
  }

  test('keeps all its ends on the surface near an edge', async () => {
    const { pipes, failures } = await addBundle([FLOOR, BACK], [-2, 0, 3.75], [5.75, 2, -4]);
    expect([pipes.length, failures()]).toEqual([4, []]);
    for (const { start, end } of pipes) {
      expect([start[1], end[2]]).toEqual([0, -4]);
      expect(start[2]).toBeLessThanOrEqual(3.95);
      expect(end[0]).toBeLessThanOrEqual(5.95);
    }
  });

  test('stacks its ends on a pillar that is too narrow for a row', async () => {
    const pillar = { box: [0.4, 4, 0.4], position: [3, 2, -2] };
    const { pipes, failures } = await addBundle([FLOOR, pillar], [-2, 0, 2], [3, 2, -1.8]);
    expect([pipes.map(({ end: [x, , z] }) => [x, z]), failures()]).toEqual([Array(4).fill(near([3, -1.8])), []]);
  });

  test('is refused on a surface that cannot hold its ends', async () => {
    const { pipes, state } = await addBundle([FLOOR, { box: [0.4, 0.4, 0.4], position: [3, 2, -2] }], [-2, 0, 2], [3, 2, -1.8]); // prettier-ignore
    expect([pipes, state.notices.value[0].text]).toEqual([[], 'That surface is too small for the ends of 4 pipes.']);
  });

  test('lines its ends up with the walls of a turned building', async () => {
    const { pipes } = await addBundle([FLOOR, { ...BACK, rotation: [0, 25, 0] }], [-3, 0, 1], [3, 0, 1]);
    const [x, , z] = pipes[3].start.map((value, axis) => value - pipes[0].start[axis]);
    expect(((Math.atan2(x, z) * 180) / Math.PI + 360) % 90).toBeCloseTo(25, 1);
  });
});
