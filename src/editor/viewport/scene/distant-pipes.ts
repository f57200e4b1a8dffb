import { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { srgbByte } from '../../../look/color.js';
import { hasKitMaterial } from '../../../look/kit-materials.js';
import { lookColor } from '../../../look/look-name.js';
import { boundsOfPositions, type Bounds } from '../../../math/bounds.js';
import type { AssetLibrary } from '../../../parts/asset-library.js';
import type { BuiltPipe } from '../../../plant/built-pipe.js';
import { sectionOf } from '../../../project/section.js';
import { chordsOf } from '../picking/centreline-queries.js';
import { pointAlong } from '../../../math/ray.js';
import { boundsOfAll } from '../tools/selected-objects.js';

/** A line is not lit, so it is darkened to about the shade of its tube. */
const SHADE = 0.7;
const KIT_GREY = [0.2, 0.2, 0.2];

interface Hairline {
  positions: Float32Array;
  colors: Float32Array;
  bounds: Bounds;
}

function hairlineOf({ pipe, route, dressing }: BuiltPipe, assets: AssetLibrary): Hairline | undefined {
  if (route.failure || !sectionOf(pipe).round || dressing.pieces.length === 0) return undefined;
  const chords = chordsOf(route.centreline);
  const positions = new Float32Array(6 * chords.length);
  chords.forEach((chord, i) => {
    positions.set(chord.origin, 6 * i);
    positions.set(pointAlong(chord, chord.length), 6 * i + 3);
  });
  const look = dressing.pieces.some(hasKitMaterial) ? KIT_GREY : lookColor(dressing.pieces, assets);
  const color = [...look.map((linear) => srgbByte(linear * SHADE) / 255), 1];
  const colors = new Float32Array((positions.length / 3) * 4);
  for (let at = 0; at < colors.length; at += 4) colors.set(color, at);
  return { positions, colors, bounds: boundsOfPositions(positions) };
}

/** Some hairlines in one draw call. */
class Batch {
  bounds?: Bounds;
  private mesh?: LinesMesh;
  private shown: Hairline[] = [];

  constructor(private readonly scene: Scene) {}

  show(wanted: Hairline[]): void {
    if (wanted.length === this.shown.length && wanted.every((line, i) => line === this.shown[i])) return;
    this.shown = wanted;
    this.bounds = boundsOfAll(wanted.map(({ bounds }) => bounds));

    const mesh = (this.mesh ??= new LinesMesh('distant pipes', this.scene, null, null, false, true));
    mesh.isPickable = false;
    mesh.alwaysSelectAsActiveMesh = true;
    mesh.setEnabled(wanted.length > 0);
    if (wanted.length === 0) return;
    const count = wanted.reduce((sum, { positions }) => sum + positions.length / 3, 0);
    // The buffers have room to spare, so that a drag can reuse them. Lines of no length fill it, and are not seen.
    const fits = count <= mesh.getTotalVertices();
    const room = fits ? mesh.getTotalVertices() : 2 * count;
    const [positions, colors] = [new Float32Array(3 * room), new Float32Array(4 * room)];
    let at = 0;
    for (const line of wanted) {
      positions.set(line.positions, 3 * at);
      colors.set(line.colors, 4 * at);
      at += line.positions.length / 3;
    }
    if (fits) return void mesh.updateVerticesData('position', positions).updateVerticesData('color', colors);
    mesh.setVerticesData('position', positions, true);
    mesh.setVerticesData('color', colors, true);
    mesh.setIndices(new Uint32Array(room).map((_, index) => index));
  }
}

/**
 * A hairline down the middle of each round pipe, in its colour. The tube hides it from nearby; from far off, where the
 * tube is thinner than a pixel, it keeps the pipe in sight.
 */
export class DistantPipes {
  private readonly lines = new WeakMap<BuiltPipe, Hairline | undefined>();
  /** The pipes that a drag has changed are kept apart, so that the rest are not sent to the GPU in each frame. */
  private readonly dragged = new Set<string>();
  private readonly batches;

  constructor(
    scene: Scene,
    private readonly assets: AssetLibrary,
  ) {
    this.batches = { still: new Batch(scene), dragged: new Batch(scene) };
  }

  /** The bounds of the lines, which may reach far beyond the level. */
  get bounds(): Bounds | undefined {
    return boundsOfAll(Object.values(this.batches).flatMap(({ bounds }) => bounds ?? []));
  }

  show(pipes: readonly BuiltPipe[], isDragging: boolean): void {
    if (!isDragging) this.dragged.clear();
    const [still, dragged]: Hairline[][] = [[], []];
    for (const built of pipes) {
      if (!this.lines.has(built)) {
        this.lines.set(built, hairlineOf(built, this.assets));
        if (isDragging) this.dragged.add(built.pipe.name);
      }
      const line = this.lines.get(built);
      if (line) (this.dragged.has(built.pipe.name) ? dragged : still).push(line);
    }
    this.batches.still.show(still);
    this.batches.dragged.show(dragged);
  }
}
