import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { boundsOfPositions, type Bounds } from '../../../math/bounds.js';
import type { BuiltPipe } from '../../../plant/built-pipe.js';
import { sectionOf } from '../../../project/section.js';
import type { Centreline } from '../../../route/centreline.js';
import { spansOf, stationAt } from '../../../route/spans.js';
import type { EditorState } from '../../state.js';

const COLOR = '#9aa5b1';
/** Straight lines to a bend: enough that they stay inside the tube. */
const BEND_STEPS = 4;

/** The two ends of each line along a centreline, as coordinates. */
function linesAlong(centreline: Centreline): number[] {
  return spansOf(centreline).flatMap((span) => {
    const steps = span.bend ? BEND_STEPS : 1;
    const pointAt = (end: number): number[] => stationAt(span, (span.length * Math.ceil(end / 2)) / steps).point;
    return Array.from({ length: 2 * steps }, (_, end) => pointAt(end)).flat();
  });
}

const hasHairline = ({ pipe, route }: BuiltPipe): boolean =>
  pipe.path.length > 0 && !route.failure && sectionOf(pipe).round;

/**
 * A hairline down the middle of each path pipe. The tube hides it from nearby; from far off, where the tube is thinner
 * than a pixel, it keeps a town's network in sight.
 */
export class DistantPipes {
  /** Of the lines, which may reach far beyond the level. */
  bounds?: Bounds;
  private mesh?: LinesMesh;
  private shown: Centreline[] = [];
  private readonly lines = new WeakMap<Centreline, number[]>();

  constructor(private readonly scene: Scene) {}

  show({ built, project }: EditorState): void {
    const wanted = project.value.pipes
      .flatMap(({ name, path, hidden }) => (path && !hidden ? (built.value.get(name) ?? []) : []))
      .filter(hasHairline)
      .map(({ route }) => route.centreline);
    if (wanted.length === this.shown.length && wanted.every((line, i) => line === this.shown[i])) return;
    this.shown = wanted;
    for (const line of wanted) if (!this.lines.has(line)) this.lines.set(line, linesAlong(line));
    const positions = wanted.flatMap((line) => this.lines.get(line)!);
    this.bounds = wanted.length > 0 ? boundsOfPositions(positions) : undefined;

    const mesh = (this.mesh ??= new LinesMesh('distant pipes', this.scene));
    mesh.color = Color3.FromHexString(COLOR);
    mesh.isPickable = false;
    mesh.setEnabled(wanted.length > 0);
    if (wanted.length === 0) return;
    mesh.setVerticesData('position', positions);
    mesh.setIndices(new Uint32Array(positions.length / 3).map((_, index) => index));
  }
}
