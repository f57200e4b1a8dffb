import { computed, type ReadonlySignal } from '@preact/signals';
import type { LevelMesh } from '../../../level/level.js';
import { advance, distance, dot, negate, subtract, UP, type Vec3 } from '../../../math/vec3.js';
import type { BuiltPipe } from '../../../plant/built-pipe.js';
import { KEEP_OUT } from '../../../project/level-entry.js';
import type { PipeSpec } from '../../../project/pipe.js';
import { sectionOf } from '../../../project/section.js';
import { hasFlag } from '../../actions/level-edits.js';
import { selectedLevels, selectedPipes } from '../../actions/selection.js';
import type { EditorState, Selected } from '../../state.js';
import type { Lens, Pixel } from '../camera/lens.js';
import { cutAwayPipes } from './cut-away-pipes.js';
import { handlesOfBox, handlesOfPipe, type Handle } from './handles.js';
import { LevelPicker, type LevelHit } from '../../../level/level-picker.js';
import { mainAxisOf, pointAlong, pointOnPlane, type Ray } from '../../../math/ray.js';
import { hiddenCeilings } from './hidden-ceilings.js';
import { itemsAlong, type ItemHit } from './item-bodies.js';
import { minBy, placesNearRay, type RunPlace } from './centreline-queries.js';

/** A point on a surface where something can be placed. A point in mid-air has no normal. */
export interface SurfacePoint {
  point: Vec3;
  normal?: Vec3;
}

export interface PipeHit extends RunPlace {
  pipe: PipeSpec;
  built: BuiltPipe;
  /** Metres from the ray's origin. */
  depth: number;
  /** Pixels from the pipe's edge; less than 0 on the pipe. */
  miss: number;
}

/** Pixels by which a click may miss. */
const REACH = { pipe: 7, handle: 11 };
const EQUIPMENT_PENALTY = 4;
/** The ground is pickable out to this multiple of the camera's range, so a click on the horizon places nothing. */
const GROUND_RANGES = 10;
const MIN_GROUND_REACH = 100;
/** Metres by which a surface may be uneven under a snapped point. */
const SURFACE_TOLERANCE = 0.02;

export const snapTo = (value: number, step: number): number => (step > 0 ? Math.round(value / step) * step : value);

/** Snaps a point within the plane through it. */
export function snapOnPlane({ point, normal }: Required<SurfacePoint>, step: number): Vec3 {
  const across = mainAxisOf(normal);
  const snapped = point.map((value, axis) => (axis === across ? value : snapTo(value, step))) as Vec3;
  snapped[across] -= dot(subtract(snapped, point), normal) / normal[across];
  return snapped;
}

/** The level as some tool sees it. */
export type LevelProbe = Pick<Picker, 'levelAlong' | 'lens'>;

/** The surface that lies within `reach` metres of a point along its normal. */
export const surfaceUnder = (
  level: LevelProbe,
  { point, normal }: Required<SurfacePoint>,
  reach: number,
): LevelHit | undefined =>
  level.levelAlong({ origin: advance(point, normal, reach), direction: negate(normal) }, 2 * reach);

/** Says what is under a pixel, as the user sees it: hidden things and what the section cuts away are not there. */
export class Picker {
  private readonly entries = computed(() => this.state.project.value.levels);
  private readonly hiddenCeilings = hiddenCeilings(
    this.entries,
    () => this.state.levelMeshes.value,
    () => this.lens.value,
  );
  readonly shownMeshes = computed((): LevelMesh[] => {
    const entries = this.entries.value;
    const meshes = this.state.levelMeshes.value;
    const isHiddenCeiling = this.hiddenCeilings.value;
    const shown = meshes.filter(
      (mesh) => entries[mesh.level] && !hasFlag(entries[mesh.level], 'hidden', mesh.name) && !isHiddenCeiling(mesh),
    );
    return shown.length === meshes.length ? meshes : shown;
  });
  private readonly level = computed(
    () => new LevelPicker(this.shownMeshes.value.filter(({ type }) => type !== KEEP_OUT)),
  );
  private readonly keepOuts = computed(
    () => new LevelPicker(this.shownMeshes.value.filter(({ type }) => type === KEEP_OUT)),
  );

