import { distance } from '../../../src/math/vec3.js';
import { openEditor } from '../support/editor.js';
import { loseContext } from '../support/lose-context.js';
import { isBlue, isRed, pictureOf } from './picture.js';

const RED = {
  name: 'red',
  start: [-3, 1, 0],
  end: [3, 1, 0],
  style: 'painted',
  color: '#ff0000',
  diameter: 0.3,
  wear: 0,
  labelEvery: 0,
  flangeEvery: 0,
  supports: 'none',
};
const WALL = { name: 'Wall', box: [3, 4, 0.5], position: [0, 2, 2] };
const ON_PIPE = [0.4, 1, 0];
const ON_WALL = [0.4, 1.4, 2.25];

let editor, page;
const press = (key) => page.keyboard.press(key);
const pose = () => page.evaluate(() => window.pipewright.viewport.rig.pose.value);
const frames = () => page.evaluate(() => window.pipewright.viewport.loop.frames);
const waitFrames = (count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
const showsPipe = async () => isRed(await (await pictureOf(editor)).colorAt(ON_PIPE));

async function dragBy(button, x, y, midway?) {
  const from = await editor.screenPoint(ON_WALL);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button });
  await page.mouse.move(from.x + x, from.y + y, { steps: 2 });
  await midway?.();
  await page.mouse.up({ button });
  await editor.settle();
  const to = await editor.screenPoint(ON_WALL);
  return [to.x - from.x, to.y - from.y];
}

beforeAll(async () => {
  editor = await openEditor({ query: '?empty' });
  page = editor.page;
});
beforeEach(async () => {
  await page.evaluate(() => {
    const { section, seeThrough, showSearch, navigation } = window.pipewright.state;
    [section.value, seeThrough.value, showSearch.value, navigation.value] = [undefined, false, false, 'unreal'];
  });
  await editor.load({ levels: [WALL], pipes: [RED] });
  await editor.lookFrom([1, 3, 9], [0, 1, 0]);
});
afterAll(() => editor.close());

describe('the camera', () => {
  test('flies while the right button is held, and its keys are no shortcuts then', async () => {
    await dragBy('right', 40, 0, async () => {
      await page.keyboard.down('e');
      await page.waitForFunction(() => window.pipewright.viewport.rig.pose.value.eye[1] > 3.1);
      await page.keyboard.up('e');
    });
    expect((await pose()).yaw).toBeLessThan(0);
    expect(
      await page.evaluate(() => [window.pipewright.state.tool.value, window.pipewright.viewport.flying.value]),
    ).toEqual(['move', false]);
  });

  test('orbits, pans and zooms about the point under the cursor', async () => {
    const near = (values) => values.map((value) => expect.closeTo(value, -0.5));
    const before = await pose();
    await page.keyboard.down('Alt');
    expect(await dragBy('left', 60, 20)).toEqual(near([0, 0]));
    await page.keyboard.up('Alt');
    expect((await pose()).yaw).toBeLessThan(before.yaw - 0.2);
    expect(await dragBy('middle', -50, 30)).toEqual(near([-50, 30]));

    const [{ x, y }, { eye }] = [await editor.screenPoint(ON_WALL), await pose()];
    await page.mouse.wheel(0, -300);
    await page.waitForFunction((from) => window.pipewright.viewport.rig.pose.value.eye[2] !== from[2], eye);
    expect(distance((await pose()).eye, ON_WALL)).toBeLessThan(0.8 * distance(eye, ON_WALL));
    expect(Object.values(await editor.screenPoint(ON_WALL))).toEqual(near([x, y]));
  });

  test('orbits with two fingers on a trackpad', async () => {
    await page.evaluate(() => (window.pipewright.state.navigation.value = 'trackpad'));
    await editor.hover(ON_WALL);
    await page.mouse.wheel(80, 0);
    await page.waitForFunction(() => window.pipewright.viewport.rig.pose.value.yaw > 0.4);
    expect(distance((await pose()).eye, ON_WALL)).toBeCloseTo(distance([1, 3, 9], ON_WALL), 1);
  });

  test('looks along an axis of the widget, where drawing, picking and gizmos still agree', async () => {
    await editor.clickGui('axis-y');
    expect([(await pose()).view, await showsPipe()]).toEqual(['top', true]);
    await editor.click([3, 1, 0]);
    await editor.dragGizmo('z', -1);
    expect((await editor.project()).pipes[0].end).toEqual([3, 1, -1]);
    await press('3');
    expect((await pose()).view).toBe('side');
  });

  test('frames the selection', async () => {
    await editor.click([3, 1, 0]);
    await press('f');
    expect(distance((await pose()).eye, [3, 1, 0])).toBeLessThan(5);
  });
});

