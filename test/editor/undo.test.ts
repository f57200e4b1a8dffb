import fc from 'fast-check';
import { ACTIONS, type ActionId } from '../../src/editor/actions/action-table.js';
import type { Editor } from '../../src/editor/actions/editor.js';
import { addEquipment } from '../../src/editor/actions/equipment-edits.js';
import { importLevels } from '../../src/editor/actions/import-actions.js';
import { freeEnd, joinEnd } from '../../src/editor/actions/joint-edits.js';
import { addBox, addKeepOut, moveMesh } from '../../src/editor/actions/level-edits.js';
import { setOnMeshes } from '../../src/editor/actions/mesh-actions.js';
import { addPipe, addVia, movePipe, pointListOf } from '../../src/editor/actions/pipe-edits.js';
import { choosePreset, deletePreset, savePreset } from '../../src/editor/actions/preset-actions.js';
import { editSelectedPipes, selectedSpecs } from '../../src/editor/actions/route-actions.js';
import { rename, switchItems } from '../../src/editor/actions/selection-actions.js';
import { levelSource, meshMoveSource, pipeSource } from '../../src/editor/actions/setting-sources.js';
import { History } from '../../src/editor/history.js';
import type { Selected } from '../../src/editor/state.js';
import { LevelPlacer } from '../../src/level/place-levels.js';
import type { Vec3 } from '../../src/math/vec3.js';
import { routingOrder } from '../../src/plant/routing-order.js';
import { InputError } from '../../src/project/input-error.js';
import { resolvePipe } from '../../src/project/pipe.js';
import { formatProject, parseProject } from '../../src/project/parse-project.js';
import { headlessEditor, loadedLevel } from './panels-support.js';

type Step = (editor: Editor) => unknown;

function selectable({ state }: Editor): Selected[] {
  const { pipes, levels } = state.project.value;
  return [
    ...pipes.flatMap((spec): Selected[] => [
      { kind: 'pipe', pipe: spec.name },
      { kind: 'equipment', pipe: spec.name, id: 'hand-0' },
      ...pointListOf(spec).map((_, point): Selected => ({ kind: 'point', pipe: spec.name, point })),
    ]),
    ...levels.map((_, level): Selected => ({ kind: 'level', level })),
    ...state.levelMeshes.value.map(({ level, name }): Selected => ({ kind: 'mesh', level, mesh: name })),
  ];
}

/** A kind of step, named so that a counter-example can be read. */
function step<Input>(name: string, input: fc.Arbitrary<Input>, run: (editor: Editor, input: Input) => unknown) {
  return input.map((value): Step => {
    const describe = () => `${name} ${fc.stringify(value)}`;
    return Object.assign((editor: Editor) => run(editor, value), { [fc.toStringMethod]: describe });
  });
}

const coordinate = fc.integer({ min: -20, max: 20 });
const point: fc.Arbitrary<Vec3> = fc.tuple(coordinate, coordinate, coordinate);
const name = fc.constantFrom('steam', 'ring 2', 'constructor', ' <b>x</b> ', '', 'mine');
const actionId = fc.constantFrom<ActionId>(
  ...(['delete', 'duplicate', 'copy', 'paste', 'hide', 'isolate', 'showAll', 'selectAll'] as const),
  ...(['nextRoute', 'previousRoute', 'undo', 'redo', 'bundleSelection', 'unbundle', 'selectNetwork'] as const),
);

const select = step('select', fc.uniqueArray(fc.nat(), { minLength: 1, maxLength: 3 }), (editor, picks) => {
  const all = selectable(editor);
  editor.state.selection.value = all.length > 0 ? [...new Set(picks.map((pick) => all[pick % all.length]))] : [];
});
const act = step('act', actionId, (editor, id) => (ACTIONS[id].enabled?.(editor) ?? true) && ACTIONS[id].run(editor));

const end = fc.constantFrom('start' as const, 'end' as const);
const join = step('join', fc.tuple(fc.nat(), fc.nat(), end, fc.option(point)), ({ state }, [which, onto, side, pin]) =>
  state.history.edit('Join', (project) => {
    const [pipe, main] = [which, onto].map((pick) => project.pipes[pick % project.pipes.length]);
    if (pipe && !pipe.path) joinEnd(project, pipe, side, main.name, pin ?? undefined);
  }),
);

/** An edit may be refused, but only with a message for the user. */
async function take(next: Step, editor: Editor) {
  const before = editor.state.project.value;
  try {
    await next(editor);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(editor.state.project.value).toBe(before);
  }
}