  /** The handles of what is selected. */
  readonly handles = computed((): Handle[] => {
    const { project, selection, built, tool } = this.state;
    const [pipes, levels] = [selectedPipes(selection.value), [...selectedLevels(project.value, selection.value)]];
    const box = tool.value === 'move' && levels.length === 1 && project.value.levels[levels[0]];
    return [
      ...project.value.pipes.flatMap((pipe) =>
        pipes.has(pipe.name) ? handlesOfPipe(pipe, built.value.get(pipe.name)) : [],
      ),
      ...(box && box.unlocked && !box.hidden ? handlesOfBox(box, levels[0]) : []),
    ];
  });

  /** The pipes that are drawn, with those that the next click would add. */
  readonly shownPipes = computed((): ReadonlySet<string> => {
    // Hidden flags come from the project, so that hiding does not wait for the worker.
    const hidden = new Set(this.state.project.value.pipes.filter((pipe) => pipe.hidden).map(({ name }) => name));
    const [shown, isCutAway] = [new Set<string>(), this.cutAway.value];
    for (const [name, { route }] of this.state.built.value)
      if (!hidden.has(name) && !isCutAway(name, route.centreline)) shown.add(name);
    return shown;
  });
  /** The level with its hidden and cut-away parts, on which an end may lie all the same. */
  readonly wholeLevel: LevelProbe;
  private readonly cutAway;

  constructor(
    private readonly state: EditorState,
    readonly lens: ReadonlySignal<Lens>,
  ) {
    const whole = computed(() => new LevelPicker(state.levelMeshes.value.filter(({ type }) => type !== KEEP_OUT)));
    this.wholeLevel = { lens, levelAlong: (ray, reach) => whole.value.pick(ray, undefined, reach) };
    this.cutAway = cutAwayPipes(state, this.level);
  }

  /** Keep-out boxes are not part of the level, so the ray goes through them. */
  levelAlong(ray: Ray, reach?: number): LevelHit | undefined {
    return this.level.value.pick(ray, this.state.section.value, reach);
  }

  /** How far along a ray the level begins to hide pipes. */
  wallAlong(ray: Ray, reach?: number): number | undefined {
    return this.state.seeThrough.value ? undefined : this.levelAlong(ray, reach)?.distance;
  }

  /** The keep-out box under a pixel, if there is one, and then the mesh behind it. */
  meshesAt(pixel: Pixel): LevelMesh[] {
    const ray = this.lens.value.rayAt(pixel);
    const solid = this.levelAlong(ray);
    return [this.keepOuts.value.pick(ray, this.state.section.value, solid?.distance), solid].flatMap(
      (hit) => hit?.mesh ?? [],
    );
  }

  /** The point under a pixel, snapped to `step`: on the level, else the ground, else an orthographic view's plane. */
  surfacePointAt(pixel: Pixel, step = 0): SurfacePoint | undefined {
    const lens = this.lens.value;
    const ray = lens.rayAt(pixel);
    const hit = this.levelAlong(ray);
    if (hit) return this.snapOnSurface(hit, step);
    const snapped = (point: Vec3): Vec3 => point.map((value) => snapTo(value, step)) as Vec3;
    const ground = pointOnPlane(ray, [0, 0, 0], UP);
    if (!ground) return lens.isOrthographic ? { point: snapped(lens.pointAt(pixel)) } : undefined;
    const reach = Math.max(MIN_GROUND_REACH, lens.pose.range * GROUND_RANGES);
    return distance(ground, lens.pose.eye) < reach
      ? { point: snapped([ground[0], 0, ground[2]]), normal: UP }
      : undefined;
  }

  /** The point to orbit round or zoom toward: whatever is under the pixel. */
  pivotAt(pixel: Pixel): Vec3 {
    return this.pipesAt(pixel)[0]?.point ?? this.surfacePointAt(pixel)?.point ?? this.lens.value.pointAt(pixel);
  }

