import { filledPicture, linearOfByte, srgbByte, type Picture } from './color.js';
import { DECAL_BORDER, drawDecal } from './decals.js';
import { GRAINS, pattern, PATTERN_ASPECT } from './patterns.js';
import { glow, NUMBERS, shade, undersideOf, type Shade, type Spot } from './shade.js';
import { GUTTER, PATTERN_HEIGHT, SHEET_WIDTH, type Sheet, type Tile } from './sheet-layout.js';
import { coatOf } from './surfaces.js';

/** The textures of a glTF material whose factors are all 1. They repeat in U. */
export interface SheetTextures {
  /** sRGB. */
  baseColor: Picture;
  /** Linear: occlusion (always none) in red, roughness in green and metalness in blue. */
  orm: Picture;
  /** sRGB; only on a glow sheet. */
  emissive?: Picture;
}

/** A rigid part may lie any way up, so it wears as a pipe's side does. */
const SIDE = undersideOf(NUMBERS, 0);
/** Patterns need whole texels in their finest lattice of crystals. */
const LEAST_PATTERN_HEIGHT = 32;

function paintTile(tile: Tile, { baseColor, orm, emissive }: SheetTextures, mirrored: boolean): void {
  const { sample, form, repeats, sheet } = tile;
  const [left, top, width, height, gutter] = [tile.x, tile.y, tile.width, tile.height, GUTTER].map(
    (units) => units * sheet.detail,
  );
  const coat = coatOf(sample);
  const rows = Math.max(LEAST_PATTERN_HEIGHT, PATTERN_HEIGHT * sheet.detail);
  const columns = rows * PATTERN_ASPECT;
  const [patches, tone, cloud, grain] = (['patches', 'tone', 'cloud', GRAINS[coat.grain]] as const).map((name) =>
    pattern(name, rows),
  );
  const lines = emissive && pattern('lines', rows);
  const decal = 'part' in sample && sample.decal;
  const print = decal && drawDecal(decal, { width, height }, Math.floor(DECAL_BORDER * sheet.detail)).pixels;
  const spot: Spot<number> = { patches: 0.5, tone: 0.5, cloud: 0.5, grain: 0.5, nearJoint: 0, underside: 0.5 };
  const result: Shade<number> = { red: 0.5, green: 0.5, blue: 0.5, roughness: 0.5, metalness: 0.5 };
  const columnStep = columns / baseColor.width;

  for (let y = 0; y < height; y++) {
    const around = (y + 0.5 - gutter) / (height - 2 * gutter);
    const turns = form === 'strip' ? around * repeats : (y + 0.5) / (PATTERN_HEIGHT * sheet.detail);
    const row = Math.floor((turns - Math.floor(turns)) * rows) * columns;
    spot.underside = form === 'strip' ? undersideOf(NUMBERS, -Math.cos(2 * Math.PI * around)) : SIDE;
    for (let x = 0; x < width; x++) {
      const texel = row + (((left + x) * columnStep) | 0);
      spot.patches = patches[texel] / 255;
      spot.tone = tone[texel] / 255;
      spot.cloud = cloud[texel] / 255;
      spot.grain = grain[texel] / 255;
      if (print) {
        const from = (y * width + (mirrored ? width - 1 - x : x)) * 4;
        coat.red = linearOfByte(print[from]);
        coat.green = linearOfByte(print[from + 1]);
        coat.blue = linearOfByte(print[from + 2]);
      }
      shade(NUMBERS, coat, spot, result);
      const at = ((top + y) * baseColor.width + left + x) * 4;
      baseColor.pixels[at] = srgbByte(result.red);
      baseColor.pixels[at + 1] = srgbByte(result.green);
      baseColor.pixels[at + 2] = srgbByte(result.blue);
      orm.pixels[at + 1] = result.roughness * 255 + 0.5;
      orm.pixels[at + 2] = result.metalness * 255 + 0.5;
      if (lines && (lines[texel] > 0 || coat.glowAllOver)) {
        emissive.pixels.set(glow(NUMBERS, coat, lines[texel] / 255, (x + 0.5) / width).map(srgbByte), at);
      }
    }
  }
}

export function paintSheet(sheet: Sheet, mirrored: boolean): SheetTextures {
  const blank = (color: number[]): Picture =>
    filledPicture(SHEET_WIDTH * sheet.detail, sheet.height * sheet.detail, color);
  const textures = {
    baseColor: blank([110, 110, 110]),
    orm: blank([255, 128, 0]),
    ...(sheet.kind === 'glow' && { emissive: blank([0, 0, 0]) }),
  };
  for (const tile of sheet.tiles) paintTile(tile, textures, mirrored);
  return textures;
}
