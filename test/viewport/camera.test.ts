import { signal } from '@preact/signals';
import fc from 'fast-check';
import { CameraRig } from '../../src/editor/viewport/camera/camera-rig.js';
import { clearViewOf } from '../../src/editor/viewport/camera/clear-view.js';
import { Flight } from '../../src/editor/viewport/camera/flight.js';
import { Navigator } from '../../src/editor/viewport/camera/navigator.js';
import { cornersOf, lookingFrom } from '../../src/editor/viewport/camera/pose.js';
import { clipToBounds } from '../../src/math/ray.js';

const whole = (min, max) => fc.integer({ min, max });
const pixels = fc.record({ x: whole(0, 800), y: whole(0, 500) });
const moves = fc.record({ x: whole(-300, 300), y: whole(-300, 300) });
const views = fc.constantFrom('perspective', 'top', 'front', 'side');
const check = (property) => fc.assert(property, { seed: 1 });
const nearPixel = ({ x, y }) => ({ x: expect.closeTo(x, 4), y: expect.closeTo(y, 4) });

function rigIn(view) {
  const rig = new CameraRig();
  rig.size.value = { width: 800, height: 500 };
  rig.setView(view);
  return rig;
}

test('the point under the cursor stays there through an orbit and a zoom, and follows a pan', () => {
  check(
    fc.property(views, pixels, moves, whole(3, 40), (view, pixel, by, depth) => {
      const rig = rigIn(view);
      const point = rig.lens.value.pointAt(pixel, depth);
      if (view === 'perspective') rig.orbit(point, by);
      rig.zoom(point, 0.7);
      expect(rig.lens.value.pixelOf(point)).toEqual(nearPixel(pixel));
      rig.pan(point, by);
      expect(rig.lens.value.pixelOf(point)).toEqual(nearPixel({ x: pixel.x + by.x, y: pixel.y + by.y }));
    }),
  );
});

test('framing shows every corner of a box', () => {
  const sizes = fc.tuple(whole(0, 500), whole(0, 500), whole(0, 500));
  check(
    fc.property(views, sizes, (view, max) => {
      const [rig, bounds] = [rigIn(view), { min: [0, 0, 0], max }];
      rig.frame(bounds);
      for (const { x, y } of cornersOf(bounds).map((corner) => rig.lens.value.pixelOf(corner)))
        expect(x > 0 && x < 800 && y > 0 && y < 500).toBe(true);
    }),
  );
});

test('a place in a small room is framed from inside the room', () => {
  const room = { min: [-2, 0, -2], max: [2, 2.5, 2] };
  const { eye } = clearViewOf(
    lookingFrom([0, 6, 6], [0, 2.2, 1.8]),
    (ray) => clipToBounds(ray, room, [0, Infinity])[1],
  );
  expect(eye.every((value, axis) => value > room.min[axis] && value < room.max[axis])).toBe(true);
});

test('flight covers the same way however the frames fall, and counts a tap between two frames', () => {
  const eyeAfter = (frames) => {
    const rig = rigIn('perspective');
    rig.lookFrom([0, 0, 0], [0, 0, -1]);
    const flight = new Flight(rig);
    flight.setKey('KeyW', true, 1000);
    for (const time of frames) flight.advance(time);
    flight.setKey('KeyW', false, 1200);
    flight.advance(1400);
    return rig.pose.value.eye[2];
  };
  expect([eyeAfter([]), eyeAfter([1016, 1100, 1190])]).toEqual([expect.closeTo(-1), expect.closeTo(-1)]);
});

test('flight is faster far from the scene, and only there', () => {
  const metresFrom = (height) => {
    const rig = rigIn('perspective');
    rig.lookFrom([0, height, 0], [0, height, -1]);
    const flight = new Flight(rig, () => ({ min: [-8000, 0, -8000], max: [8000, 0, 8000] }));
    flight.setKey('KeyW', true, 1000);
    flight.advance(1200);
    return -rig.pose.value.eye[2];
  };
  expect([2, 5000].map(metresFrom)).toEqual([expect.closeTo(1), expect.closeTo(500)]);
});

test.each([
  ['unreal', { button: 1 }, false],
  ['unreal', { button: 0, altKey: true }, true],
  ['blender', { button: 1 }, true],
  ['blender', { button: 1, shiftKey: true }, false],
])('with the %s habits, a drag with %j turns the camera: %s', (habits, buttons, turns) => {
  const rig = rigIn('perspective');
  const [navigator, before] = [new Navigator(rig, signal(habits), () => [0, 0, 0]), rig.pose.value];
  navigator.down(buttons, { x: 0, y: 0 });
  navigator.move({ x: 50, y: 0 });
  expect(rig.pose.value.eye).not.toEqual(before.eye);
  expect(rig.pose.value.yaw !== before.yaw).toBe(turns);
});
