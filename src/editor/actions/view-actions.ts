import type { LevelMesh } from '../../level/level.js';
import { meshBounds } from '../../level/mesh-bounds.js';
import { boundsOfPoints, emptyBounds, expand, include, type Bounds } from '../../math/bounds.js';
import { COORDINATE_LIMIT } from '../../project/setting.js';
import type { EditorState } from '../state.js';
import { ceilingOver, indoorHeight } from '../viewport/picking/indoor-height.js';
import { LevelPicker } from '../../level/level-picker.js';
import { selectedPipes } from './selection.js';

export const boundsOfMeshes = (meshes: readonly LevelMesh[]): Bounds =>
  meshes.reduce((bounds, mesh) => include(bounds, meshBounds(mesh)), emptyBounds());

const isEmpty = ({ min, max }: Bounds): boolean => min[0] > max[0];

const EMPTY_SCENE: Bounds = { min: [-10, 0, -10], max: [10, 5, 10] };
/** Keeps a section's faces off the level's own, where they would flicker. */
const SECTION_MARGIN = 0.1;
const ROOM_ROUND_PIPES = 1.5;

/** The range over which a section can cut the level. */
export function sectionLimits({ levelMeshes }: EditorState): Bounds {
  const bounds = boundsOfMeshes(levelMeshes.value);
  return isEmpty(bounds) ? EMPTY_SCENE : expand(bounds, SECTION_MARGIN);
}

export const SECTION_HINT = 'To see indoors, press C.';

export type SectionKind = 'height' | 'box';

export function sectionKind({ section }: EditorState): SectionKind | undefined {
  if (!section.value) return undefined;
  return section.value.min[0] <= -COORDINATE_LIMIT ? 'height' : 'box';
}

const sectionAtHeight = (height: number): Bounds => ({
  min: [-COORDINATE_LIMIT, -COORDINATE_LIMIT, -COORDINATE_LIMIT],
  max: [COORDINATE_LIMIT, height, COORDINATE_LIMIT],
});

/** A height starts under most of the level's roofs; a box starts round the selected pipes. */
export function toggleSection(state: EditorState, kind: SectionKind): void {
  if (sectionKind(state) === kind) return void (state.section.value = undefined);
  state.notices.value = state.notices.value.filter(({ text }) => text !== SECTION_HINT);
  const { min, max } = sectionLimits(state);
  const height = Number(indoorHeight(new LevelPicker(state.levelMeshes.value), { min, max }).toFixed(1));
  if (kind === 'height') return void (state.section.value = sectionAtHeight(height));
  const pipes = [...selectedPipes(state.selection.value)].map((name) => state.built.value.get(name));
  const around = boundsOfPoints(pipes.flatMap((built) => built?.route.centreline.points ?? []));
  state.section.value = isEmpty(around) ? { min, max: [max[0], height, max[2]] } : expand(around, ROOM_ROUND_PIPES);
}

/** The section box, raised to the ceilings that it cuts away, because that is where a fill hangs its pipes. */
export function boxToFill(state: EditorState): Bounds | undefined {
  const box = state.section.value;
  if (!box || sectionKind(state) !== 'box') return undefined;
  const ceiling = ceilingOver(new LevelPicker(state.levelMeshes.value), box, sectionLimits(state).max[1]);
  return ceiling > box.max[1] ? { min: box.min, max: [box.max[0], ceiling + SECTION_MARGIN, box.max[2]] } : box;
}
