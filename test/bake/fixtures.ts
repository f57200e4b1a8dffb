import { WebIO } from '@gltf-transform/core';
import validator from 'gltf-validator';
import { bake } from '../../src/bake/bake.js';
import { dressPipe } from '../../src/dress/dress-pipe.js';
import { runOf } from '../../src/dress/run.js';
import { finish } from '../../src/math/steps.js';
import { transformPoint } from '../../src/math/matrix.js';
import { add, cross, distance, dot, length, lerp, subtract } from '../../src/math/vec3.js';
import { NODE_PAINTER } from '../../src/node/band-painter.js';
import { pipeToWorld, resolvePipe } from '../../src/project/pipe.js';
import { sectionOf } from '../../src/project/section.js';
import { centrelineThrough } from '../../src/route/centreline-through.js';

/** Open air over a floor at y = 0. */
const OVER_A_FLOOR = {
  isClearOfLevel: () => true,
  isClearOfPipes: () => true,
  findSurface(from, to) {
    if (from[1] <= 0 || to[1] > 0) return undefined;
    const point = lerp(from, to, from[1] / (from[1] - to[1]));
    return { point, normal: [0, 1, 0], distance: distance(from, point) };
  },
};

/** A riser and two level runs. */
export const runAt = (z = 0) => [[0, 0.6, z], [5, 0.6, z], [5, 2.5, z], [11, 2.5, z], [11, 2.5, z + 0.9]]; // prettier-ignore

/** Settings that leave nothing but the swept run. */
export const BARE = { supports: 'none', flangeEvery: 0, labelEvery: 0, startFitting: 'none', endFitting: 'none' };

export function dressed(spec = {}) {
  const pipe = resolvePipe({ name: 'pipe', path: runAt(), ...spec });
  const points = pipe.path.map((point) => transformPoint(pipeToWorld(pipe), point));
  const centreline = centrelineThrough(points, { bendRadius: sectionOf(pipe).bendRadius, closed: pipe.closed });
  return {
    pipe,
    route: { centreline, message: '' },
    dressing: finish(dressPipe(runOf(pipe, centreline), OVER_A_FLOOR)),
  };
}

export const withPieces = (built, pieces) => ({ ...built, dressing: { ...built.dressing, pieces } });

export const sweepsOf = (built) => built.dressing.pieces.filter((piece) => 'profile' in piece);

export const unrouted = (built) => ({
  ...built,
  route: { ...built.route, failure: { cause: 'sealed-in', place: [0, 0, 0] }, message: 'The start is sealed in.' },
});

export const triples = (values) =>
  Array.from({ length: values.length / 3 }, (_, i) => [values[i * 3], values[i * 3 + 1], values[i * 3 + 2]]);

export const areaVector = ([a, b, c]) => cross(subtract(b, a), subtract(c, a));

export function trianglesOf({ positions, indices }) {
  const points = triples(positions);
  return triples(indices).map((corners) => corners.map((index) => points[index]));
}

/** What would show as a fault in any mesh. */
export function faultsOf(mesh) {
  const normals = triples(mesh.normals);
  const corners = triples(mesh.indices);
  const facesAway = (triangle, i) => {
    const shading = corners[i].map((index) => normals[index]).reduce(add);
    return length(areaVector(triangle)) > 2e-8 && dot(areaVector(triangle), shading) < 0;
  };
  return [
    mesh.indices.length === 0 && 'empty',
    ![mesh.positions, mesh.uvs ?? []].every((values) => values.every(Number.isFinite)) && 'not finite',
    normals.some((normal) => !(Math.abs(length(normal) - 1) < 1e-4)) && 'normals are not unit',
    corners.some(([a, b, c]) => a === b || b === c || a === c) && 'a triangle repeats a vertex',
    trianglesOf(mesh).some(facesAway) && 'inside out',
  ].filter(Boolean);
}

/** Bakes a GLB, has the Khronos validator pass it, and reads it back with positions in world space. */
export async function bakeAndRead(pipes, options = {}, rest = {}) {
  const result = await bake({ name: 'plant', pipes, options, ...rest }, { painter: NODE_PAINTER });
  const { bytes } = result.files[0];
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
  expect(issues.messages.filter(({ severity }) => severity <= 1)).toEqual([]);
  const root = (await new WebIO().readBinary(bytes)).getRoot();
  const nodes = root.listNodes().map((node) => {
    const [origin, matrix] = [node.getTranslation(), node.getWorldMatrix()];
    const read = (primitive) => ({
      positions: Float64Array.from(
        triples(primitive.getAttribute('POSITION').getArray()).flatMap((point) => transformPoint(matrix, point)),
      ),
      normals: primitive.getAttribute('NORMAL')?.getArray(),
      uvs: primitive.getAttribute('TEXCOORD_0')?.getArray(),
      lightmapUvs: primitive.getAttribute('TEXCOORD_1')?.getArray(),
      indices: primitive.getIndices().getArray(),
      material: primitive.getMaterial(),
    });
    const primitives = node.getMesh()?.listPrimitives().map(read) ?? [];
    return {
      name: node.getName(),
      origin,
      primitives,
      points: primitives.flatMap(({ positions }) => triples(positions)),
    };
  });
  return { ...result, bytes, root, nodes };
}

export const expectNear = (actual, expected, within = 1e-5) => expect(distance(actual, expected)).toBeLessThan(within);
