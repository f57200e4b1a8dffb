import { dequal } from 'dequal';
import { multiply, placement, transformPoint, type Matrix } from '../math/matrix.js';
import { add, lerp, negate, type Vec3 } from '../math/vec3.js';
import { quote } from '../project/describe-issue.js';
import { InputError } from '../project/input-error.js';
import type { LevelEntry } from '../project/level-entry.js';
import { COORDINATE_LIMIT } from '../project/setting.js';
import { boxModel } from './box-model.js';
import { generatedModel } from './generated-model.js';
import type { ContentMesh } from './level-content.js';
import type { Geometry, LevelMesh } from './level.js';
import { MAX_PLACED_MESHES } from './limits.js';
import { geometryBounds, meshBounds } from './mesh-bounds.js';
import { labelMeshes, lookUp, meshesInUse } from './mesh-labels.js';
import type { LevelModel } from './model.js';
import { groupFinder, socketsByMesh } from './sockets.js';

type Move = NonNullable<LevelEntry['moved']>[string];

const ORIGIN: Vec3 = [0, 0, 0];
const Z_UP_TO_Y_UP: Matrix = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];

/** From a level file's coordinates to the world. */
export function levelToWorld({ position = ORIGIN, rotation, scale = 1, upAxis }: LevelEntry): Matrix {
  const matrix = placement(position, rotation, [scale, scale, scale]);
  return upAxis === 'z' ? multiply(matrix, Z_UP_TO_Y_UP) : matrix;
}

/** The world point that `moved` turns a mesh about: the centre of its own bounds. */
export function meshCentre({ geometry, matrix }: Pick<LevelMesh, 'geometry' | 'matrix'>): Vec3 {
  const { min, max } = geometryBounds(geometry);
  return transformPoint(matrix, lerp(min, max, 0.5));
}

function moveMesh(geometry: Geometry, matrix: Matrix, move: Move): Matrix {
  const centre = meshCentre({ geometry, matrix });
  const aboutCentre = multiply(
    placement(add(centre, move.position ?? ORIGIN), move.rotation),
    placement(negate(centre)),
  );
  return multiply(aboutCentre, matrix);
}

function checkReach(mesh: LevelMesh, entry: LevelEntry): void {
  const { min, max } = meshBounds(mesh);
  const reach = Math.max(-min[0], -min[1], -min[2], max[0], max[1], max[2]);
  if (reach <= COORDINATE_LIMIT) return;
  throw new InputError(
    `${entry.file ?? `levels[${mesh.level}]`}: mesh ${quote(mesh.name)} lies ${reach.toPrecision(3)} m from the origin, ` +
      `and the limit is ${COORDINATE_LIMIT / 1000} km; if the file is not in metres, set the level's "scale"`,
  );
}

/** A part of a mesh moves with the whole, unless it has a move of its own. */
const moveOf = ({ moved }: LevelEntry, { name, whole }: ContentMesh): Move | undefined =>
  lookUp(moved, name) ?? lookUp(moved, whole?.name);

function meshToWorld(entry: LevelEntry, toWorld: Matrix, source: ContentMesh): Matrix {
  const move = moveOf(entry, source);
  const unmoved = multiply(toWorld, source.matrix);
  return move ? moveMesh((source.whole ?? source).geometry, unmoved, move) : unmoved;
}

/** The meshes of one entry of a project's `levels`, less those that are left out because nobody sees them. */
export function placeLevel(entry: LevelEntry, model: LevelModel, level = 0): LevelMesh[] {
  const toWorld = levelToWorld(entry);
  const title = entry.box && entry.name !== undefined && { title: entry.name };
  const inUse = labelMeshes(entry, model).filter(({ isLeftOut }) => !isLeftOut);
  const sockets = socketsByMesh(
    model,
    inUse.map(({ source }) => source),
    toWorld,
  );
  const groupsOf = groupFinder(model);
  return inUse.map(({ source, tag, type }, index) => {
    const { name, geometry, generated } = source;
    const matrix = meshToWorld(entry, toWorld, source);
    const mesh: LevelMesh = { level, name, geometry, matrix, tag, type, ...(generated && { generated }), ...title };
    if (groupsOf(source)) mesh.groups = groupsOf(source);
    if (sockets.has(index)) mesh.sockets = sockets.get(index);
    checkReach(mesh, entry);
    return mesh;
  });
}

