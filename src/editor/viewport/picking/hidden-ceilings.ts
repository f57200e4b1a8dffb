import { computed, type ReadonlySignal } from '@preact/signals';
import type { LevelMesh } from '../../../level/level.js';
import { levelToWorld } from '../../../level/place-levels.js';
import { transformPoint } from '../../../math/matrix.js';
import type { LevelEntry } from '../../../project/level-entry.js';
import type { Lens } from '../camera/lens.js';

/**
 * Hides a generated level's ceilings, and what hangs from them, while the camera is above them. They still block
 * pipes. The signal changes only when the camera passes a ceiling's height.
 */
export function hiddenCeilings(
  entries: ReadonlySignal<readonly LevelEntry[]>,
  meshes: () => readonly LevelMesh[],
  lens: () => Lens,
): ReadonlySignal<(mesh: LevelMesh) => boolean> {
  const heightsByMesh = computed(() => {
    const toWorld = entries.value.map((entry) => entry.generate && levelToWorld(entry));
    const heights = new Map<LevelMesh, number>();
    for (const mesh of toWorld.some(Boolean) ? meshes() : []) {
      const [matrix, ceiling] = [toWorld[mesh.level], mesh.generated?.ceiling];
      if (matrix && ceiling !== undefined) heights.set(mesh, transformPoint(matrix, [0, ceiling, 0])[1]);
    }
    return heights;
  });
  const heights = computed(() => [...new Set(heightsByMesh.value.values())].sort((a, b) => a - b));
  const highestHidden = computed(() => {
    const { view, eye } = lens().pose;
    const above = view === 'top' ? Infinity : view === 'perspective' ? eye[1] : -Infinity;
    return heights.value.findLast((height) => height < above) ?? -Infinity;
  });
  return computed(() => {
    const [byMesh, highest] = [heightsByMesh.value, highestHidden.value];
    return (mesh: LevelMesh) => (byMesh.get(mesh) ?? Infinity) <= highest;
  });
}
