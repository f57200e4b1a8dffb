import { unzipSync } from 'fflate';
import { inWords } from '../../../src/editor/actions/names.js';
import { effectsOn } from '../../../src/plant/setting-effects.js';
import { PIPE_SETTINGS, resolvePipe } from '../../../src/project/pipe.js';
import { openEditor, type Editor } from '../support/editor.js';
import { SCENE, User } from './user.js';

let editor: Editor;
let user: User;

beforeAll(async () => {
  editor = await openEditor({ query: '?empty' });
  user = new User(editor);
});
beforeEach(async () => {
  await user.dismissNotices();
  await editor.load(SCENE);
});
afterEach(() => editor.expectNoFaults());
afterAll(() => editor.close());

const centreOf = async (field: string) => {
  await user.field(field).scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await user.field(field).boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
};

describe('menus, toolbar and keys', () => {
  test('keys, buttons and menus work the same switches, and keys are off while typing', async () => {
    const switches = () =>
      editor.page.evaluate(() => {
        const { tool, seeThrough, snap } = window.pipewright.state;
        return [tool.value, seeThrough.value, snap.value.on];
      });
    await user.press('p');
    await user.button('See pipes through walls').click();
    await user.menu('Tools', 'Snap');
    expect(await switches()).toEqual(['pipe', true, false]);
    expect(await user.button('Add pipe').getAttribute('aria-pressed')).toBe('true');
    for (const key of ['Escape', 'x', 'n']) await user.press(key);
    await editor.page.getByRole('searchbox', { name: 'Search the scene' }).click();
    await editor.page.keyboard.type('pxn');
    expect(await switches()).toEqual(['move', false, true]);
    await user.press('Escape');
    await user.row('feed').waitFor();
  });

  test('menus work from the keyboard, and ? lists the shortcuts', async () => {
    await editor.page.getByRole('menuitem', { name: 'File' }).focus();
    for (const key of ['ArrowDown', 'ArrowLeft', 'ArrowDown', 'Enter']) await user.press(key);
    expect(await user.dialog('Shortcuts').innerText()).toMatch(/Duplicate\s+Ctrl\+D/);
    await user.press('Escape');
    await user.dialog('Shortcuts').waitFor({ state: 'detached' });
    await user.press('?');
    await user.button('Close').click();
  });

  test('duplicate, copy, paste and delete each undo and redo in one step', async () => {
    await user.row('feed').click();
    await user.row('Crate').click({ modifiers: ['Control'] });
    for (const key of ['Control+c', 'Control+d', 'Control+v']) await user.press(key);
    expect(await user.pipeNames()).toEqual(['feed', 'drain', 'feed 2', 'feed 3']);
    await user.press('Delete');
    expect((await editor.project()).levels.map(({ name }) => name)).toEqual(['Crate', 'Crate 2']);
    for (let i = 0; i < 3; i++) await user.press('Control+z');
    expect(await editor.project()).toMatchObject(SCENE);
    await user.press('Control+y');
    expect(await user.pipeNames()).toEqual(['feed', 'drain', 'feed 2']);
  });

  test('views, Show Search and Rebuild have their keys and buttons', async () => {
    const before = await editor.route('feed');
    await user.press('7');
    await editor.settle();
    expect(await user.choice('View').inputValue()).toBe('top');
    await user.choice('View').selectOption('perspective');
    await user.button('Show Search').click();
    await editor.page.waitForFunction(() => window.pipewright.worker.trace.value);
    await user.press('t');
    await Promise.all([editor.page.waitForEvent('worker'), user.button('Rebuild').click()]);
    expect((await editor.route('feed')).centreline).toEqual(before.centreline);
  });

  test('the section has a height, or a box with six faces', async () => {
    const section = () => editor.page.evaluate(() => window.pipewright.state.section.value);
    await user.press('c');
    await user.type('Height', '1.2');
    expect((await section())!.max[1]).toBe(1.2);
    await user.button('Section box').click();
    const before = (await section())!.min[0];
    await editor.page.getByRole('slider', { name: 'Least X' }).press('ArrowRight');
    expect((await section())!.min[0]).toBeCloseTo(before + 0.05);
    await user.button('Remove the section').click();
    expect(await section()).toBeUndefined();
  });
});

