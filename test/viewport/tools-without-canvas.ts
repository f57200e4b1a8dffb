import { effect } from '@preact/signals';
import { EditorState } from '../../src/editor/state.js';
import { CameraRig } from '../../src/editor/viewport/camera/camera-rig.js';
import { Picker } from '../../src/editor/viewport/picking/picker.js';
import { Toolbox } from '../../src/editor/viewport/tools/toolbox.js';
import { LevelPlacer } from '../../src/level/place-levels.js';
import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { Plant } from '../../src/plant/plant.js';
import { projectSchema } from '../../src/project/project.js';

let havok;

/** The editor's state and tools with no canvas. Pipes are routed at once, and the mouse is aimed by world points. */
export async function openTools(
  { levels = [], pipes = [] },
  { eye = [3, 9, 12], focus = [0, 1, 0], models = new Map() } = {},
) {
  const [state, rig, placer] = [new EditorState(), new CameraRig(), new LevelPlacer()];
  const plant = new Plant(await (havok ??= loadHavok()));
  state.history.edit('Set up', (draft) => Object.assign(draft, { levels, pipes }));
  effect(() => {
    const project = projectSchema.parse(state.project.value);
    plant.setLevel((state.levelMeshes.value = placer.place(state.project.value.levels, models)));
    state.built.value = new Map(finish(plant.build(project)).map((built) => [built.pipe.name, built]));
  });
  rig.size.value = { width: 1200, height: 800 };
  rig.lookFrom(eye, focus);
  const picker = new Picker(state, rig.lens);
  const toolbox = new Toolbox(state, picker, { slide: async (request) => plant.slide(request) });
  const at = (point, keys = {}) => ({ ...rig.lens.value.pixelOf(point), shift: false, ctrl: false, ...keys });
  return {
    state,
    rig,
    picker,
    toolbox,
    editor: { state, worker: { settled: () => Promise.resolve() } },
    failures: () => [...state.built.value.values()].flatMap(({ route }) => (route.failure ? route.message : [])),
    at,
    pipe: (index = 0) => state.project.value.pipes[index],
    route: (index = 0) => state.built.value.get(state.project.value.pipes[index].name).route,
    click(point, keys) {
      toolbox.move(at(point, keys));
      toolbox.down(at(point, keys));
      toolbox.up(at(point, keys));
    },
    drag(from, to, { release = true, ...keys } = {}) {
      const [start, end] = [at(from, keys), at(to, keys)];
      toolbox.down(start);
      toolbox.move({ ...start, x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 });
      toolbox.move(end);
      if (release) toolbox.up(end);
      return toolbox.pending?.then(() => {});
    },
  };
}

export const near = (point, digits = 3) => point.map((value) => expect.closeTo(value, digits));