describe('the scene', () => {
  test('shows the faces of a plain box in different shades', async () => {
    await editor.lookFrom([6, 7, 8], [0, 2, 2]);
    const picture = await pictureOf(editor);
    const [top, front, side] = await Promise.all([[0.5, 4, 1.85], [0.5, 2.5, 2.25], [1.5, 2.5, 1.85]].map(picture.colorAt)); // prettier-ignore
    expect(Math.min(top[0] - front[0], front[0] - side[0])).toBeGreaterThan(8);
  });

  test('shows a pipe behind a wall when it is see-through, or the wall is cut or hidden', async () => {
    expect(await showsPipe()).toBe(false);
    await press('x');
    expect(await showsPipe()).toBe(true);
    await press('x');
    await page.evaluate(() => (window.pipewright.state.section.value = { min: [-9, -9, -9], max: [9, 0.5, 9] }));
    expect(await showsPipe()).toBe(true);
    await editor.click(ON_PIPE);
    expect(await editor.selection()).toEqual([{ kind: 'pipe', pipe: 'red' }]);
    await press('h');
    expect(await showsPipe()).toBe(false);
    await page.evaluate(() => (window.pipewright.state.section.value = undefined));
    await editor.load({ levels: [{ ...WALL, hidden: true }], pipes: [RED] });
    expect(await showsPipe()).toBe(true);
  });

  test('keeps a pipe in sight, in its colour, when it is thinner than a pixel', async () => {
    await editor.load({ pipes: [{ ...RED, diameter: 0.02, start: [-100, 1, 0], end: [100, 1, 0] }] });
    await editor.lookFrom([0, 200, 300], [0, 1, 0]);
    const withPipe = (await pictureOf(editor)).count(isRed);
    await editor.load({});
    expect(withPipe - (await pictureOf(editor)).count(isRed)).toBeGreaterThan(100);
  });

  test('sizes the gizmo for where it is, in the first frame after it jumps', async () => {
    await editor.load({ pipes: [{ ...RED, start: [0, 1, -60], end: [0, 2, 5] }] });
    for (const point of ['start', 'end']) {
      await page.evaluate((end) => {
        window.pipewright.state.selection.value = [{ kind: 'point', pipe: 'red', point: end }];
      }, point);
      const head = await editor.gizmoArrow('x');
      const isOnArrow = await page.evaluate((place) => {
        const { gizmos, rig } = window.pipewright.viewport;
        const { x, y } = rig.lens.value.pixelOf(place);
        return [0, 60].map((beyond) => gizmos.covers({ x: x + beyond, y }));
      }, head);
      expect(isOnArrow).toEqual([true, false]);
    }
  });

  test('draws nothing while idle, unless a glow is moving', async () => {
    await editor.hover([-3, 0, 3]);
    await editor.settle();
    const idle = await frames();
    await editor.hover([-3.5, 0, 3]);
    await waitFrames(10);
    expect(await frames()).toBe(idle);
    await editor.load({ pipes: [{ ...RED, style: 'conduit' }] });
    const glowing = await frames();
    await waitFrames(3);
    expect(await frames()).toBeGreaterThan(glowing);
  });

  test('comes back the same after the WebGL context is lost', async () => {
    await press('t');
    const before = await pictureOf(editor);
    await (await page.evaluateHandle(() => window.pipewright.viewport.stage.engine)).evaluate(loseContext);
    const after = await pictureOf(editor);
    expect(after.count((color, index) => distance(color, before.colorOf(index)) > 12)).toBeLessThan(100);
  });

  test('marks where a route fails', async () => {
    await editor.load({ levels: [WALL], pipes: [{ ...RED, diameter: 0.1, end: [0, 2, 2] }] });
    const { place } = (await editor.route('red')).failure;
    expect(isRed(await (await pictureOf(editor)).colorAt(place.with(0, place[0] + 0.08)))).toBe(true);
  });
});

describe('Show Search', () => {
  beforeEach(async () => {
    await editor.load({ levels: [WALL], pipes: [{ ...RED, start: [0, 1, 4], end: [0, 1, -1], diameter: 0.1 }] });
    await press('t');
  });

  test('draws the cells tried, and obeys the section', async () => {
    const shown = (await pictureOf(editor)).count(isBlue);
    await page.evaluate(() => (window.pipewright.state.section.value = { min: [-99, -99, -99], max: [99, -50, 99] }));
    expect((await pictureOf(editor)).count(isBlue)).toBeLessThan(shown - 10);
  });

  test('gives the same counts as the inspector', async () => {
    await page.evaluate(() => {
      const { state } = window.pipewright;
      state.selection.value = [{ kind: 'pipe', pipe: state.activePipe.value }];
      state.history.edit('Move', ({ pipes }) => (pipes.at(-1).end[1] += 0.5));
    });
    const [steps, casts] = [await editor.guiText('Search steps'), await editor.guiText('Shape casts')];
    const summary = await page.getByRole('region', { name: 'How the route went' }).innerText();
    expect(summary).toMatch(new RegExp(`(^|\\s)${steps} steps? · ${casts} casts?`));
  });

  test('replays from the first cell to the last', async () => {
    const all = await editor.guiText('Cells tried, first to last');
    await page.evaluate(() => {
      const { hud, stage } = window.pipewright.viewport;
      window.counts = [];
      stage.scene.onAfterRenderObservable.add(() =>
        window.counts.push(hud.gui.getControlByName('Cells tried, first to last').text),
      );
    });
    await editor.clickGui('replay');
    await page.waitForFunction(() => !window.pipewright.viewport.hud.search.isReplaying);
    await editor.settle();
    const texts = await page.evaluate(() => window.counts);
    const counts = texts.slice(texts.indexOf('0')).map((text) => Number(text.replace(',', '')));
    expect([counts[0], texts.at(-1)]).toEqual([0, all]);
    expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  });
});

test('a worker that dies is replaced, and gets the level again', async () => {
  const plant = page.workers().at(-1);
  await Promise.all([page.waitForEvent('worker'), plant.evaluate(() => void setTimeout(() => self.close()))]);
  await editor.load({ levels: [WALL], pipes: [{ ...RED, start: [0, 1, 4], end: [0, 1, -1] }] });
  expect((await editor.route('red')).centreline.points.length).toBeGreaterThan(2);
});
