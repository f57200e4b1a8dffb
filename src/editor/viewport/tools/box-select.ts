import { meshCentre } from '../../../level/place-levels.js';
import type { Vec3 } from '../../../math/vec3.js';
import type { Selected } from '../../state.js';
import type { Lens, Pixel } from '../camera/lens.js';
import { pointAlong, clipToBounds } from '../../../math/ray.js';
import { chordsOf } from '../picking/centreline-queries.js';
import { COLORS, loopMark } from './marks.js';
import type { Drag, Pointer, ToolContext } from './tool.js';

/** Whether any of a line between two points is seen inside the rectangle between two pixels. */
function crosses(lens: Lens, [a, b]: [Pixel, Pixel], from: Vec3, to: Vec3): boolean {
  const [start, end] = [lens.pixelOf(from), lens.pixelOf(to)];
  if (!start || !end) return false;
  const [enter, leave] = clipToBounds(
    { origin: [start.x, start.y, 0], direction: [end.x - start.x, end.y - start.y, 0] },
    { min: [Math.min(a.x, b.x), Math.min(a.y, b.y), -1], max: [Math.max(a.x, b.x), Math.max(a.y, b.y), 1] },
    [0, 1],
  );
  return enter <= leave;
}

/** The pipes that a rectangle touches; if there are none, the unlocked meshes whose centres it holds. */
function itemsWithin({ picker }: ToolContext, corners: [Pixel, Pixel]): Selected[] {
  const lens = picker.lens.value;
  const pipes = picker
    .pickablePipes()
    .filter(({ built }) =>
      chordsOf(built.route.centreline).some((chord) =>
        crosses(lens, corners, chord.origin, pointAlong(chord, chord.length)),
      ),
    );
  if (pipes.length > 0) return pipes.map(({ pipe }) => ({ kind: 'pipe', pipe: pipe.name }));
  return picker.shownMeshes.value.flatMap((mesh) => {
    const item = picker.itemOfMesh(mesh);
    return item && crosses(lens, corners, meshCentre(mesh), meshCentre(mesh)) ? item : [];
  });
}

/** A rectangle dragged over empty space. With Shift or Ctrl it adds to the selection. */
export function boxSelect(context: ToolContext, from: Pointer): Drag {
  const { state, picker, marks } = context;
  return {
    move(to) {
      const corners = [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
      marks.value = loopMark(
        corners.map((pixel) => picker.lens.value.pointAt(pixel)),
        COLORS.white,
      );
    },
    end(to) {
      const items = [...(to.shift || to.ctrl ? state.selection.value : []), ...itemsWithin(context, [from, to])];
      state.selection.value = [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
    },
  };
}
