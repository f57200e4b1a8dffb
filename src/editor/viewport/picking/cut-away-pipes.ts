import { computed, type ReadonlySignal } from '@preact/signals';
import { boundsOfPoints, intersects, type Bounds } from '../../../math/bounds.js';
import { negate, UP } from '../../../math/vec3.js';
import type { Centreline } from '../../../route/centreline.js';
import { selectedPipes } from '../../actions/selection.js';
import type { EditorState } from '../../state.js';
import type { LevelPicker } from './level-picker.js';
import { pointsOver } from './run.js';

const PLUMB_LINES = 7;

/** A drag asks about every pipe in every frame. */
function remembered<Answer>(ask: (line: Centreline) => Answer): (line: Centreline) => Answer {
  const answers = new WeakMap<Centreline, Answer>();
  return (line) => {
    if (!answers.has(line)) answers.set(line, ask(line));
    return answers.get(line)!;
  };
}

/**
 * Tells which pipes go with the part of the level that a section cuts away: those beside or below it, and those on a
 * storey above it. One that hangs over the section, in a room that the section opens, stays; so does what is selected.
 */
export function cutAwayPipes(
  { section, selection, previewPipes }: EditorState,
  level: ReadonlySignal<LevelPicker>,
): ReadonlySignal<(name: string, line: Centreline) => boolean> {
  const lowestFloorUnder = computed(() => {
    const picker = level.value;
    return remembered((line) => {
      const hits = pointsOver([line], PLUMB_LINES).map((origin) => picker.pick({ origin, direction: negate(UP) }));
      return Math.min(...hits.map((hit) => hit?.point[1] ?? -Infinity));
    });
  });
  const isOutside = computed(() => {
    if (!section.value) return () => false;
    const [{ min, max }, floorUnder] = [section.value, lowestFloorUnder.value];
    const column: Bounds = { min, max: [max[0], Infinity, max[2]] };
    return remembered((line) => {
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
