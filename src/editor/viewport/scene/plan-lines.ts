import { computed, type ReadonlySignal } from '@preact/signals';
import { srgbByte } from '../../../look/color.js';
import { SERVICE_COLORS } from '../../../parts/service-colors.js';
import { hasKitMaterial } from '../../../look/kit-materials.js';
import { lookColor } from '../../../look/look-name.js';
import { memoize } from '../../../math/memoize.js';
import { distance, UP, type Vec3 } from '../../../math/vec3.js';
import { AssetLibrary } from '../../../parts/asset-library.js';
import type { BuiltPipe } from '../../../plant/built-pipe.js';
import { sectionOf } from '../../../project/section.js';
import { isFlexible } from '../../../project/styles.js';
import { strokesThrough, type Stroke } from '../../../view/strokes.js';
import { selectedPipes } from '../../actions/selection.js';
import type { EditorState } from '../../state.js';
import { pointsOver } from '../picking/centreline-queries.js';
import type { Picker } from '../picking/picker.js';
import { COLORS } from '../tools/marks.js';

/** Pixels. A pipe that is drawn wider than the last is easy to see as it is. */
const [PIPE_LINE, CABLE_LINE, RIM, WIDEST_MARKED] = [2.5, 1.25, 2, 5];
/** The least saturation, and the brightest byte, of a colour that stands out from a grey level. */
const [VIVID, BRIGHTEST] = [0.35, 235];
const [PLAIN_PIPE, PLAIN_CABLE, FAINT] = ['#4aa8ff', '#f2dc5a', '70'];
/** Metres. Points nearer together than this, as on a cable, add nothing to a plan. */
const SHORTEST_STROKE = 0.3;
const COVER_RAYS = 3;

/** A colour at full brightness, or nothing if it is near grey. */
function vivid(bytes: number[]): string | undefined {
  const [least, most] = [Math.min(...bytes), Math.max(...bytes)];
  if (most < 40 || 1 - least / most < VIVID) return undefined;
  const hex = bytes.map((byte) => Math.round((byte * BRIGHTEST) / most).toString(16));
  return `#${hex.map((digits) => digits.padStart(2, '0')).join('')}`;
}

/** A pipe's own colour, or for bare metal that of its service's labels. */
function planColorOf({ pipe, dressing: { pieces } }: BuiltPipe, assets: AssetLibrary): string {
  const own = pieces.some(hasKitMaterial) ? undefined : vivid(lookColor(pieces, assets).map(srgbByte));
  if (isFlexible(pipe)) return own ?? PLAIN_CABLE;
  const { ground } = SERVICE_COLORS[pipe.service];
  return own ?? vivid([1, 3, 5].map((at) => parseInt(ground.slice(at, at + 2), 16))) ?? PLAIN_PIPE;
}

function sparsePointsOf({ route: { centreline }, pipe }: BuiltPipe): Vec3[] {
  const { points, closed } = centreline;
  const kept = [points[0]];
  for (const point of points.slice(1))
    if (!isFlexible(pipe) || point === points.at(-1) || distance(kept.at(-1)!, point) > SHORTEST_STROKE)
      kept.push(point);
  return closed ? [...kept, points[0]] : kept;
}

/**
 * In the top view, a bright line with a dark rim over each pipe that is too thin to find. One that is under a roof or
 * on a lower storey gets only a faint line.
 */
export function planLines(state: EditorState, picker: Picker): ReadonlySignal<Stroke[]> {
  // The scale is rounded to half an octave, so that a zoom seldom draws the lines anew.
  const widest = computed(() => {
    const lens = picker.lens.value;
    return lens.pose.view === 'top' ? 2 ** (Math.round(2 * Math.log2(WIDEST_MARKED * lens.metresPerPixel(0))) / 2) : 0;
  });
  const lineOf = computed(() => {
    void [state.section.value, picker.shownMeshes.value];
    const assets = new AssetLibrary({ kits: state.kits.value });
    return memoize((built: BuiltPipe): Stroke[] => {
      const [points, color] = [sparsePointsOf(built), planColorOf(built, assets)];
      const width = isFlexible(built.pipe) ? CABLE_LINE : PIPE_LINE;
      const isCovered = (origin: Vec3): boolean => !!picker.levelAlong({ origin, direction: UP });
      if (pointsOver([built.route.centreline], COVER_RAYS).every(isCovered))
        return strokesThrough(points, color + FAINT, width);
      return [...strokesThrough(points, COLORS.rim, width + RIM), ...strokesThrough(points, color, width)];
    });
  });
  return computed(() => {
    const pipes = widest.value > 0 ? [...picker.shownPipes.value].map((name) => state.built.value.get(name)!) : [];
    const selected = widest.value > 0 ? selectedPipes(state.selection.value) : new Set();
    const thin = pipes.filter(
      ({ pipe, route, dressing }) =>
        !route.failure && dressing.pieces.length > 0 && sectionOf(pipe).width < widest.value,
    );
    const lit = thin.filter(({ pipe }) => selected.has(pipe.name));
    return [
      ...thin.flatMap((built) => lineOf.value(built)),
      ...lit.flatMap((built) => strokesThrough(sparsePointsOf(built), COLORS.white, PIPE_LINE + 2 * RIM)),
      ...lit.flatMap((built) => strokesThrough(sparsePointsOf(built), COLORS.selected, PIPE_LINE + 1)),
    ];
  });
}
