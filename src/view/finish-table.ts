import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { mat4 } from 'gl-matrix';
import { FIELD_TEXELS, FINISH_FIELDS, FINISHES_PER_ROW, TEXELS_PER_FINISH } from '../../shaders/instance-fields.js';
import type { Piece } from '../dress/piece.js';
import { GLOW_PERIOD } from '../look/shade.js';
import { shadingInputsOf } from '../look/shading-inputs.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { CountedMap } from './counted-map.js';
import { asReady } from './picture-texture.js';

const WIDTH = FINISHES_PER_ROW * TEXELS_PER_FINISH;
const FLOATS = 4 * TEXELS_PER_FINISH;
const MIN_ROWS = 4;

export interface ListedFinish {
  key: string;
  index: number;
  users: number;
  /** Its row, plus the U of its first texel. */
  place: number;
}

/** One finish is shaded in three ways: on a run, on a fitting and under a decal. */
export const roleOf = (piece: Piece): number => ('profile' in piece ? 0 : piece.decal ? 2 : 1);

/** The finishes in use, as a texture of the numbers that shade them. */
export class FinishTable {
  private readonly listed = new CountedMap<ListedFinish>();
  private readonly free: number[] = [];
  private floats = new Float32Array(MIN_ROWS * WIDTH * 4);
  private uploaded?: RawTexture;
  private hasChanged = false;

  constructor(
    private readonly scene: Scene,
    private readonly assets: AssetLibrary,
  ) {}

  /** Another texture takes its place when the table grows. */
  get texture(): RawTexture {
    return (this.uploaded ??= this.createTexture());
  }

  /** Pair each call with `release`. */
  acquire(piece: Piece): ListedFinish {
    const { surface, color, wear, flowSpeed } = piece.finish;
    const key = `${roleOf(piece)} ${surface} ${color} ${wear} ${flowSpeed}`;
    return this.listed.acquire(key, () => {
      const values = { pulsesPerSecond: flowSpeed / GLOW_PERIOD, ...shadingInputsOf(piece, this.assets) };
      return this.list(
        key,
        FINISH_FIELDS.map((field) => values[field]),
      );
    });
  }

  /** A copy of the finish at some place, for a piece that `toLast` takes back to where it was in the last frame. */
  acquireMoving(place: number, toLast: mat4): ListedFinish {
    const start = 4 * Math.floor(place * WIDTH);
    const fields = [...this.floats.subarray(start, start + 4 * FIELD_TEXELS)];
    const motion = [0, 1, 2].flatMap((row) =>
      [0, 1, 2, 3].map((column) => toLast[4 * column + row] - Number(row === column)),
    );
    const values = [...fields, ...motion];
    return this.listed.acquire(values.join(), () => this.list(values.join(), values));
  }

  release(listed: ListedFinish): void {
    if (!this.listed.release(listed)) return;
    this.free.push(listed.index);
  }

  upload(): void {
    if (this.hasChanged) this.uploaded?.update(this.floats);
    this.hasChanged = false;
  }

  dispose(): void {
    this.uploaded?.dispose();
    this.uploaded = undefined;
  }

  private list(key: string, values: number[]): ListedFinish {
    const index = this.free.pop() ?? this.listed.size;
    if (index * FLOATS >= this.floats.length) {
      const old = this.floats;
      (this.floats = new Float32Array(2 * old.length)).set(old);
      this.dispose();
    }
    this.floats.fill(0, index * FLOATS, (index + 1) * FLOATS).set(values, index * FLOATS);
    this.hasChanged = true;
    return { key, index, users: 0, place: (index * TEXELS_PER_FINISH + 0.5) / WIDTH };
  }

  private createTexture(): RawTexture {
    const { floats, scene } = this;
    const { TEXTURE_NEAREST_SAMPLINGMODE: nearest, TEXTURETYPE_FLOAT: type } = Constants;
    const texture = RawTexture.CreateRGBATexture(
      floats,
      WIDTH,
      floats.length / WIDTH / 4,
      scene,
      false,
      false,
      nearest,
      type,
    );
    texture.name = 'pipe-finishes';
    texture.wrapU = Constants.TEXTURE_WRAP_ADDRESSMODE;
    return asReady(texture);
  }
}
