import { withPortAt, withPorts, withRole } from '../../src/kit/correct-part.js';
import { faceNormal } from '../../src/kit/kit-mesh.js';
import { partShapes } from '../../src/kit/part-shapes.js';
import { dot, normalize } from '../../src/math/vec3.js';
import { brushesObj } from '../level/fixtures.js';
import { recognise, sourceOf } from './fixtures.js';
import { FLANGED, kitObj, modelKit } from './generated-kit.js';

async function partOf(obj) {
  const file = await recognise({ 'a.obj': obj });
  return [file.parts[0], (await partShapes(file, sourceOf({ 'a.obj': obj })))[0]];
}

/** The outermost triangle that faces one way. */
function triangleFacing(shape, way) {
  const reach = (first) => dot(way, shape.positions.subarray(shape.indices[first] * 3));
  return Array.from({ length: shape.indices.length / 3 }, (_, i) => 3 * i)
    .filter((first) => dot(normalize(faceNormal(shape, first)), way) > 0.99)
    .reduce((a, b) => (reach(b) > reach(a) ? b : a));
}

test('two clicks on the ends of a closed box make it a straight duct', async () => {
  const [box, shape] = await partOf(brushesObj({ name: 'a', min: [0, 0, 0], max: [0.6, 0.4, 3] }));
  const clicked = [-1, 1].reduce((part, z) => withPortAt(part, shape, triangleFacing(shape, [0, 0, z])), box);
  expect([box.role, clicked.role]).toEqual(['unused', 'straight']);
  expect(clicked.ports).toMatchObject([0, 3].map((z) => ({ at: [0.3, 0.2, z], diameter: 0.6, height: 0.4 })));
});

test('a tee that loses a port changes its role, and a click on the flange brings the port back', async () => {
  const [tee, shape] = await partOf(kitObj(modelKit(FLANGED).filter(({ role }) => role === 'tee')));
  const elbow = withPorts(
    tee,
    tee.ports.filter(({ facing }) => facing[2] < 0.5),
    shape,
  );
  const again = withPortAt(elbow, shape, triangleFacing(shape, [0, 0, 1]));
  expect([elbow.role, again.role]).toEqual(['elbow', 'tee']);
  expect(again.ports[2].at).toEqual([0, 0, 2.8]);
  expect(withRole(tee, 'straight', shape)).toBeUndefined();
});

test.each(['handwheel', 'grille', 'support', 'label', 'end-piece'])('any mesh can be a %s', async (role) => {
  const [box, shape] = await partOf(brushesObj({ name: 'a', min: [0, 0, 0], max: [1, 0.8, 0.5] }));
  const { ports, note } = withRole(box, role, shape);
  expect([ports.length, Math.abs(ports[0].facing[2]), ports[0].diameter, note]).toEqual([1, 1, 1, undefined]);
});
