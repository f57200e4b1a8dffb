import { moveGesture } from '../../src/editor/viewport/tools/gizmo-gestures.js';
import { headlessEditor } from '../editor/panels-support.js';

async function dragLevel(meshCount) {
  const { state } = await headlessEditor();
  const subjects = { pipes: [], points: [], meshes: [], levels: [{ level: 0, meshes: Array(meshCount) }] };
  const gesture = moveGesture(state, subjects, { place: [0, 0, 0] });
  return {
    gesture,
    pullTo: (x) => gesture.follow({ from: [0, 0, 0], to: [x, 0, 0], ctrl: false }),
    shown: () => [state.project.value.levels[0].position?.[0], state.pendingDragOffset.value?.[0]],
  };
}

afterEach(() => jest.useRealTimers());

test('a small level follows every move of a drag', async () => {
  const { pullTo, shown } = await dragLevel(100);
  pullTo(1);
  expect(shown()).toEqual([1, undefined]);
});

test.each([
  ['end', 5],
  ['cancel', undefined],
])('a huge level follows its outline when the mouse rests, until the %s', async (finish, last) => {
  const { gesture, pullTo, shown } = await dragLevel(10_000);
  jest.useFakeTimers();
  pullTo(2);
  expect(shown()).toEqual([undefined, 2]);
  jest.runAllTimers();
  pullTo(5);
  expect(shown()).toEqual([2, 3]);
  gesture[finish]();
  jest.runAllTimers();
  expect(shown()).toEqual([last, undefined]);
});
