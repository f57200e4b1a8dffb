import type { Band } from './bands.js';
import { packedColor, wordsOf, type Picture } from './color.js';
import { DECAL_BORDER, drawDecal } from './decals.js';
import { Field } from './field.js';
import { overprint, paintBare, paintGlow, paintNormals, paintShades, type Corner } from './paint-tile.js';
import { bared, NUMBERS } from './shade.js';
import { ShadeTable } from './shade-table.js';
import type { ShadingInputs } from './shading-inputs.js';
import { gutterOf, SHEET_WIDTH, type SheetKind, type Tile } from './sheet-layout.js';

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

/** Memory to paint in. Pictures that were painted on it last until it is used again. */
export type Canvas = Partial<Record<keyof SheetTextures, Uint8Array>>;

const BLANKS: Record<keyof SheetTextures, number> = {
  baseColor: packedColor(110, 110, 110),
  orm: packedColor(255, 128, 0),
  normal: packedColor(128, 128, 255),
  emissive: packedColor(0, 0, 0),
};

const MAPS: Record<SheetKind, (keyof SheetTextures)[]> = {
  decals: ['baseColor'],
  surfaces: ['baseColor', 'orm', 'normal'],
  glow: ['baseColor', 'orm', 'normal', 'emissive'],
};

function blankTextures(kind: SheetKind, canvas: Canvas, width: number, height: number): SheetTextures {
  const bytes = 4 * width * height;
  const textures = {} as SheetTextures;
  for (const name of MAPS[kind]) {
    if ((canvas[name]?.length ?? 0) < bytes) canvas[name] = new Uint8Array(bytes);
    textures[name] = { width, height, pixels: canvas[name]!.subarray(0, bytes) };
    wordsOf(textures[name]).fill(BLANKS[name]);
  }
  return textures;
}

function paste(tile: SheetTextures, textures: SheetTextures, { start, stride }: Corner): void {
  for (const [name, picture] of Object.entries(tile) as [keyof SheetTextures, Picture][]) {
    const [from, to, { width, height }] = [wordsOf(picture), wordsOf(textures[name]!), picture];
    for (let y = 0; y < height; y++) to.set(from.subarray(y * width, (y + 1) * width), start + y * stride);
  }
}

function cornerOf({ x, y, form }: Tile, detail: number): Corner {
  const stride = SHEET_WIDTH * detail;
  return { start: Math.floor((y + gutterOf(form)) * detail) * stride + x * detail, stride };
}

const formKey = ({ form }: Tile, detail: number): string => `${form.mask} ${form.width} ${form.height} ${detail}`;

/** Paints sheets or bands of them, and keeps what their tiles share. */
export class Painter {
  private readonly fields = new Map<string, Field>();
  private readonly tables = new Map<string, ShadeTable>();
  private readonly kept = new Map<string, SheetTextures>();
  private readonly papers = new Map<string, Int32Array>();

  /** `mirrored` flips decals, to read in a mirror image. */
  constructor(private readonly mirrored = false) {}

  paint(band: Band, canvas: Canvas = {}): SheetTextures {
    const { kind, detail, tiles } = band;
    const textures = blankTextures(kind, canvas, SHEET_WIDTH * detail, Math.ceil(band.height * detail));
    for (const tile of tiles) {
      const [kept, corner] = [this.kept.get(`${tile.key} ${detail}`), cornerOf(tile, detail)];
      if (kept) paste(kept, textures, corner);
      else this.paintTile(tile, detail, textures, corner);
    }
    return textures;
  }

  /** Paints a tile that has no gutter by itself, and keeps it for any band that turns out to hold it. */
  keep(tile: Tile, detail: number): void {
    const [width, height] = [tile.form.width * detail, Math.ceil(tile.form.height * detail)];
    const textures = blankTextures(tile.sheet.kind, {}, width, height);
    this.paintTile(tile, detail, textures, { start: 0, stride: width });
    this.kept.set(`${tile.key} ${detail}`, textures);
  }

  private paintTile(tile: Tile, detail: number, textures: SheetTextures, corner: Corner): void {
    if (tile.decal) this.paintDecal(tile, detail, textures.baseColor, corner);
    else this.paintSurface(tile, detail, textures, corner);
  }

  private paintSurface(tile: Tile, detail: number, textures: SheetTextures, corner: Corner): void {
    const field = this.fieldOf(tile, detail);
    const [color, orm] = [wordsOf(textures.baseColor), wordsOf(textures.orm!)];
    const heights = paintShades(field, this.tableOf(tile.inputs), color, orm, corner);
    if (field.bare) paintBare(field, this.tableOf(bared(NUMBERS, tile.inputs, 1)), color, orm, corner);
    paintNormals(field, heights, wordsOf(textures.normal!), corner);
    if (textures.emissive) paintGlow(field, tile.inputs, wordsOf(textures.emissive), corner);
    const { start, stride } = corner;
    const [gutter, body] = [Math.floor(gutterOf(tile.form) * detail) * stride, field.height * stride];
    for (const picture of Object.values<Picture>({ ...textures })) {
      wordsOf(picture).copyWithin(start - gutter, start + body - gutter, start + body);
      wordsOf(picture).copyWithin(start + body, start, start + gutter);
    }
  }

  private paintDecal(tile: Tile, detail: number, picture: Picture, { start, stride }: Corner): void {
    const [width, height] = [tile.form.width * detail, Math.ceil(tile.form.height * detail)];
    const print = wordsOf(drawDecal(tile.decal!, { width, height }, Math.floor(DECAL_BORDER * detail)));
    const color = wordsOf(picture);
    const paper = tile.inputs.wear > 0 && this.paperOf(tile, detail);
    for (let y = 0; y < height; y++) {
      const row = print.subarray(y * width, (y + 1) * width);
      if (this.mirrored) row.reverse();
      if (paper) overprint(row, paper, y * width);
      color.set(row, start + y * stride);
    }
  }

  /** The worn white that a decal is printed on. */
  private paperOf(tile: Tile, detail: number): Int32Array {
    const key = `${tile.finish} ${formKey(tile, detail)}`;
    if (!this.papers.has(key)) {
      const field = this.fieldOf(tile, detail);
      const paper = new Int32Array(field.width * field.height);
      // A decal has no roughness map, so that goes to the same pixels, where the colour then replaces it.
      paintShades(field, this.tableOf(tile.inputs), paper, paper, { start: 0, stride: field.width });
      this.papers.set(key, paper);
    }
    return this.papers.get(key)!;
  }

  private fieldOf(tile: Tile, detail: number): Field {
    const key = formKey(tile, detail);
    return this.fields.get(key) ?? this.fields.set(key, new Field(tile.form, detail)).get(key)!;
  }

  private tableOf(inputs: ShadingInputs): ShadeTable {
    const key = Object.values(inputs).join();
    return this.tables.get(key) ?? this.tables.set(key, new ShadeTable(inputs)).get(key)!;
  }
}
