import type { Decal } from '../dress/piece.js';

import { filledPicture, wordsOf, type Picture } from './color.js';
import { DECAL_BORDER, drawDecal } from './decals.js';
import { Field } from './field.js';
import { overprint, paintGlow, paintNormals, paintShades, type Corner } from './paint-tile.js';
import { ShadeTable } from './shade-table.js';

import { gutterOf, SHEET_WIDTH, type Sheet, type Tile } from './sheet-layout.js';
import type { Form } from './tile-fit.js';

/** The textures of a glTF material whose factors are all 1. They repeat in U. */
export interface SheetTextures {
  /** sRGB. */
  baseColor: Picture;
  /** Linear: occlusion in red, roughness in green and metalness in blue. Decals are evenly matt, and have none. */
  orm?: Picture;
  /** In tangent space, with green toward the top. Decals have none. */
  normal?: Picture;
  /** sRGB; only on a glow sheet. */
  emissive?: Picture;
}

/** Keeps what the tiles of one sheet share. */
class Painter {
  private readonly fields = new Map<Form, Field>();
  private readonly tables = new Map<string, ShadeTable>();
  private readonly stride: number;

  constructor(private readonly sheet: Sheet) {
    this.stride = SHEET_WIDTH * sheet.detail;
  }

  blank(color: number[]): Picture {
    return filledPicture(this.stride, Math.ceil(this.sheet.height * this.sheet.detail), color);
  }

  paintSurface(tile: Tile, textures: Required<Omit<SheetTextures, 'emissive'>> & SheetTextures): void {
    const [field, table, corner] = [this.fieldOf(tile), this.tableOf(tile), this.cornerOf(tile)];
    const heights = paintShades(field, table, wordsOf(textures.baseColor), wordsOf(textures.orm), corner);
    paintNormals(field, heights, wordsOf(textures.normal), corner);
    if (textures.emissive) paintGlow(field, table.inputs, wordsOf(textures.emissive), corner);
    const { start, stride } = corner;
    const [gutter, body] = [Math.floor(gutterOf(tile.form) * this.sheet.detail) * stride, field.height * stride];
    for (const picture of Object.values<Picture>({ ...textures })) {
      wordsOf(picture).copyWithin(start - gutter, start + body - gutter, start + body);
      wordsOf(picture).copyWithin(start + body, start, start + gutter);
    }
  }

  paintDecal(tile: Tile, decal: Decal, picture: Picture, mirrored: boolean): void {
    const { detail } = this.sheet;
    const [width, height] = [tile.form.width * detail, Math.ceil(tile.form.height * detail)];
    const print = wordsOf(drawDecal(decal, { width, height }, Math.floor(DECAL_BORDER * detail)));
    const [color, corner, table] = [wordsOf(picture), this.cornerOf(tile), this.tableOf(tile)];
    for (let y = 0; y < height; y++) {
      const row = print.subarray(y * width, (y + 1) * width);
      color.set(mirrored ? row.reverse() : row, corner.start + y * corner.stride);
    }
    if (table.inputs.wear === 0) return;
    // A decal has no roughness map, so that goes to the same pixels, where the colour then replaces it.
    paintShades(this.fieldOf(tile), table, color, color, corner);
    overprint(this.fieldOf(tile), print, color, corner);
  }

  private cornerOf({ x, y, form }: Tile): Corner {
    const { stride, sheet } = this;
    return { start: Math.floor((y + gutterOf(form)) * sheet.detail) * stride + x * sheet.detail, stride };
  }

  private fieldOf({ form }: Tile): Field {
    return this.fields.get(form) ?? this.fields.set(form, new Field(form, this.sheet.detail)).get(form)!;
  }

  private tableOf({ finish, inputs }: Tile): ShadeTable {
    return this.tables.get(finish) ?? this.tables.set(finish, new ShadeTable(inputs)).get(finish)!;
  }
}

export function paintSheet(sheet: Sheet, mirrored: boolean): SheetTextures {
  const painter = new Painter(sheet);
  const baseColor = painter.blank([110, 110, 110]);
  if (sheet.kind === 'decals') {
    for (const tile of sheet.tiles) painter.paintDecal(tile, tile.decal!, baseColor, mirrored);
    return { baseColor };
  }
  const textures = {
    baseColor,
    orm: painter.blank([255, 128, 0]),
    normal: painter.blank([128, 128, 255]),
    ...(sheet.kind === 'glow' && { emissive: painter.blank([0, 0, 0]) }),
  };
  for (const tile of sheet.tiles) painter.paintSurface(tile, textures);
  return textures;
}
