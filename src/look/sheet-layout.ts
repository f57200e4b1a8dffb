import type { Decal, Finish, Piece } from '../dress/piece.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { decalKey } from './decals.js';
import { lookKey } from './look-name.js';
import { PATTERN } from './patterns.js';
import { finishKey, glows, shadingInputsOf, type ShadingInputs } from './shading-inputs.js';
import { GUTTER, type Form } from './tile-fit.js';

/** A sheet is as wide as a pattern, so strips repeat along the run. In units, as are all sizes here. */
export const SHEET_WIDTH = PATTERN.width;
/** A sheet taller than this is painted with less detail. */
export const MAX_SHEET_HEIGHT = 4096;

const LOOKS_PER_SHEET = 16;
/** When all sheets together exceed this area, their resolution is halved, down to a minimum. */
const AREA_BUDGET = 2 ** 24;
const MIN_BUDGET_DETAIL = 1 / 4;

export type SheetKind = 'surfaces' | 'glow' | 'decals';
const SHEET_KINDS: SheetKind[] = ['surfaces', 'glow', 'decals'];

/** A rectangle of a sheet that shows one finish in one form. A form that wraps is continued through a gutter. */
export interface Tile {
  /** Tiles with equal keys look alike. */
  key: string;
  form: Form;
  /** Names its finish, which `inputs` describes. */
  finish: string;
  inputs: ShadingInputs;
  decal?: Decal;
  sheet: Sheet;
  x: number;
  y: number;
}

export interface Sheet {
  kind: SheetKind;
  index: number;
  tiles: Tile[];
  looks: Set<string>;
  /** A power of two. */
  height: number;
  /** The texels in one unit, as a power of two. */
  detail: number;
}

export const gutterOf = ({ wraps }: Form): number => (wraps ? GUTTER : 0);
export const heightOf = ({ form }: Tile): number => form.height + 2 * gutterOf(form);

/** Packs tiles on shelves, the tallest first. */
function pack(sheet: Sheet): void {
  const shelves: { y: number; used: number }[] = [];
  let bottom = 0;
  sheet.tiles.sort((a, b) => heightOf(b) - heightOf(a) || b.form.width - a.form.width || (a.key < b.key ? -1 : 1));
  for (const tile of sheet.tiles) {
    let shelf = shelves.find(({ used }) => used + tile.form.width <= SHEET_WIDTH);
    if (!shelf) {
      shelves.push((shelf = { y: bottom, used: 0 }));
      bottom += heightOf(tile);
    }
    [tile.x, tile.y] = [shelf.used, shelf.y];
    shelf.used += tile.form.width;
  }
  sheet.height = 2 ** Math.ceil(Math.log2(bottom));
}

const emptySheet = (kind: SheetKind): Sheet => ({ kind, index: 0, tiles: [], looks: new Set(), height: 0, detail: 1 });

/** Moves the tiles that make a packed sheet too tall to a new one. */
function overflowOf(sheet: Sheet): Sheet {
  const second = emptySheet(sheet.kind);
  second.tiles = sheet.tiles.filter((tile) => tile.y + heightOf(tile) > MAX_SHEET_HEIGHT);
  for (const tile of second.tiles) tile.sheet = second;
  sheet.tiles = sheet.tiles.filter((tile) => tile.sheet === sheet);
  [sheet, second].forEach(pack);
  return second;
}

/** The tiles of one finish, by their form or their decal's key. */
type KnownTiles = Map<Form | string, Tile>;

/** Hands out tiles, so that pieces that look alike share one, and then packs them on sheets. */
export class SheetLayout {
  private readonly sheets: Record<SheetKind, Sheet[]> = { surfaces: [], glow: [], decals: [] };
  private readonly tiles = new Map<string, Tile>();
  /** By finish, or by its values, as each pipe has finishes of its own. */
  private readonly known = new Map<Finish | string, KnownTiles>();
  private readonly prints = new Map<Decal, string>();

  constructor(private readonly assets: AssetLibrary) {}

  /** `pipe` is all the pieces of the piece's pipe. */
  tileFor(piece: Piece, form: Form, pipe: readonly Piece[]): Tile {
    const print = 'decal' in piece && piece.decal ? this.printOf(piece.decal) : undefined;
    const byForm = this.known.get(piece.finish) ?? this.meet(piece.finish);
    const known = byForm.get(print ?? form);
    if (known) return known;
    const key = `${finishKey(piece, this.assets)} ${print ?? `${form.mask} ${form.width} ${form.height}`}`;
    const tile = this.tiles.get(key) ?? this.add(key, piece, form, pipe);
    byForm.set(print ?? form, tile);
    return tile;
  }

  /** Places every tile. No side of a sheet will have more than `textureSize` texels. */
  finish(textureSize: number): Sheet[] {
    const sheets = SHEET_KINDS.flatMap((kind) => this.sheets[kind]);
    sheets.forEach(pack);
    // Where nothing glows there is a material to spare, and a second sheet saves halving the detail of the first.
    const isOverFull = sheets[0]?.kind === 'surfaces' && sheets[0].height === 2 * MAX_SHEET_HEIGHT;
    if (isOverFull && sheets.length < SHEET_KINDS.length) sheets.splice(1, 0, overflowOf(sheets[0]));
    const area = sheets.reduce((sum, { height }) => sum + height * SHEET_WIDTH, 0);
    let shared = 1;
    while (area * shared ** 2 > AREA_BUDGET && shared > MIN_BUDGET_DETAIL) shared /= 2;
    const scale = 2 ** Math.floor(Math.log2(textureSize / MAX_SHEET_HEIGHT));
    sheets.forEach((sheet, index) => {
      sheet.index = index;
      sheet.detail = scale * Math.min(shared, MAX_SHEET_HEIGHT / sheet.height);
    });
    return sheets;
  }

  private meet(finish: Finish): KnownTiles {
    const values = `${finish.surface} ${finish.color} ${finish.wear}`;
    const tiles = this.known.get(values) ?? new Map<Form | string, Tile>();
    this.known.set(values, tiles).set(finish, tiles);
    return tiles;
  }

  private printOf(decal: Decal): string {
    return this.prints.get(decal) ?? this.prints.set(decal, decalKey(decal)).get(decal)!;
  }

  private add(key: string, piece: Piece, form: Form, pipe: readonly Piece[]): Tile {
    const decal = 'part' in piece ? piece.decal : undefined;
    const kind = decal ? 'decals' : glows(piece) ? 'glow' : 'surfaces';
    // Each distinct label counts as a look. Dials, stripes and bare arrows are few, so they join any sheet.
    const label = decal?.kind === 'legend' && decal.text ? `${decal.service} ${decal.text}` : undefined;
    const look = decal ? label : lookKey(pipe, this.assets);
    const sheets = this.sheets[kind];
    let sheet = sheets.at(-1);
    if (!sheet || (look !== undefined && !sheet.looks.has(look) && sheet.looks.size === LOOKS_PER_SHEET)) {
      sheets.push((sheet = emptySheet(kind)));
    }
    if (look !== undefined) sheet.looks.add(look);
    const [finish, inputs] = [finishKey(piece, this.assets), shadingInputsOf(piece, this.assets)];
    const tile = { key, form, finish, inputs, decal, sheet, x: 0, y: 0 };
    sheet.tiles.push(tile);
    this.tiles.set(key, tile);
    return tile;
  }
}