const isSameMesh = (a: LevelMesh, b: LevelMesh): boolean =>
  a.geometry === b.geometry &&
  a.generated === b.generated &&
  dequal(a.sockets, b.sockets) &&
  dequal(a.groups, b.groups) &&
  a.tag === b.tag &&
  a.title === b.title &&
  a.type === b.type &&
  a.matrix.every((value, i) => value === b.matrix[i]);

interface PlacedLevel {
  entry: LevelEntry;
  model: LevelModel | undefined;
  meshes: LevelMesh[];
  /** What each mesh was placed from. It is looked up when the first one moves. */
  sources?: ContentMesh[];
}

/** Changing these keys moves single meshes at most, so the whole level need not be placed again. */
const PER_MESH_KEYS = ['moved', 'hidden', 'unlocked'];

const hasSamePlacement = (a: LevelEntry, b: LevelEntry): boolean =>
  (Object.keys({ ...a, ...b }) as (keyof LevelEntry)[]).every(
    (key) => PER_MESH_KEYS.includes(key) || a[key] === b[key],
  );

/** Places only the meshes whose `moved` has changed, so that dragging one of many thousands stays quick. */
function placeMoved(last: PlacedLevel, entry: LevelEntry, model: LevelModel): PlacedLevel {
  const toWorld = levelToWorld(entry);
  const sources = last.sources ?? meshesInUse(entry, model);
  const meshes = last.meshes.map((before, index) => {
    if (moveOf(entry, sources[index]) === moveOf(last.entry, sources[index])) return before;
    const mesh = { ...before, matrix: meshToWorld(entry, toWorld, sources[index]) };
    checkReach(mesh, entry);
    return isSameMesh(before, mesh) ? before : mesh;
  });
  return { entry, model, meshes, sources };
}

function checkMeshCount(models: (LevelModel | undefined)[]): void {
  const count = models.reduce((total, model) => total + (model?.meshes.length ?? 0), 0);
  if (count <= MAX_PLACED_MESHES) return;
  throw new InputError(`The levels have ${count} meshes in all; the limit is ${MAX_PLACED_MESHES}`);
}

/** Turns a project's `levels` into meshes, and reuses those that have not changed. Entries are treated as immutable. */
export class LevelPlacer {
  private placed: PlacedLevel[] = [];
  private meshes: LevelMesh[] = [];

  /**
   * `models` is keyed by each entry's `file`; an entry whose model is not there yet gives no meshes.
   * A mesh that did not change is the same object as last time, and so is the list if none did.
   */
  place(levels: readonly LevelEntry[], models: ReadonlyMap<string, LevelModel>): LevelMesh[] {
    const built = new Map(this.placed.map(({ entry, model }) => [entry.generate, model]));
    const modelOf = ({ generate, file = '' }: LevelEntry): LevelModel | undefined =>
      generate ? (built.get(generate) ?? generatedModel(generate)) : models.get(file);
    const sources = levels.map(modelOf);
    checkMeshCount(sources);
    this.placed = levels.map((entry, level) => this.placeEntry(entry, level, sources[level]));
    const meshes = ([] as LevelMesh[]).concat(...this.placed.map((placed) => placed.meshes));
    const isSame = meshes.length === this.meshes.length && meshes.every((mesh, index) => mesh === this.meshes[index]);
    if (!isSame) this.meshes = meshes;
    return this.meshes;
  }

  /** The content of each entry that was last placed, or nothing for one whose file is not loaded. */
  get models(): (LevelModel | undefined)[] {
    return this.placed.map(({ entry, model }) => (entry.box ? boxModel(entry.box) : model));
  }

  private placeEntry(entry: LevelEntry, level: number, model: LevelModel | undefined): PlacedLevel {
    const last = this.placed.at(level);
    if (last?.entry === entry && last.model === model) return last;
    if (model && last?.model === model && hasSamePlacement(last.entry, entry)) return placeMoved(last, entry, model);
    const content = entry.box ? boxModel(entry.box) : model;
    const lastByName = new Map(last?.meshes.map((mesh) => [mesh.name, mesh]));
    const meshes = (content ? placeLevel(entry, content, level) : []).map((mesh) => {
      const before = lastByName.get(mesh.name);
      return before && isSameMesh(before, mesh) ? before : mesh;
    });
    return { entry, model, meshes };
  }
}