  /** The pipes that are shown and not locked against picking. */
  pickablePipes(): { pipe: PipeSpec; built: BuiltPipe }[] {
    return this.state.project.value.pipes.flatMap((pipe) => {
      const built = this.state.built.value.get(pipe.name);
      return built && this.shownPipes.value.has(pipe.name) && !pipe.frozen ? { pipe, built } : [];
    });
  }

  /** The pipes under a pixel, nearest first. Direct hits come before near misses. */
  pipesAt(pixel: Pixel, reach = REACH.pipe): PipeHit[] {
    const lens = this.lens.value;
    const ray = lens.rayAt(pixel);
    const wall = this.wallAlong(ray) ?? Infinity;
    const hits = this.pickablePipes().flatMap(({ pipe, built }) => {
      const { width, height } = sectionOf(built.pipe);
      const radius = Math.max(width, height) / 2;
      const near = placesNearRay(built.route.centreline, ray).flatMap((place) => {
        const depth = dot(subtract(place.point, ray.origin), ray.direction);
        // Pixels are measured on the ray, since the place itself may lie beside or behind the camera.
        const onRay = pointAlong(ray, depth);
        const miss = (distance(place.point, onRay) - radius) / lens.metresPerPixel(lens.depthOf(onRay));
        return depth > 0 && depth - radius < wall && miss < reach ? { ...place, pipe, built, depth, miss } : [];
      });
      return minBy(near, ({ miss }) => miss) ?? [];
    });
    return hits.sort((a, b) => Math.max(a.miss, 0) - Math.max(b.miss, 0) || a.depth - b.depth);
  }

  /** A handle of the selection, or a point of the first pipe hit, so that an end can be dragged unselected. */
  handleAt(pixel: Pixel, [under]: PipeHit[] = []): Handle | undefined {
    const missOf = ({ place }: Handle): number => this.lens.value.pixelsFrom(pixel, place);
    const points = under ? handlesOfPipe(under.pipe, under.built).filter(({ item }) => item.kind === 'point') : [];
    // From above, a riser's valves lie over its end, and the end is what is wanted.
    const rankOf = (handle: Handle): number =>
      missOf(handle) + (handle.item.kind === 'equipment' ? EQUIPMENT_PENALTY : 0);
    const nearest = minBy([...this.handles.value, ...points], rankOf);
    return nearest && missOf(nearest) < REACH.handle ? nearest : undefined;
  }

  /** The item whose body is under a pixel, unless one of the `pipes` there covers it. */
  itemAt(pixel: Pixel, pipes: PipeHit[] = []): ItemHit | undefined {
    const lens = this.lens.value;
    const ray = lens.rayAt(pixel);
    const pickable = this.pickablePipes().map(({ built }) => built);
    const [hit] = itemsAlong(pickable, ray, lens, this.wallAlong(ray) ?? Infinity);
    const covers = ({ built, miss, depth }: PipeHit): boolean =>
      miss <= 0 && depth + (built === hit.built ? sectionOf(built.pipe).width : 0) < hit.depth;
    return hit && !pipes.some(covers) ? hit : undefined;
  }

  /** What selecting a mesh selects, unless it is locked. A box is selected as a whole. */
  itemOfMesh({ level, name }: LevelMesh): Selected | undefined {
    const entry = this.entries.value[level];
    if (!hasFlag(entry, 'unlocked', name)) return undefined;
    return entry.box ? { kind: 'level', level } : { kind: 'mesh', level, mesh: name };
  }

  /** Snaps along the surface, unless that would take the point off it, or under a panel or trim that lies on it. */
  private snapOnSurface({ point, normal }: LevelHit, step: number): SurfacePoint {
    const snapped = snapOnPlane({ point, normal }, step);
    const below = step > 0 && surfaceUnder(this, { point: snapped, normal }, Math.max(step, SURFACE_TOLERANCE));
    return { point: below && distance(below.point, snapped) <= SURFACE_TOLERANCE ? below.point : point, normal };
  }
}