describe('the outliner', () => {
  test("renames, hides, locks and tags, and shows users' text as text", async () => {
    const name = '<img src=x onerror=alert(1)>';
    await user.rename('feed', name);
    await user.button('Hidden', user.row(name)).click();
    await user.button('Locked against picking', user.row(name)).click();
    expect(await user.pipe(name)).toMatchObject({ hidden: true, frozen: true });
    expect(await user.row(name).innerText()).toBe(name);
    await user.row('Crate').hover();
    await user.button('PipeIgnore', user.row('Crate')).click();
    expect((await editor.route(name)).centreline.points).toHaveLength(2);
    await user.row('Crate').click();
    await user.type('Type', 'prop');
    expect((await editor.project()).levels[0]).toMatchObject({ tags: { box: 'PipeIgnore' }, types: { box: 'prop' } });
  });

  test('follows the arrow keys, has a menu, and frames on a double-click', async () => {
    await user.row('feed').click();
    await user.press('Shift+ArrowDown');
    await user.sees('2 pipes');
    await user.row('drain').click({ button: 'right' });
    await editor.page.getByRole('menuitem', { name: 'Duplicate' }).click();
    expect(await user.pipeNames()).toHaveLength(4);
    await editor.lookFrom([0, 50, 50], [0, 50, 0]);
    await user.row('drain').dblclick();
    await expectInMiddle([2, 1, 3]);
  });
});

async function expectInMiddle(point: [number, number, number]): Promise<void> {
  await editor.settle();
  const [{ x, y }, canvas] = [await editor.screenPoint(point), (await editor.page.locator('canvas').boundingBox())!];
  expect(Math.hypot(x - canvas.x - canvas.width / 2, y - canvas.y - canvas.height / 2)).toBeLessThan(30);
}

