import { dequal } from 'dequal';
import type { Item } from '../../../dress/piece.js';
import { placement, transformDirection, transformPoint } from '../../../math/matrix.js';
import { advance, type Vec3 } from '../../../math/vec3.js';
import type { BuiltPipe } from '../../../plant/built-pipe.js';
import { EQUIPMENT } from '../../../project/equipment.js';
import type { LevelEntry } from '../../../project/level-entry.js';
import { pipeToWorld, type PipeSpec } from '../../../project/pipe.js';
import { ENDS, routedEndOf, type End } from '../../actions/joints.js';
import { pointListOf, pointOf, type PointKey } from '../../actions/pipe-edits.js';
import { abilitiesOf, hasEnds, isFixed } from '../../run-kinds.js';
import type { Selected } from '../../state.js';
import { unitAxis } from '../../../math/ray.js';

/** A dot that can be dragged: a pipe's point, a piece of its equipment, or a face of a blockout box. */
export type Handle = PartHandle | FaceHandle;

export interface PartHandle {
  place: Vec3;
  item: Extract<Selected, { kind: 'point' | 'equipment' }>;
  isTee?: boolean;
}

export interface FaceHandle {
  place: Vec3;
  item: Extract<Selected, { kind: 'level' }>;
  /** The axis of the box that the face is square to, and the face's normal in the world. */
  face: { axis: number; normal: Vec3 };
}

export const isSameItem = (a: Selected, b: Selected): boolean => dequal(a, b);

const isTee = (pipe: PipeSpec, key: PointKey): key is End => typeof key === 'string' && pipe[`${key}On`] !== undefined;

/** The position of a tee, or of a cable's end on a pipe, comes from its route. A tee that is neither routed nor pinned has no position. */
export function worldPointOf(pipe: PipeSpec, key: PointKey, built?: BuiltPipe): Vec3 | undefined {
  const point = pointOf(pipe, key);
  const isOnPipe =
    typeof key === 'string' && (pipe[`${key}On`] !== undefined || (pipe[`${key}At`] && !pipe[`${key}AtPose`]));
  return (isOnPipe && routedEndOf(built, key)) || (point && transformPoint(pipeToWorld(pipe), point));
}

function pointHandles(pipe: PipeSpec, built?: BuiltPipe): PartHandle[] {
  const numbered: PointKey[] = [...pointListOf(pipe).keys()];
  return (hasEnds(pipe) ? [...ENDS, ...numbered] : numbered).flatMap((point) => {
    const place = worldPointOf(pipe, point, built);
    return place ? { place, item: { kind: 'point', pipe: pipe.name, point }, isTee: isTee(pipe, point) } : [];
  });
}

export const handleOfItem = (pipe: string, { id, point }: Item): PartHandle => ({
  place: point,
  item: { kind: 'equipment', pipe, id: id! },
});

/** Automatic supports and flanges have no dot, as so many would cover the pipe. They are picked by their bodies. */
const hasDot = ({ editable }: Item): boolean =>
  editable !== undefined && (editable.added !== undefined || editable.kind in EQUIPMENT);

const equipmentHandles = ({ pipe, dressing }: BuiltPipe): PartHandle[] =>
  dressing.items.filter(hasDot).map((item) => handleOfItem(pipe.name, item));

export const worldPointsOfPipe = (pipe: PipeSpec): Vec3[] => pointHandles(pipe).map(({ place }) => place);

/** A locked pipe keeps its equipment's handles, and a baked one has none. */
export function handlesOfPipe(pipe: PipeSpec, built: BuiltPipe | undefined): PartHandle[] {
  if (pipe.hidden || pipe.frozen || abilitiesOf(pipe).refuses?.edits === 'all') return [];
  return [...(isFixed(pipe) ? [] : pointHandles(pipe, built)), ...(built ? equipmentHandles(built) : [])];
}

export function handlesOfBox(
  { box, position = [0, 0, 0], rotation, scale = 1, upAxis }: LevelEntry,
  level: number,
): FaceHandle[] {
  if (!box || upAxis === 'z') return [];
  return box.flatMap((size, axis) =>
    [-1, 1].map((sign) => {
      const normal = transformDirection(placement(position, rotation), unitAxis(axis, sign));
      return {
        place: advance(position, normal, (size * scale) / 2),
        item: { kind: 'level', level },
        face: { axis, normal },
      };
    }),
  );
}
