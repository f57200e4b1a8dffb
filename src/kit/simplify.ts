import { placement } from '../math/matrix.js';
import { dot, normalize } from '../math/vec3.js';
import { faceNormal, hasTextures, pointAt, transformMesh, type KitMesh } from './kit-mesh.js';
import type { KitPart } from './kit.js';
import { sliceMesh } from './reshape.js';
import { shadeMesh } from './shade-mesh.js';

/** For each version after the first: its greatest error in diameters, and whether it may smear UV seams and hard edges. */
const STEPS = [
  { error: 0.015, crossesSeams: false },
  { error: 0.07, crossesSeams: true },
  { error: 0.15, crossesSeams: true },
];
export const VERSION_COUNT = STEPS.length + 1;
const WEIGHTS = { normal: 0.02, uv: 0.2 };

/** The cosine below which a normal does not belong to its triangle. */
const STRAY_NORMAL = 0.3;

/** A collapse may leave a corner with the normal of another face. It gets that of its own. */
function withFittingNormals(mesh: KitMesh): KitMesh {
  const { positions, normals, uvs } = mesh;
  const { length } = mesh.indices;
  const unjoined = {
    positions: new Float32Array(3 * length),
    normals: new Float32Array(3 * length),
    uvs: new Float32Array(2 * length),
    indices: mesh.indices.map((_, corner) => corner),
  };
  for (let first = 0; first < length; first += 3) {
    const face = normalize(faceNormal(mesh, first));
    for (let corner = first; corner < first + 3; corner++) {
      const vertex = mesh.indices[corner];
      const own = pointAt(normals, vertex);
      unjoined.positions.set(pointAt(positions, vertex), 3 * corner);
      unjoined.normals.set(dot(own, face) < STRAY_NORMAL ? face : own, 3 * corner);
      unjoined.uvs.set([uvs[2 * vertex], uvs[2 * vertex + 1]], 2 * corner);
    }
  }
  return shadeMesh(unjoined, { start: 0, count: length }, true);
}

async function simplify(
  mesh: KitMesh,
  isTextured: boolean,
  { error, crossesSeams }: (typeof STEPS)[0],
): Promise<KitMesh> {
  if (mesh.indices.length === 0) return mesh;
  const { MeshoptSimplifier } = await import('meshoptimizer');
  await MeshoptSimplifier.ready;
  const { positions, normals, uvs, indices } = mesh;
  const attributes = new Float32Array((positions.length / 3) * 5).map((_, at) => {
    const [vertex, slot] = [Math.floor(at / 5), at % 5];
    return slot < 3 ? normals[vertex * 3 + slot] : uvs[vertex * 2 + slot - 3];
  });
  const uv = isTextured ? WEIGHTS.uv : 0;
  const weights = [WEIGHTS.normal, WEIGHTS.normal, WEIGHTS.normal, uv, uv];
  const [kept] = MeshoptSimplifier.simplifyWithAttributes(
    indices,
    positions,
    3,
    attributes,
    5,
    weights,
    null,
    0,
    error,
    ['ErrorAbsolute', 'Prune', ...(crossesSeams ? ['Permissive' as const] : [])],
  );
  return withFittingNormals({ ...mesh, indices: kept });
}

/** The outside of a straight's plain middle, drawn out from port to port. It has no flanges, and leaves no gap. */
function bareTube(mesh: KitMesh, [from, to]: [number, number], length: number): KitMesh {
  const facesOut = (first: number): boolean => {
    const [normal, point] = [faceNormal(mesh, first), pointAt(mesh.positions, mesh.indices[first])];
    return normal[0] * point[0] + normal[1] * point[1] > 0;
  };
  const outside = { ...mesh, indices: mesh.indices.filter((_, corner) => facesOut(corner - (corner % 3))) };
  const stretch = length / (to - from);
  return transformMesh(sliceMesh(outside, from, to), placement([0, 0, -from * stretch], [0, 0, 0], [1, 1, stretch]));
}

/** The versions that a part came with, followed by as many simpler ones as it lacks. */
export async function withSimplerVersions({ tiers, materials, plain, length }: KitPart): Promise<KitMesh[][]> {
  const versions = [...tiers];
  for (const step of STEPS.slice(tiers.length - 1)) {
    const isBare = plain && step === STEPS.at(-1);
    const sources = isBare ? versions[1].map((mesh) => bareTube(mesh, plain, length)) : versions.at(-1)!;
    const limits = isBare ? { ...step, error: STEPS[0].error } : step;
    const simpler = await Promise.all(sources.map((mesh, i) => simplify(mesh, hasTextures(materials[i]), limits)));
    // Bolts may vanish, but not a whole part.
    versions.push(simpler.some(({ indices }) => indices.length > 0) ? simpler : versions.at(-1)!);
  }
  return versions;
}
