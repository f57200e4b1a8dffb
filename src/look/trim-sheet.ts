import type { Piece, SweptPiece } from '../dress/piece.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { BUILT_IN_SURFACES } from '../parts/surfaces.js';
import { chartUvs, CHARTS, type Chart } from './charts.js';
import { DECAL_BORDER } from './decals.js';
import { Painter, type SheetTextures } from './paint-sheet.js';
import type { Placement } from './placement.js';
import {
  gutterOf,
  MAX_SHEET_HEIGHT,
  SHEET_WIDTH,
  SheetLayout,
  type Sheet,
  type SheetKind,
  type Tile,
} from './sheet-layout.js';
import { isSameSection } from './stations.js';
import { phaseOf, stretchesOf } from './stretches.js';
import { decalFit, partFit, repeatingFit, stripOf, type TileFit } from './tile-fit.js';

export type { Picture } from './color.js';
export type { SheetTextures } from './paint-sheet.js';
export type { Placement } from './placement.js';
export { GLOW_PERIOD } from './shade.js';

/** A sheet of decals has no map for this. */
export const DECAL_ROUGHNESS = BUILT_IN_SURFACES.print.roughness;

export interface SheetMaterial {
  /** Such as `pipe-surfaces`, or `pipe-surfaces-2` for a second sheet. */
  name: string;
  /** On a `glow` sheet, U is the distance along the run over `GLOW_PERIOD`, so scrolling it makes the glow flow. */
  kind: SheetKind;
  /** Materials with equal keys have the same textures. */
  key: string;
  /** How many texels its tiles cover. */
  texels: number;
  /** Its tiles, which can be posted to another thread for a `Painter`. */
  layout: Sheet;
  /** Paints the textures anew, which is most of the work. `mirrored` flips decals, to read in a mirror image. */
  paint(options?: { mirrored: boolean }): SheetTextures;
}

export interface TrimSheet {
  materials: SheetMaterial[];
  /** By pipe, then by piece. */
  placements: Placement[][];
}

export interface TrimSheetOptions {
  /** The most texels on a side of a texture. Default 4,096. */
  textureSize?: number;
  /** Whether runs may be cut so that wear gathers at their joints. Default true. */
  cuts?: boolean;
}

const UNWRAPS = Object.fromEntries(
  (Object.keys(CHARTS) as Chart[]).map((chart): [Chart, Placement['unwrap']] => [
    chart,
    (mesh) => chartUvs(mesh, chart),
  ]),
);

/** Moves a placement from its tile's units to its sheet's UVs. */
function moveToSheet(placement: Placement, { x, y, form, sheet, decal }: Tile): void {
  // A decal's border is a whole number of texels.
  if (decal) {
    const { uu, u0, vv, v0 } = decalFit(decal, Math.floor(DECAL_BORDER * sheet.detail) / sheet.detail);
    Object.assign(placement, { uu, u0, vv, v0 });
  }
  placement.material = sheet.index;
  placement.uu /= SHEET_WIDTH;
  placement.uv /= SHEET_WIDTH;
  placement.u0 = (placement.u0 + x) / SHEET_WIDTH;
  placement.vu /= sheet.height;
  placement.vv /= sheet.height;
  placement.v0 = (placement.v0 + y + gutterOf(form)) / sheet.height;
}

/** Lays out the pieces of some pipes. Up to 16 looks take at most 3 materials. The same input gives the same sheets. */
export function buildTrimSheet(
  pipes: readonly (readonly Piece[])[],
  assets: AssetLibrary,
  { textureSize = MAX_SHEET_HEIGHT, cuts = true }: TrimSheetOptions = {},
): TrimSheet {
  const layout = new SheetLayout(assets);
  const [placed, tiles]: [Placement[], Tile[]] = [[], []];
  const placements = pipes.map((pieces) => {
    function place(piece: Piece, { form, uu, uv, u0, vu, vv, v0 }: TileFit): Placement {
      const unwrap = form.chart && UNWRAPS[form.chart];
      const placement = { material: 0, uu, uv, u0, vu, vv, v0, unwrap, stretches: undefined };
      placed.push(placement);
      tiles.push(layout.tileFor(piece, form, pieces));
      return placement;
    }
    const phase = phaseOf(pieces);
    const stretchesByPiece = cuts ? stretchesOf(pieces, assets) : undefined;
    // The straights and bends of a run mostly lie alike, and then share their placement.
    let last: { piece: SweptPiece; placement: Placement } | undefined;
    function placeRepeating(piece: SweptPiece): Placement {
      if (last?.piece.finish !== piece.finish || !isSameSection(last.piece, piece))
        last = { piece, placement: place(piece, repeatingFit(piece, stripOf(piece, false, assets), phase)) };
      return last.placement;
    }
    return pieces.map((piece, i) => {
      if ('part' in piece) return place(piece, partFit(piece, pieces[i + 1], assets));
      const stretches = stretchesByPiece?.get(piece);
      if (!stretches) return placeRepeating(piece);
      const uncut = place(piece, repeatingFit(piece, stretches[0].fit.form, phase));
      uncut.stretches = stretches.map(({ from, to, fit }) => ({ from, to, fit: place(piece, fit) }));
      return uncut;
    });
  });
  const sheets = layout.finish(textureSize);
  placed.forEach((placement, i) => moveToSheet(placement, tiles[i]));

  const counts = { surfaces: 0, glow: 0, decals: 0 };
  const materials = sheets.map((sheet): SheetMaterial => {
    const count = ++counts[sheet.kind];
    return {
      name: `pipe-${sheet.kind}${count > 1 ? `-${count}` : ''}`,
      kind: sheet.kind,
      key: JSON.stringify([sheet.detail, ...sheet.tiles.map(({ key }) => key)]),
      texels: sheet.tiles.reduce((sum, { form }) => sum + form.width * form.height, 0) * sheet.detail ** 2,
      layout: sheet,
      paint: (options) => new Painter(options?.mirrored).paint(sheet),
    };
  });
  return { materials, placements };
}