describe('the inspector', () => {
  test('offers the main settings first, and none that has no effect', async () => {
    const labels = () =>
      editor.page
        .locator('.inspector .row .label')
        .evaluateAll((all) => all.map((label) => label.firstChild!.textContent));
    const search = editor.page.getByRole('searchbox', { name: 'Find a setting' });
    await user.row('feed').click();
    expect((await labels()).slice(0, 2)).toEqual(['Style', 'Diameter']);
    await search.fill('e');
    const { pipes } = await editor.project();
    const effectOf = effectsOn(resolvePipe(pipes[0]));
    const wanted = Object.keys(PIPE_SETTINGS).filter((key) => effectOf(key) !== 'none');
    expect((await labels()).sort()).toEqual(wanted.map(inWords).sort());
    await search.clear();
    await user.choice('Style').selectOption('duct');
    await user.field('Width').waitFor();
    expect(await labels()).not.toContain('Diameter');
  });

  test('shows where the ends of a moved pipe are, and begins a spacing at a usual value', async () => {
    await editor.load({ ...SCENE, pipes: [{ ...SCENE.pipes[1], position: [10, 0, 0], rotation: [0, 180, 0] }] });
    await user.row('drain').click();
    expect(await user.field('End X').inputValue()).toBe('6');
    await user.type('End X', '5');
    await user.field('Valve every').press('ArrowUp');
    expect(await user.pipe('drain')).toMatchObject({ end: [5, 1, 3], valveEvery: 8 });
  });

  test('saves the look of several pipes as a preset', async () => {
    await user.press('Control+a');
    await user.type('Diameter', '0.07');
    await user.button('Save as preset').click();
    await user.type('Preset name', 'Thin');
    expect((await editor.project()).pipes.map(({ preset }) => preset)).toEqual(['Thin', 'Thin']);
  });

  test('takes arithmetic for several pipes at once, refuses nonsense, and resets', async () => {
    const diameters = async () => (await editor.project()).pipes.map(({ diameter }) => diameter);
    await user.press('Control+a');
    expect(await user.field('Diameter').inputValue()).toBe('');
    await user.type('Diameter', '*= 1.5');
    expect(await diameters()).toEqual([0.15, 0.3]);
    await user.type('Diameter', 'wide');
    await user.sees('"wide" is not a number');
    await user.press('Control+z');
    expect(await diameters()).toEqual([undefined, 0.2]);
    await user.button('Reset diameter').click();
    expect(await diameters()).toEqual([undefined, undefined]);
  });

  test('a scrub is one undo step, and Escape takes it back', async () => {
    await user.row('drain').click();
    const { x, y } = await centreOf('Diameter');
    const scrub = async () => {
      await editor.page.mouse.move(x, y);
      await editor.page.mouse.down();
      await editor.page.mouse.move(x + 30, y, { steps: 3 });
    };
    await scrub();
    await editor.page.mouse.up();
    expect((await user.pipe('drain')).diameter).toBe(0.25);
    await scrub();
    await user.press('Escape');
    await editor.page.mouse.up();
    expect((await user.pipe('drain')).diameter).toBe(0.25);
    await user.press('Control+z');
    expect((await user.pipe('drain')).diameter).toBe(0.2);
  });

  test('what was typed goes to the pipe that was selected, when the next click selects another', async () => {
    await user.row('feed').click();
    await user.field('Diameter').click();
    await editor.page.keyboard.type('80 mm');
    await user.row('drain').click();
    expect((await editor.project()).pipes.map(({ diameter }) => diameter)).toEqual([0.08, 0.2]);
  });

  test('lists vias', async () => {
    await user.row('drain').click();
    await user.button('Add via', editor.page.getByRole('complementary', { name: 'Inspector' })).click();
    await user.type('Via 1 Y', '2.5');
    expect((await user.pipe('drain')).via).toEqual([[2, 2.5, 3]]);
    await user.button('Remove via 1').click();
    expect((await user.pipe('drain')).via).toBeUndefined();
  });

  test('a focused dropdown keeps plain keys to itself, until Escape', async () => {
    await user.row('feed').click();
    await user.choice('Style').focus();
    const before = await editor.project();
    for (const key of ['b', 'o', 'Backspace', 'Delete']) await user.press(key);
    expect(await editor.project()).toEqual(before);
    expect(await user.page.evaluate(() => window.pipewright.state.tool.value)).toBe('move');
    for (const key of ['Escape', 'Delete']) await user.press(key);
    expect(await user.pipeNames()).toEqual(['drain']);
  });

  test('the preset dialog refuses a built-in name, and says what replacing a preset changes', async () => {
    await user.row('feed').click();
    await user.button('Save as preset').click();
    await user.type('Preset name', 'plumbing');
    await user.sees('A built-in preset has this name');
    await user.type('Preset name', 'Mine');
    await user.row('drain').click();
    await user.button('Save as preset').click();
    await user.field('Preset name').fill('Mine');
    await user.sees('also restyles 1 other pipe');
    await user.button('Replace').click();
    expect((await editor.project()).presets).toMatchObject({ Mine: { diameter: 0.2 } });
  });

  test("applies presets, and keeps the user's own", async () => {
    await user.row('feed').click();
    await user.button('Fire water').click();
    await user.type('Diameter', '0.3');
    await user.button('Save as preset').click();
    await user.type('Preset name', 'Fat main');
    await user.row('drain').click();
    await user.button('Fat main').click();
    await editor.settle();
    const pipe = await editor.page.evaluate(() => window.pipewright.state.built.value.get('drain')!.pipe);
    expect(pipe).toMatchObject({ preset: 'Fat main', diameter: 0.3, service: 'fire-water' });
  });
});

