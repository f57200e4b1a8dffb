import type { Piece, RigidPiece } from '../dress/piece.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { UvLayout } from '../parts/part-mesh.js';
import { DECAL_BORDER } from './decals.js';
import { paintSheet, type SheetTextures } from './paint-sheet.js';
import { periodOf, phaseOf, RIGID_PATTERN_SIZE, seedOf, uvScaleOf } from './pattern-map.js';
import { GLOW_PERIOD } from './shade.js';
import { GUTTER, layOut, PATTERN_HEIGHT, SHEET_WIDTH, type SheetKind, type Tile } from './sheet-layout.js';
import { glows } from './shading-inputs.js';

export type { Picture } from './color.js';
export { finishName } from './look-name.js';
export type { SheetTextures } from './paint-sheet.js';
export { GLOW_PERIOD } from './shade.js';

export interface SheetMaterial {
  /** Such as `pipe-surfaces`, or `pipe-surfaces-2` for a second sheet. */
  name: string;
  /** On a `glow` sheet, U is the distance along the run over `GLOW_PERIOD`, so scrolling it makes the glow flow. */
  kind: SheetKind;
  /** Materials with equal keys have the same textures. */
  key: string;
  /** The texels of each of its textures. */
  texels: number;
  /** Paints the textures anew, which is most of the work. `mirrored` flips decals, to read in a mirror image. */
  paint(options?: { mirrored: boolean }): SheetTextures;
}

/**
 * Where a piece lies on the sheets: U = uu × u + uv × v + u0, and V = vu × u + vv × v + v0, with (0, 0) at the top
 * left. (u, v) is a part's own UV, or for a swept piece (metres along the whole run, `around`). Swept pieces of one
 * pipe, finish and section get equal placements, so their rings can be welded.
 */
export interface Placement {
  /** An index into `materials`. */
  material: number;
  uu: number;
  uv: number;
  u0: number;
  vu: number;
  vv: number;
  v0: number;
}

export interface TrimSheet {
  materials: SheetMaterial[];
  /** By pipe, then by piece. */
  placements: Placement[][];
}

const UNITS_PER_METRE = PATTERN_HEIGHT / RIGID_PATTERN_SIZE;
/** How much more a large part's pattern may be stretched one way than the other. */
const MAX_STRETCH = 3;
/** A glowing band shows a single phase of the pulse. It spans this much U so that its UVs have an area. */
const SLIVER = 1e-3;

function upright({ sheet }: Tile, uu: number, u0: number, height: number, top: number): Placement {
  return { material: sheet.index, uu, uv: 0, u0, vu: 0, vv: height / sheet.height, v0: top / sheet.height };
}

/** Places a part in its cell at the pipe's texel density, or scaled down where it would not fit. */
function placeInCell(piece: RigidPiece, tile: Tile, layout: UvLayout): Placement {
  const { min, span } = layout;
  const { metres, long } = uvScaleOf(piece, layout);
  const sizes = [metres[0] * span[0] * UNITS_PER_METRE, metres[1] * span[1] * UNITS_PER_METRE];
  const short = 1 - long;
  const roomX = tile.width - 2 * GUTTER;
  const roomY = tile.height - 2 * GUTTER;
  const fit = Math.min(1, roomY / sizes[short], (MAX_STRETCH * roomX) / sizes[long]);
  const width = Math.min(roomX, sizes[long] * fit);
  const height = sizes[short] * fit;
  const across = width / span[long] / SHEET_WIDTH;
  const down = height / span[short] / tile.sheet.height;
  return {
    material: tile.sheet.index,
    uu: across * short,
    uv: across * long,
    u0: (tile.x + GUTTER + (roomX - width) * seedOf(piece)) / SHEET_WIDTH - across * min[long],
    vu: down * long,
    vv: down * short,
    v0: (tile.y + GUTTER + (roomY - height) * seedOf(piece, 1)) / tile.sheet.height - down * min[short],
  };
}

function place(piece: Piece, tile: Tile, phase: number, assets: AssetLibrary): Placement {
  const { x, y, width, height, sheet } = tile;
  if ('profile' in piece) {
    return upright(tile, 1 / periodOf(piece), glows(piece) ? 0 : phase, height - 2 * GUTTER, y + GUTTER);
  }
  if (tile.form === 'cell') return placeInCell(piece, tile, assets.part(piece.part).uvLayout);
  if (tile.form === 'strip') return upright(tile, SLIVER, piece.distance / GLOW_PERIOD, 1, y + height / 2);
  const border = Math.floor(DECAL_BORDER * sheet.detail) / sheet.detail;
  return upright(tile, (width - 2 * border) / SHEET_WIDTH, (x + border) / SHEET_WIDTH, height - 2 * border, y + border);
}

/** Lays out the pieces of some pipes. Up to 16 looks take at most 3 materials. The same input gives the same sheets. */
export function buildTrimSheet(pipes: readonly (readonly Piece[])[], assets: AssetLibrary): TrimSheet {
  const { sheets, tiles } = layOut(pipes, assets);
  const counts = { surfaces: 0, glow: 0, decals: 0 };
  const materials = sheets.map((sheet): SheetMaterial => {
    const count = ++counts[sheet.kind];
    return {
      name: `pipe-${sheet.kind}${count > 1 ? `-${count}` : ''}`,
      kind: sheet.kind,
      key: JSON.stringify([sheet.detail, ...sheet.tiles.map(({ key }) => key)]),
      texels: SHEET_WIDTH * sheet.height * sheet.detail ** 2,
      paint: (options) => paintSheet(sheet, assets, options?.mirrored ?? false),
    };
  });
  const placements = pipes.map((pieces, pipe) => {
    const phase = phaseOf(pieces);
    return pieces.map((piece, i) => place(piece, tiles[pipe][i], phase, assets));
  });
  return { materials, placements };
}
