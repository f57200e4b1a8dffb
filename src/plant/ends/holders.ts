import type { LevelMesh } from '../../level/level.js';
import { geometryBounds } from '../../level/mesh-bounds.js';
import { meshCentre } from '../../level/place-levels.js';
import { multiply, transformDirection, translationOf, type Matrix } from '../../math/matrix.js';
import { memoize } from '../../math/memoize.js';
import { unitAxis } from '../../math/ray.js';
import { rotationTo } from '../../math/rotation.js';
import { cross, length, normalize, reject, subtract, tidy, type Vec3 } from '../../math/vec3.js';
import type { PosedAnchor } from '../../project/end-anchor.js';
import { isBarrier } from '../../project/level-entry.js';

export type Meshes = readonly LevelMesh[];

/** Something that an end can be fixed to: a mesh, or a socket, which faces one way. */
export type Holder = { pose: PosedAnchor } & ({ mesh: LevelMesh } | { mesh?: undefined; facing: Vec3 });

export const canHold = ({ type }: LevelMesh): boolean => !isBarrier(type) && type !== 'pawn';

/** What the user calls a mesh. */
export const nameOfMesh = ({ title, name }: LevelMesh): string => title ?? name;

const axesOf = (matrix: Matrix): Vec3[] => [0, 1, 2].map((axis) => transformDirection(matrix, unitAxis(axis)));

/** The turn of a matrix that may scale, shear and mirror. One that is scaled flat has none. */
function turnOf(matrix: Matrix): { rotation?: Vec3 } {
  const [, up, front] = axesOf(matrix);
  const z = normalize(front);
  const y = normalize(reject(up, z));
  const rotation = rotationTo([cross(y, z), y, z]);
  return rotation.some(Number.isNaN) || length(rotation) === 0 ? {} : { rotation };
}

export const holderOfMesh = memoize((mesh: LevelMesh): Holder => {
  const { min, max } = geometryBounds(mesh.geometry);
  const size = axesOf(mesh.matrix).map((axis, i) => length(axis) * subtract(max, min)[i]) as Vec3;
  return {
    mesh,
    pose: { name: nameOfMesh(mesh), centre: tidy(meshCentre(mesh)), ...turnOf(mesh.matrix), size: tidy(size) },
  };
});

const socketsOfMesh = memoize(({ sockets = [], matrix: toWorld }: LevelMesh): Holder[] =>
  sockets.flatMap(({ name, matrix: own, isLoose }) => {
    const matrix = isLoose ? own : multiply(toWorld, own);
    const facing = normalize(axesOf(matrix)[2]);
    const pose = { name, centre: tidy(translationOf(matrix)), ...turnOf(matrix) };
    return facing.some(Number.isNaN) ? [] : { facing, pose };
  }),
);

/** The empty nodes and ports of a level, in the world. */
export const socketsOf = memoize((meshes: Meshes) =>
  meshes.flatMap((mesh) => (mesh.sockets ? socketsOfMesh(mesh) : [])).filter((holder) => !holder.mesh),
);

/** A name without the number that tells it from others of the same name. An export may number them afresh. */
const stemOf = (name: string): string => name.replace(/ #\d+$/, '');

const byStem = memoize((meshes: Meshes) => {
  const groups = new Map<string, (LevelMesh | Holder)[]>();
  const file = (name: string, item: LevelMesh | Holder): unknown =>
    groups.get(stemOf(name))?.push(item) ?? groups.set(stemOf(name), [item]);
  for (const mesh of meshes) if (canHold(mesh)) file(nameOfMesh(mesh), mesh);
  for (const socket of socketsOf(meshes)) file(socket.pose.name, socket);
  return groups;
});

/** The meshes and sockets that have a name, whatever number follows it. */
export const namesakesOf = (meshes: Meshes, name: string): Holder[] =>
  (byStem(meshes).get(stemOf(name)) ?? []).map((item) => ('pose' in item ? item : holderOfMesh(item)));