describe('routes', () => {
  const points = async () => (await editor.route('feed')).centreline.points;
  const removeCrate = async () => {
    await user.row('Crate').click();
    await user.press('Delete');
    await user.row('feed').click();
  };

  test('step through alternatives', async () => {
    await user.row('feed').click();
    const cheapest = await points();
    await user.button('Next alternative').click();
    expect(await points()).not.toEqual(cheapest);
    await user.press(',');
    expect(await points()).toEqual(cheapest);
  });

  test.each([
    ['Lock route', 'Route locked', 'Lock route'],
    ['Bake in place', 'Baked in place', 'Unbake'],
  ])('%s holds a pipe when the level changes', async (hold, status, release) => {
    await user.row('feed').click();
    const held = await points();
    await user.button(hold).click();
    await user.row('feed').getByRole('img', { name: status }).waitFor();
    await removeCrate();
    expect((await points()).flat()).toEqual(held.flat().map((value) => expect.closeTo(value, 5)));
    await user.button(release).click();
    expect(await points()).toHaveLength(2);
  });

  test('a failed route is listed, frames its blockage, and is not baked', async () => {
    await editor.load({ ...SCENE, pipes: [{ ...SCENE.pipes[0], end: [2, 1, 0], searchMargin: 3, gridSize: 0.5 }] });
    const { failure, message } = await editor.route('feed');
    await user.row('feed').getByRole('img', { name: 'No route' }).waitFor();
    await editor.lookFrom([0, 50, 50], [0, 50, 0]);
    await editor.page.getByRole('region', { name: 'Problems' }).getByText(message).click();
    await expectInMiddle(failure!.place);
    await user.button('Bake to GLB').click();
    expect(await editor.page.getByRole('alert').innerText()).toContain('feed');
  });

  test('a locked pipe that cuts the level is listed, can be left out of a bake, and is mended in one click', async () => {
    const [feed, drain] = SCENE.pipes;
    await editor.load({ ...SCENE, pipes: [{ ...feed, locked: [feed.start!, feed.end!] }, drain] });
    const problems = editor.page.getByRole('region', { name: 'Problems' });
    await problems.getByText('It cuts the level at (1.5, 1, 0).').waitFor();
    await user.row('feed').getByRole('img', { name: 'Cuts something' }).waitFor();
    await user.button('Bake to GLB').click();
    await user.download(() => user.button('Bake the rest').click());
    await user.sees(/Baked 1 pipe.*Left out: "feed"/);
    await user.button('Unlock route', problems).click();
    await problems.getByText('None').waitFor();
    await user.press('Control+z');
    await problems.getByText('It cuts the level').waitFor();
  });
});

describe('baking', () => {
  test('one click gives a GLB of one mesh', async () => {
    const { name, bytes } = await user.download(() => user.button('Bake to GLB').click());
    const gltf = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)).toString());
    expect([name, gltf.meshes.length]).toEqual(['Untitled-pipes.glb', 1]);
    await user.sees('Baked 2 pipes');
  });

  test('the dialog counts the triangles that it then bakes, and says when a budget cannot be met', async () => {
    await user.button('Bake with options').click();
    const forecast = editor.page.getByLabel('The bake will hold');
    const budget = user.field('Max triangles');
    await budget.fill('3');
    await budget.press('Tab');
    await forecast.getByText('The least is').waitFor();
    await budget.fill('0');
    await budget.press('Tab');
    const [triangles] = /[\d,]+ triangles/.exec(await forecast.getByText(/material.*about/).innerText());
    await user.download(() => user.button('Bake 2 pipes').click());
    await user.sees(triangles);
  });

  test('the dialog bakes the selection only, as OBJ', async () => {
    await user.row('drain').click();
    await user.button('Bake with options').click();
    await user.choice('Format').selectOption('obj');
    await editor.page.getByLabel('Selection only').check();
    const { bytes } = await user.download(() => user.button('Bake 1 pipe').click());
    const obj = Buffer.from(unzipSync(bytes)['Untitled-pipes.obj']).toString();
    const depths = [...obj.matchAll(/^v \S+ \S+ (\S+)/gm)].map(([, z]) => Number(z));
    expect(Math.min(...depths)).toBeGreaterThan(2.5);
    expect(Math.max(...depths)).toBeLessThan(3.5);
  });

  test('the bill of materials is a table and a CSV file', async () => {
    // Pipe is ordered for the whole 4 m run, through its flanges.
    await user.press('m');
    expect(await editor.page.getByRole('table').innerText()).toMatch(/200 mm\s+Steel\s+Water\s+1\s+4\.00 m/);
    const { name, bytes } = await user.download(() => user.button('Save CSV').click());
    expect(name).toBe('Untitled-materials.csv');
    expect(bytes.toString()).toMatch(/^pipe,200 mm,steel,water,1,4\.000,drain/m);
    await user.press('Escape');
  });
});