const steps = fc.oneof(
  { arbitrary: select, weight: 6 },
  { arbitrary: act, weight: 6 },
  step('add pipe', fc.tuple(point, point), ({ state }, [start, end]) =>
    state.history.edit('Add', (project) => addPipe(project, { start, end })),
  ),
  step('add box', point, ({ state }, at) => state.history.edit('Add', (project) => addBox(project, at, [1, 2, 1]))),
  step('add keep-out', point, ({ state }, at) =>
    state.history.edit('Add', (project) => addKeepOut(project, at, [1, 2, 1])),
  ),
  { arbitrary: join, weight: 6 },
  step('free', end, ({ state }, side) => editSelectedPipes(state, 'Free', (pipe) => freeEnd(pipe, side, new Map()))),
  step('add via', point, ({ state }, at) => editSelectedPipes(state, 'Via', (pipe) => addVia(pipe, 0, at))),
  step('add valve', point, ({ state }, at) =>
    editSelectedPipes(state, 'Valve', (pipe) => addEquipment(pipe, 'valve', at)),
  ),
  step('drag', fc.tuple(fc.array(point, { maxLength: 3 }), fc.boolean()), ({ state }, [offsets, keep]) => {
    state.history.beginGesture('Move');
    for (const offset of offsets) {
      editSelectedPipes(state, 'Move', (pipe) => movePipe(pipe, offset));
      state.history.edit('Move', ({ levels }) => levels[0] && moveMesh(levels[0], 'constructor', offset));
    }
    if (keep) state.history.endGesture();
    else state.history.cancelGesture();
  }),
  step('rename', name, ({ state }, to) => state.selection.value[0] && rename(state, state.selection.value[0], to)),
  step('lock', fc.boolean(), (editor, on) => switchItems(editor, editor.state.selection.value, 'locked', on)),
  step('tag', fc.constantFrom('PipeWall' as const, [], undefined), (editor, tag) =>
    setOnMeshes(editor, editor.state.selection.value, 'tags', tag as 'PipeWall'),
  ),
  step('set', fc.constantFrom(pipeSource, levelSource, meshMoveSource), ({ state }, source) =>
    source(state).change('rotation', (old) => (old as Vec3).map((degrees) => degrees + 15)),
  ),
  step('reset', fc.constantFrom(pipeSource, levelSource, meshMoveSource), ({ state }, source) =>
    source(state).reset('rotation'),
  ),
  step('preset', fc.constantFrom('fire-water', undefined), ({ state }, preset) => choosePreset(state, preset)),
  step('save preset', name, ({ state }, to) => to && selectedSpecs(state).length === 1 && savePreset(state, to)),
  step('delete preset', fc.constant(0), ({ state }) => {
    const [first] = Object.keys(state.project.value.presets ?? {});
    if (first) deletePreset(state, first);
  }),
  step(
    'import',
    fc.tuple(fc.boolean(), fc.subarray(['floor', 'roof'], { minLength: 1 })),
    async (editor, [again, meshes]) => {
      const pending = { name: 'hall.obj', level: await loadedLevel(meshes), scale: 1, upAxis: 'y' as const };
      await importLevels(editor, [{ ...pending, replaces: again ? 'hall.obj' : undefined }], false);
    },
  ),
);

const meshNamesOf = ({ state }: Editor) => state.levelMeshes.value.map((mesh) => `${mesh.level} ${mesh.name}`);

function placedAfresh({ state, workspace }: Editor) {
  const models = [...workspace.library.loaded.value].map(([file, { model }]) => [file, model] as const);
  return new LevelPlacer().place(state.project.value.levels, new Map(models));
}

test('any run of edits leaves a project that saves, with sound joints, and undoes to the starting one', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(steps, { minLength: 10, maxLength: 40 }), async (run) => {
      const editor = await headlessEditor();
      const { history, project, selection } = editor.state;
      const [start, startMeshes] = [project.value, meshNamesOf(editor)];
      for (const next of run) {
        await take(next, editor);
        const units = routingOrder(project.value.pipes.map((pipe) => resolvePipe(pipe)));
        expect(units.flatMap(({ fault }) => fault ?? [])).toEqual([]);
        expect(parseProject(formatProject(project.value), 'saved.json')).toEqual(project.value);
        expect(editor.state.levelMeshes.value).toEqual(placedAfresh(editor));
        const names = project.value.pipes.map((pipe) => pipe.name);
        for (const item of selection.value)
          expect('pipe' in item ? names.includes(item.pipe) : item.level < project.value.levels.length).toBe(true);
      }
      const [end, endMeshes] = [project.value, meshNamesOf(editor)];
      let undone = 0;
      for (; history.undoLabel !== undefined; undone++) history.undo();
      expect(project.value).toBe(start);
      expect(meshNamesOf(editor)).toEqual(startMeshes);
      while (undone-- > 0) history.redo();
      expect(project.value).toBe(end);
      expect(meshNamesOf(editor)).toEqual(endMeshes);
    }),
    { seed: 6, numRuns: 150 },
  );
});

describe('History', () => {
  const counter = () => new History({ count: 0 }, 'nothing');

  test('a gesture is one step, and undoing it brings its selection back', () => {
    const history = counter();
    history.beginGesture('Drag');
    for (let i = 0; i < 3; i++) history.edit('Nudge', (draft) => draft.count++);
    history.endGesture();
    history.selection.value = 'something';
    expect(history.undoLabel).toBe('Drag');
    history.undo();
    expect([history.document.value.count, history.selection.value, history.undoLabel]).toEqual([
      0,
      'nothing',
      undefined,
    ]);
  });

  test('only the newest steps hold on to what they swapped out', () => {
    const [history, swapped] = [counter(), [] as number[]];
    for (let i = 0; i < 8; i++)
      history.editAndSwap(
        'Import',
        (draft) => draft.count++,
        () => swapped.push(i),
      );
    while (history.undoLabel) history.undo();
    expect([history.document.value.count, swapped.slice(8)]).toEqual([0, [7, 6, 5, 4, 3]]);
  });

  test('an edit that changes nothing, or that throws, leaves no step and keeps redo', () => {
    const history = counter();
    history.edit('Count', (draft) => draft.count++);
    history.undo();
    history.edit('Same', (draft) => (draft.count = 0));
    const fail = (draft: { count: number }) => {
      draft.count = 9;
      throw new Error('refused');
    };
    expect(() => history.edit('Bad', fail)).toThrow('refused');
    expect([history.document.value.count, history.undoLabel, history.redoLabel]).toEqual([0, undefined, 'Count']);
  });
});
