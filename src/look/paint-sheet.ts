import type { AssetLibrary } from '../parts/asset-library.js';
import { filledPicture, LINEAR_OF_BYTE, srgbByte, type Picture } from './color.js';
import { DECAL_BORDER, drawDecal } from './decals.js';
import { pattern, PATTERN_ASPECT, type Pattern } from './patterns.js';
import { GRAINS } from '../parts/surfaces.js';
import { RowArithmetic, texels, type Row, type Texels } from './row-arithmetic.js';
import { glow, NUMBERS, shade, undersideOf } from './shade.js';
import { GUTTER, PATTERN_HEIGHT, SHEET_WIDTH, type Sheet, type Tile } from './sheet-layout.js';
import { shadingInputsOf, type ShadingInputs } from './shading-inputs.js';

/** The textures of a glTF material whose factors are all 1. They repeat in U. */
export interface SheetTextures {
  /** sRGB. */
  baseColor: Picture;
  /** Linear: occlusion (always none) in red, roughness in green and metalness in blue. */
  orm: Picture;
  /** sRGB; only on a glow sheet. */
  emissive?: Picture;
}

/** A rigid part may have any orientation, so it gets the wear of a pipe's side. */
const SIDE = undersideOf(NUMBERS, 0);
/** Below this height, a cell of the finest Voronoi pattern would be smaller than a texel. */
const MIN_PATTERN_HEIGHT = 32;
const FRACTIONS = Float32Array.from({ length: 256 }, (_, byte) => byte / 255);

/** Every `step`th byte from `start`, as values from 0 to 1 by way of a table. */
function readRow(row: Float32Array, bytes: ArrayLike<number>, start: number, step: number, table: Float32Array): Row {
  for (let x = 0; x < row.length; x++) row[x] = table[bytes[start + x * step]];
  return texels(row);
}

function writeColor({ pixels }: Picture, start: number, channels: Texels[]): void {
  for (let channel = 0; channel < channels.length; channel++) {
    const { values, scale, offset } = channels[channel];
    for (let x = 0; x < values.length; x++) pixels[start + channel + x * 4] = srgbByte(values[x] * scale + offset);
  }
}

function writeFractions({ pixels }: Picture, start: number, { values, scale, offset }: Texels): void {
  for (let x = 0; x < values.length; x++) pixels[start + x * 4] = (values[x] * scale + offset) * 255 + 0.5;
}

function paintTile(
  tile: Tile,
  { baseColor, orm, emissive }: SheetTextures,
  assets: AssetLibrary,
  mirrored: boolean,
): void {
  const { sample, form, repeats, sheet } = tile;
  const inTexels = (units: number): number => units * sheet.detail;
  const [left, top, width, height, gutter] = [tile.x, tile.y, tile.width, tile.height, GUTTER].map(inTexels);
  const patternHeight = Math.max(MIN_PATTERN_HEIGHT, inTexels(PATTERN_HEIGHT));
  const patternStep = patternHeight / inTexels(PATTERN_HEIGHT);
  const decal = 'part' in sample && sample.decal;
  const print = decal && drawDecal(decal, { width, height }, Math.floor(inTexels(DECAL_BORDER))).pixels;
  const phase = texels(Float32Array.from({ length: width }, (_, x) => (x + 0.5) / width));
  const inputs: ShadingInputs<Row> = shadingInputsOf(sample, assets);
  const grain = GRAINS[inputs.grain as number];
  const m = new RowArithmetic(width);

  for (let y = 0; y < height; y++) {
    m.reset();
    const around = (y + 0.5 - gutter) / (height - 2 * gutter);
    const turns = form === 'strip' ? around * repeats : (y + 0.5) / inTexels(PATTERN_HEIGHT);
    const first = Math.floor((turns - Math.floor(turns)) * patternHeight) * patternHeight * PATTERN_ASPECT;
    const read = (name: Pattern): Row =>
      readRow(m.blank(), pattern(name, patternHeight), first + left * patternStep, patternStep, FRACTIONS);
    if (print) {
      const [start, step] = mirrored ? [((y + 1) * width - 1) * 4, -4] : [y * width * 4, 4];
      [inputs.red, inputs.green, inputs.blue] = [0, 1, 2].map((i) =>
        readRow(m.blank(), print, start + i, step, LINEAR_OF_BYTE),
      );
    }
    const { red, green, blue, roughness, metalness } = shade<Row>(m, inputs, {
      patches: read('patches'),
      tone: read('tone'),
      cloud: read('cloud'),
      grain: read(grain),
      nearJoint: 0,
      underside: form === 'strip' ? undersideOf(NUMBERS, -Math.cos(2 * Math.PI * around)) : SIDE,
    });
    const at = ((top + y) * baseColor.width + left) * 4;
    const spread = (row: Row): Texels => m.spread(row);
    writeColor(baseColor, at, [red, green, blue].map(spread));
    writeFractions(orm, at + 1, spread(roughness));
    writeFractions(orm, at + 2, spread(metalness));
    if (emissive) writeColor(emissive, at, glow<Row>(m, inputs, read('lines'), phase).map(spread));
  }
}

export function paintSheet(sheet: Sheet, assets: AssetLibrary, mirrored: boolean): SheetTextures {
  const blank = (color: number[]): Picture =>
    filledPicture(SHEET_WIDTH * sheet.detail, sheet.height * sheet.detail, color);
  const textures = {
    baseColor: blank([110, 110, 110]),
    orm: blank([255, 128, 0]),
    ...(sheet.kind === 'glow' && { emissive: blank([0, 0, 0]) }),
  };
  for (const tile of sheet.tiles) paintTile(tile, textures, assets, mirrored);
  return textures;
}
