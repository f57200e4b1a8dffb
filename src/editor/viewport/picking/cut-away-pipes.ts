import { computed, type ReadonlySignal } from '@preact/signals';
import { boundsOfPoints, intersects, type Bounds } from '../../../math/bounds.js';
import { negate, UP } from '../../../math/vec3.js';
import type { Centreline } from '../../../route/centreline.js';
import { selectedPipes } from '../../actions/selection.js';
import type { EditorState } from '../../state.js';
import { memoize } from '../../../math/memoize.js';
import type { LevelPicker } from '../../../level/level-picker.js';
import { pointsOver } from './centreline-queries.js';

const FLOOR_RAYS = 7;

/**
 * Tells which pipes a section hides: those beside it, below it, or on a storey above it. Selected pipes stay visible,
 * and so do pipes that hang above the cut in a room whose floor is still shown.
 */
export function cutAwayPipes(
  { section, selection, previewPipes }: EditorState,
  level: ReadonlySignal<LevelPicker>,
): ReadonlySignal<(name: string, line: Centreline) => boolean> {
  const lowestFloorUnder = computed(() => {
    const picker = level.value;
    return memoize((line: Centreline) => {
      const hits = pointsOver([line], FLOOR_RAYS).map((origin) => picker.pick({ origin, direction: negate(UP) }));
      return Math.min(...hits.map((hit) => hit?.point[1] ?? -Infinity));
    });
  });
  const isOutside = computed(() => {
    if (!section.value) return () => false;
    const [{ min, max }, floorUnder] = [section.value, lowestFloorUnder.value];
    const column: Bounds = { min, max: [max[0], Infinity, max[2]] };
    return memoize((line: Centreline) => {
      if (line.points.length === 0) return false;
      const bounds = boundsOfPoints(line.points);
      return !intersects(bounds, column) || (bounds.min[1] > max[1] && floorUnder(line) > max[1]);
    });
  });
  return computed(() => {
    const kept = new Set([...selectedPipes(selection.value), ...previewPipes.value.map(({ name }) => name)]);
    const isLineOutside = isOutside.value;
    return (name: string, line: Centreline) => !kept.has(name) && isLineOutside(line);
  });
}
