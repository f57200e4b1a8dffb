import { geometryBounds, meshBounds } from '../../../level/mesh-bounds.js';
import type { LevelMesh } from '../../../level/level.js';
import type { Bounds } from '../../../math/bounds.js';
import { add, type Vec3 } from '../../../math/vec3.js';
import { isError } from '../../../problems/problem.js';
import { COORDINATE_LIMIT } from '../../../project/setting.js';
import type { Stroke } from '../../../view/strokes.js';

import { findPipe } from '../../actions/pipe-edits.js';
import { selectedPipes } from '../../actions/selection.js';
import type { EditorState } from '../../state.js';
import type { Lens } from '../camera/lens.js';
import { isSameItem, type Handle } from '../picking/handles.js';
import { solidsOfItem } from '../picking/item-bodies.js';
import type { Picker } from '../picking/picker.js';
import { socketsInView } from '../picking/sockets.js';
import { facingOf } from '../../../plant/ends/end-place.js';
import {
  boxMark,
  colorOfHandle,
  COLORS,
  directionMark,
  dotMark,
  litHandleMark,
  runMark,
  solidsMark,
} from '../tools/marks.js';
import { boundsOfAll, type SelectedObjects } from '../tools/selected-objects.js';

/** Past this many, meshes get one outline for all, and pipes keep only the tint that the pipe view gives them. */
const MAX_OUTLINES = 50;
/** Pixels. */
const [SMALL_DOT, FAILURE_DOT, CROSS_REACH] = [8, 20, 4];
const FAINT = 'c0';
const END_TOOLS = ['pipe', 'cable', 'outlets'];

function outlinesOf(meshes: readonly LevelMesh[], most: number): Stroke[] {
  if (meshes.length > most) return boxMark(boundsOfAll(meshes.map(meshBounds))!, COLORS.selected);
  return meshes.flatMap(({ geometry, matrix }) => boxMark(geometryBounds(geometry), COLORS.selected, matrix));
}

export const sectionMarks = (section: Bounds | undefined): Stroke[] =>
  section && section.min[0] > -COORDINATE_LIMIT ? boxMark(section, COLORS.section) : [];

export const shiftMarks = (strokes: Stroke[], by: Vec3 | undefined): Stroke[] =>
  by ? strokes.map((stroke) => ({ ...stroke, from: add(stroke.from, by), to: add(stroke.to, by) })) : strokes;

/** Where pipes were before the level changed, with a line from each old point to the new. A selection narrows it. */
export function changeMarks({ levelChanges: { value: changes }, selection }: EditorState): Stroke[] {
  const [all, selected] = [changes?.isShown ? changes.pipes : [], selectedPipes(selection.value)];
  const chosen = all.filter(({ name }) => selected.has(name));
  return (chosen.length > 0 ? chosen : all).flatMap(({ line, moves }) => [
    ...(line ? runMark(line, COLORS.former + FAINT, chosen.length > 0 ? 2 : 1) : []),
    ...moves.flatMap(({ from, to }) => [
      { from, to, color: COLORS.white + FAINT, width: 1 },
      { from, to: from, color: COLORS.former, width: SMALL_DOT / 2 },
    ]),
  ]);
}

/** The sockets that an end would snap to, while one is being placed. */
export function socketMarks(state: EditorState, picker: Picker): Stroke[] {
  const isPlacing = state.isDraggingEnd.value || END_TOOLS.includes(state.tool.value);
  return (isPlacing ? socketsInView(state, picker) : []).flatMap(({ point }) =>
    dotMark(point, COLORS.socket, SMALL_DOT),
  );
}

/** The outlines of what is selected. They do not change with the camera. */
export function outlineMarks(state: EditorState, { levels, meshes, items }: SelectedObjects): Stroke[] {
  const selected = [...selectedPipes(state.selection.value)].flatMap((name) => state.built.value.get(name) ?? []);
  const pipes = selected.filter(({ pipe }) => !pipe.hidden);
  return [
    ...levels.flatMap((level) => outlinesOf(level.meshes, 1)),
    ...outlinesOf(meshes, MAX_OUTLINES),
    ...items.flatMap(({ built, item }) => solidsMark(solidsOfItem(built, item), COLORS.selected)),
    // A thin line along each pipe shows where it runs behind walls.
    ...(pipes.length > MAX_OUTLINES ? [] : pipes).flatMap(({ route }) =>
      runMark(route.centreline, COLORS.selected + FAINT, 1),
    ),
  ];
}

function handleMark(state: EditorState, handle: Handle, lens: Lens): Stroke[] {
  const color = colorOfHandle(handle);
  if ('face' in handle) return dotMark(handle.place, color, SMALL_DOT);
  const { item, place } = handle;
  const end = item.kind === 'point' && typeof item.point === 'string' && item.point;
  const normal = end ? facingOf(findPipe(state.project.value, item.pipe)!, end) : undefined;
  const isSelected = state.selection.value.some((other) => isSameItem(item, other));
  const dot = isSelected
    ? litHandleMark(handle)
    : dotMark(place, color, item.kind === 'equipment' ? SMALL_DOT : undefined);
  return [...directionMark({ point: place, normal }, color, lens), ...dot];
}

/** Points are drawn last, so that equipment never covers an end. */
export const handleMarks = (state: EditorState, picker: Picker): Stroke[] =>
  picker.handles.value
    .toSorted((a, b) => Number(a.item.kind === 'point') - Number(b.item.kind === 'point'))
    .flatMap((handle) => handleMark(state, handle, picker.lens.value));

/** A red dot with a cross, at the place of each error. */
export function failureMarks({ built, pipeProblems }: EditorState, lens: Lens): Stroke[] {
  return pipeProblems.value.filter(isError).flatMap(({ pipe, place }) => {
    const pixel = place && !built.value.get(pipe!)?.pipe.hidden && lens.pixelOf(place);
    if (!pixel) return [];
    const corner = (x: number, y: number): Stroke['from'] =>
      lens.pointAt({ x: pixel.x + x * CROSS_REACH, y: pixel.y + y * CROSS_REACH }, lens.depthOf(place));
    const bars = [1, -1].map((slope) => ({
      from: corner(-1, slope),
      to: corner(1, -slope),
      color: COLORS.white,
      width: 2,
    }));
    return [...dotMark(place, COLORS.failure, FAILURE_DOT), ...bars];
  });
}
