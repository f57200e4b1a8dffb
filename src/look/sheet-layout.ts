import type { Piece } from '../dress/piece.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { decalKey, decalSize } from './decals.js';
import { lookKey } from './look-name.js';
import { repeatsRound } from './pattern-map.js';
import { PATTERN_ASPECT } from './patterns.js';
import { finishKey, glows } from './shading-inputs.js';

/** Layout units are texels at full detail. A sheet is as wide as a pattern, so strips repeat along the run. */
export const PATTERN_HEIGHT = 128;
export const SHEET_WIDTH = PATTERN_HEIGHT * PATTERN_ASPECT;
/** Each tile is padded by a gutter and aligned to two gutters, so that mipmaps do not mix tiles. */
export const GUTTER = 16;

const LOOKS_PER_SHEET = 16;
const MAX_SHEET_HEIGHT = 4096;
const CELL = { width: 256, height: 128 };
const CABLE_HEIGHT = 32;
/** When all sheets together exceed this many texels, their resolution is halved, down to a minimum. */
const TEXEL_BUDGET = 2 ** 24;
const MIN_BUDGET_DETAIL = 1 / 4;

export type SheetKind = 'surfaces' | 'glow' | 'decals';
const SHEET_KINDS: SheetKind[] = ['surfaces', 'glow', 'decals'];

/** A rectangle of a sheet, gutter included. A strip spans the sheet; a cell holds rigid parts. */
export interface Tile {
  /** Tiles with equal keys look alike. */
  key: string;
  form: 'strip' | 'cell' | 'decal';
  /** One of the pieces that use it. */
  sample: Piece;
  /** How many times a strip's pattern goes round. */
  repeats: number;
  sheet: Sheet;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Sheet {
  kind: SheetKind;
  index: number;
  tiles: Tile[];
  looks: Set<string>;
  /** In layout units; a power of two. */
  height: number;
  /** The texels in one layout unit, as a power of two. */
  detail: number;
}

type TileShape = Pick<Tile, 'form' | 'repeats' | 'width' | 'height'>;

function shapeOf(piece: Piece): TileShape {
  if ('part' in piece && piece.decal) return { form: 'decal', repeats: 1, ...decalSize(piece.decal) };
  if ('part' in piece && !glows(piece)) return { form: 'cell', repeats: 1, ...CELL };
  const repeats = 'part' in piece ? 1 : repeatsRound(piece);
  const height = 'part' in piece || piece.profile === 'cable' ? CABLE_HEIGHT : repeats * PATTERN_HEIGHT;
  return { form: 'strip', repeats, width: SHEET_WIDTH, height: height + 2 * GUTTER };
}

/** Tells apart the tiles that pieces of one finish may need, without building a string for most. */
function variantOf(piece: Piece): string | number {
  if ('part' in piece) return piece.decal ? decalKey(piece.decal) : 0;
  return piece.profile === 'cable' ? -repeatsRound(piece) : repeatsRound(piece);
}

/** Packs tiles on shelves, the tallest first. */
function pack(sheet: Sheet): void {
  let [x, y, shelf] = [0, 0, 0];
  sheet.tiles.sort((a, b) => b.height - a.height || b.width - a.width || (a.key < b.key ? -1 : 1));
  for (const tile of sheet.tiles) {
    if (x + tile.width > SHEET_WIDTH) [x, y, shelf] = [0, y + shelf, 0];
    [tile.x, tile.y] = [x, y];
    x += tile.width;
    shelf = Math.max(shelf, tile.height);
  }
  sheet.height = 2 ** Math.ceil(Math.log2(y + shelf));
}

function chooseDetail(sheets: Sheet[]): void {
  const texels = sheets.reduce((sum, { height }) => sum + height * SHEET_WIDTH, 0);
  let shared = 1;
  while (texels * shared ** 2 > TEXEL_BUDGET && shared > MIN_BUDGET_DETAIL) shared /= 2;
  for (const sheet of sheets) sheet.detail = Math.max(1 / GUTTER, Math.min(shared, MAX_SHEET_HEIGHT / sheet.height));
}

/** Gives each piece of each pipe a tile. Pieces that look alike share one. */
export function layOut(
  pipes: readonly (readonly Piece[])[],
  assets: AssetLibrary,
): { sheets: Sheet[]; tiles: Tile[][] } {
  const sheetsByKind: Record<SheetKind, Sheet[]> = { surfaces: [], glow: [], decals: [] };
  const tilesByKey = new Map<string, Tile>();

  function addTile(key: string, piece: Piece, look: string): Tile {
    const decal = 'part' in piece ? piece.decal : undefined;
    const kind = decal ? 'decals' : glows(piece) ? 'glow' : 'surfaces';
    // Each distinct label counts as a look. Dials, stripes and bare arrows are few, so they join any sheet.
    const owner = !decal ? look : decal.kind === 'legend' && decal.text ? `${decal.service} ${decal.text}` : undefined;
    const sheets = sheetsByKind[kind];
    let sheet = sheets.at(-1);
    if (!sheet || (owner !== undefined && !sheet.looks.has(owner) && sheet.looks.size === LOOKS_PER_SHEET)) {
      sheets.push((sheet = { kind, index: 0, tiles: [], looks: new Set(), height: 0, detail: 1 }));
    }
    if (owner !== undefined) sheet.looks.add(owner);
    const tile = { ...shapeOf(piece), key, sample: piece, sheet, x: 0, y: 0 };
    sheet.tiles.push(tile);
    return tile;
  }

  const tiles = pipes.map((pieces) => {
    const known = new Map<Piece['finish'], Map<string | number, Tile>>();
    return pieces.map((piece) => {
      const variant = variantOf(piece);
      const variants = known.get(piece.finish) ?? known.set(piece.finish, new Map()).get(piece.finish)!;
      if (!variants.has(variant)) {
        const key = `${finishKey(piece, assets)} ${variant}`;
        if (!tilesByKey.has(key)) tilesByKey.set(key, addTile(key, piece, lookKey(pieces, assets)));
        variants.set(variant, tilesByKey.get(key)!);
      }
      return variants.get(variant)!;
    });
  });

  const sheets = SHEET_KINDS.flatMap((kind) => sheetsByKind[kind]);
  sheets.forEach((sheet, index) => {
    sheet.index = index;
    pack(sheet);
  });
  chooseDetail(sheets);
  return { sheets, tiles };
}
