import { readdirSync, readFileSync } from 'node:fs';
import { ACTIONS, MENUS } from '../../src/editor/actions/action-table.js';
import { copyOffset } from '../../src/editor/actions/copy-offset.js';
import { importLevels } from '../../src/editor/actions/import-actions.js';
import { chordOf } from '../../src/editor/actions/keys.js';
import { setOnMeshes } from '../../src/editor/actions/mesh-actions.js';
import { inWords, uniqueName } from '../../src/editor/actions/names.js';
import { deletePreset, savePreset } from '../../src/editor/actions/preset-actions.js';
import { save } from '../../src/editor/actions/save-actions.js';
import { copy, deleteSelection, paste, rename, switchItems } from '../../src/editor/actions/selection-actions.js';
import { levelSource, pipeSource } from '../../src/editor/actions/setting-sources.js';
import { shortcutList } from '../../src/editor/actions/shortcut-list.js';
import { resolvePipe, type PipeSpec } from '../../src/project/pipe.js';
import { BUILT_IN_PRESETS } from '../../src/project/presets.js';
import { headlessEditor, loadedLevel, sampleProject } from './panels-support.js';

describe('the action table', () => {
  test('puts each action in one menu, and gives no key two meanings', () => {
    expect(Object.values(MENUS).flat(2).sort()).toEqual(Object.keys(ACTIONS).sort());
    const keys = Object.values(ACTIONS).flatMap((action) => action.keys ?? []);
    expect(new Set(keys).size).toBe(keys.length);
  });

  test('is what the manual lists', () => {
    const manual = readFileSync('docs/editor.md', 'utf8');
    const rows = manual.slice(manual.indexOf('## Shortcuts')).match(/^\|.*`.*\|$/gm)!;
    const expected = shortcutList('unreal').flatMap(({ title, shortcuts }) =>
      shortcuts.map(({ label, keys }) => `| ${title} | ${label} | ${keys.map((key) => `\`${key}\``).join(', ')} |`),
    );
    expect(rows.map((row) => row.replace(/ +/g, ' '))).toEqual(expected);
  });

  test.each([
    ['Cmd on a Mac', { key: 'z', code: 'KeyZ', metaKey: true, shiftKey: true }, 'Ctrl+Shift+Z'],
    ['a German Z', { key: 'z', code: 'KeyY', ctrlKey: true }, 'Ctrl+Z'],
    ['a Russian S', { key: 'ы', code: 'KeyS', ctrlKey: true }, 'Ctrl+S'],
    ['a French 7', { key: 'è', code: 'Digit7' }, '7'],
    ['a French question mark', { key: '?', code: 'KeyM', shiftKey: true }, '?'],
    ['Option on a Mac', { key: '˙', code: 'KeyH', altKey: true }, 'Alt+H'],
    ['Caps Lock', { key: 'P', code: 'KeyP' }, 'P'],
    ['End on the number pad', { key: 'End', code: 'Numpad1' }, '1'],
  ])('reads %s', (_, press, chord) => {
    expect(chordOf({ ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...press })).toBe(chord);
  });
});

test('each built-in preset has the picture that the inspector shows', () => {
  const pictures = ['plain', ...Object.keys(BUILT_IN_PRESETS)].map((name) => `${name}.jpg`);
  expect(readdirSync('assets/preset-pictures').sort()).toEqual(pictures.sort());
});

test('names count up, and keys read as words', () => {
  expect(uniqueName('Pipe 1', new Set(['Pipe 1', 'Pipe 2']))).toBe('Pipe 3');
  expect(uniqueName('steam', new Set(['steam']))).toBe('steam 2');
  expect(uniqueName('x'.repeat(200), new Set(['x'.repeat(200)])).length).toBeLessThanOrEqual(200);
  expect(['gridSize', 'hvac-duct', 'lightmapUvs'].map(inWords)).toEqual(['Grid size', 'HVAC duct', 'Lightmap UVs']);
});

test('a name that is taken is refused', async () => {
  const { state } = await headlessEditor();
  rename(state, { kind: 'pipe', pipe: 'ring' }, 'steam');
  expect(state.project.value).toEqual(sampleProject());
  expect(state.notices.value[0].text).toContain('already a pipe called "steam"');
});

test('deleting a via keeps its pipe selected, and a ring keeps three corners', async () => {
  const { state } = await headlessEditor();
  state.selection.value = ['steam', 'ring'].map((pipe) => ({ kind: 'point', pipe, point: 0 }));
  deleteSelection(state);
  expect(state.project.value.pipes.map(({ via, path }) => (via ?? path)!.length)).toEqual([1, 3]);
  expect(state.selection.value.map(({ kind }) => kind)).toEqual(['pipe', 'pipe']);
});

test('an edit to several pipes keeps the axes that it did not touch', async () => {
  const { state } = await headlessEditor();
  state.history.edit('Set up', ({ pipes }) => (pipes[1].position = [5, 0, 7]));
  state.selection.value = ['steam', 'ring'].map((pipe) => ({ kind: 'pipe', pipe }));
  pipeSource(state).change('position', (old) => (old as number[]).with(1, 2));
  expect(state.project.value.pipes.map(({ position }) => position)).toEqual([[0, 2, 0], [5, 2, 7]]); // prettier-ignore
});

test('each paste lands clear of the last, and brings a preset whose name is taken under a new one', async () => {
  const editor = await headlessEditor();
  const { state } = editor;
  state.selection.value = [{ kind: 'pipe', pipe: 'ring' }];
  savePreset(state, 'mine');
  copy(editor);
  state.history.edit('Set up', ({ presets }) => (presets!.mine.diameter = 0.5));
  paste(editor);
  paste(editor);
  const { pipes, presets } = state.project.value;
  expect(pipes.slice(2).map(({ name, path }) => [name, path![0]])).toEqual([
    ['ring 2', [0.5, 3, 0]],
    ['ring 3', [1, 3, 0]],
  ]);
  expect(pipes.slice(1).map((pipe) => resolvePipe(pipe, presets).diameter)).toEqual([0.5, 0.2, 0.2]);
  expect(Object.keys(presets!)).toEqual(['mine', 'mine 2']);
});

test.each([
  ['a run along X on the floor', { end: [6, 0, 1], startDir: '+y', endDir: '+y' }, [0, 0, 0.5]],
  ['a short run between two Z walls', { end: [6, 0, 1], startDir: '+z', endDir: '-z' }, [0.5, 0, 0]],
  ['a fat pipe across a corner', { end: [3, 0, 3], startDir: '+x', endDir: '-z', diameter: 0.6 }, [0, 1, 0]],
])('a duplicate of %s keeps its ends on their surfaces', (_, pipe, offset) => {
  const pipes = [{ name: 'original', start: [0, 0, 0], ...pipe }] as PipeSpec[];
  expect(copyOffset({ version: 1, levels: [], pipes })).toEqual(offset);
});

test('saving a preset and deleting it both leave the pipe looking as it did', async () => {
  const { state } = await headlessEditor();
  const look = () => ({ ...resolvePipe(state.project.value.pipes[0], state.project.value.presets), preset: '' });
  state.selection.value = [{ kind: 'pipe', pipe: 'steam' }];
  pipeSource(state).change('wear', () => 0.9);
  const before = look();
  savePreset(state, 'worn steam');
  expect(look()).toEqual(before);
  deletePreset(state, 'worn steam');
  expect(look()).toEqual(before);
});

test('showing one mesh of a hidden level keeps the others hidden', async () => {
  const editor = await headlessEditor();
  switchItems(editor, [{ kind: 'level', level: 0 }], 'hidden', true);
  switchItems(editor, [{ kind: 'mesh', level: 0, mesh: 'wall' }], 'hidden', false);
  expect(editor.state.project.value.levels[0].hidden).toEqual(['floor', 'constructor']);
});

test('a level that cannot be placed is listed as a problem, and the others stay', async () => {
  const { state, workspace } = await headlessEditor();
  state.selection.value = [{ kind: 'level', level: 0 }];
  levelSource(state).change('scale', () => 1e6);
  expect(workspace.library.faults.value).toEqual([expect.stringContaining('hall.obj')]);
  expect(state.levelMeshes.value.map(({ level }) => level)).toEqual([1]);
  state.history.undo();
  expect(workspace.library.faults.value).toEqual([]);
});

describe('importing', () => {
  const units = { scale: 1, upAxis: 'y' } as const;

  test('a changed level keeps the pipes and tags, and undoes to the old triangles', async () => {
    const editor = await headlessEditor();
    const tags = () => editor.state.levelMeshes.value.map(({ name, tag }) => `${name} ${tag ?? '-'}`);
    setOnMeshes(editor, [{ kind: 'mesh', level: 0, mesh: 'wall' }], 'tags', 'PipeWall');
    const level = await loadedLevel(['roof', 'wall']);
    await importLevels(editor, [{ name: 'hall.obj', level, replaces: 'hall.obj', ...units }], false);
    expect(tags()).toEqual(['roof -', 'wall PipeWall', 'box -']);
    expect(editor.state.project.value.pipes).toEqual(sampleProject().pipes);
    editor.state.history.undo();
    expect(tags()).toEqual(['floor -', 'wall PipeWall', 'constructor -', 'box -']);
  });

  test("a level whose name or side file is another's gets a folder", async () => {
    const editor = await headlessEditor();
    const withSide = async (name: string, byte: number) => {
      const level = await loadedLevel(['floor']);
      level.content.sideFiles.set('scene.mtl', Uint8Array.of(byte));
      return { name, level, ...units };
    };
    const imports = [withSide('hall.obj', 0), withSide('a.obj', 1), withSide('b.obj', 1), withSide('c.obj', 2)];
    await importLevels(editor, await Promise.all(imports), false);
    const files = editor.state.project.value.levels.slice(2).map(({ file }) => file);
    expect(files).toEqual(['hall-2/hall.obj', 'a.obj', 'b.obj', 'c-2/c.obj']);
  });
});

test('a section starts inside the rooms, however tall the rest of the level is', async () => {
  const slab = (y) => ({ box: [20, 0.2, 20], position: [0, y, 0] });
  const levels = [slab(0), slab(4), { box: [1, 40, 1], position: [0, 20, 0] }];
  const editor = await headlessEditor({ version: 1, levels, pipes: [] });
  ACTIONS.sectionHeight.run(editor);
  expect(editor.state.section.value!.max[1]).toBeCloseTo(3.3, 0);
});

test('a project that edits have taken past a limit does not replace its file', async () => {
  const levels = Array.from({ length: 8 }, () => ({ generate: { width: 256, depth: 256 } }));
  const editor = await headlessEditor({ version: 1, levels, pipes: [] });
  const handle = { getFile: async () => ({ lastModified: 1 }), createWritable: jest.fn() };
  Object.assign(editor.workspace, {
    saving: Promise.resolve(),
    target: { value: { kind: 'file', handle, modified: 1 } },
  });
  await expect(save(editor)).rejects.toThrow('generated tiles; the limit is 500000');
  expect(handle.createWritable).not.toHaveBeenCalled();
});
