import type { LevelMesh } from '../../level/level.js';
import { geometryBounds } from '../../level/mesh-bounds.js';
import { meshCentre } from '../../level/place-levels.js';
import { multiply, transformDirection, translationOf, type Matrix } from '../../math/matrix.js';
import { memoize } from '../../math/memoize.js';
import { unitAxis } from '../../math/ray.js';
import { rotationTo } from '../../math/rotation.js';
import { cross, length, normalize, reject, subtract, tidy, type Vec3 } from '../../math/vec3.js';
import type { Anchor, Pose } from '../../project/end-anchor.js';
import { isBarrier } from '../../project/level-entry.js';

export type Meshes = readonly LevelMesh[];

export interface MeshHolder extends Required<Anchor> {
  mesh: LevelMesh;
}

export interface SocketHolder extends Required<Anchor> {
  /** Its own X, Y and Z, in the world. */
  axes: Vec3[];
  /** The mesh that it is a child of. */
  owner?: LevelMesh;
}

/** Something that an end can be fixed to. */
export type Holder = MeshHolder | SocketHolder;

export const canHold = ({ type }: LevelMesh): boolean => !isBarrier(type) && type !== 'pawn';

const nameOfMesh = ({ title, name }: LevelMesh): string => title ?? name;

export const axesOf = (matrix: Matrix): Vec3[] => [0, 1, 2].map((axis) => transformDirection(matrix, unitAxis(axis)));

/** The square axes of a matrix that may scale, shear and mirror. One that is scaled flat has none. */
function squareAxesOf(matrix: Matrix): Vec3[] | undefined {
  const [, up, front] = axesOf(matrix);
  const z = normalize(front);
  const y = normalize(reject(up, z));
  return length(cross(y, z)) > 0.5 ? [cross(y, z), y, z] : undefined;
}

function poseAt(centre: Vec3, axes: Vec3[] | undefined, level: number): Pose {
  const rotation = axes && rotationTo(axes);
  return { centre: tidy(centre), ...(rotation && length(rotation) > 0 && { rotation }), ...(level > 0 && { level }) };
}

export const holderOfMesh = memoize((mesh: LevelMesh): MeshHolder => {
  const { min, max } = geometryBounds(mesh.geometry);
  const size = tidy(axesOf(mesh.matrix).map((axis, i) => length(axis) * subtract(max, min)[i]) as Vec3);
  const pose = { size, ...poseAt(meshCentre(mesh), squareAxesOf(mesh.matrix), mesh.level) };
  return { mesh, name: nameOfMesh(mesh), pose };
});

const socketsOfMesh = memoize((mesh: LevelMesh): SocketHolder[] =>
  mesh.sockets!.flatMap(({ name, matrix: own, isLoose }) => {
    const matrix = isLoose ? own : multiply(mesh.matrix, own);
    const [axes, owner] = [squareAxesOf(matrix), isLoose ? undefined : mesh];
    return axes ? { name, axes, owner, pose: poseAt(translationOf(matrix), axes, mesh.level) } : [];
  }),
);

/** The empty nodes and ports of a level, in the world. */
export const socketsOf = memoize((meshes: Meshes) =>
  meshes.flatMap((mesh) => (mesh.sockets ? socketsOfMesh(mesh) : [])),
);

/** A name without the number that tells it from others of the same name. An export may number them afresh. */
export const stemOf = (name: string): string => (name.includes(' #') ? name.replace(/ #\d+$/, '') : name);

const byStem = memoize((meshes: Meshes) => {
  const groups = new Map<string, (LevelMesh | Holder)[]>();
  const file = (stem: string, item: LevelMesh | Holder): unknown =>
    groups.get(stem)?.push(item) ?? groups.set(stem, [item]);
  for (const mesh of meshes) if (canHold(mesh)) file(stemOf(nameOfMesh(mesh)), mesh);
  for (const socket of socketsOf(meshes)) file(stemOf(socket.name), socket);
  return groups;
});

/** The meshes and sockets that have a name, whatever number follows it. */
export const namesakesOf = (meshes: Meshes, name: string): Holder[] =>
  (byStem(meshes).get(stemOf(name)) ?? []).map((item) => ('pose' in item ? item : holderOfMesh(item)));

/** The meshes below a node that only groups them. */
export const membersOf = (meshes: Meshes, name: string): Holder[] =>
  meshes.filter((mesh) => mesh.groups?.includes(name) && canHold(mesh)).map(holderOfMesh);
