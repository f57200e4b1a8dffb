import { heightOf, SHEET_WIDTH, type Sheet, type Tile } from './sheet-layout.js';

/** Some rows of a sheet, or all of them, with the tiles that lie there. */
export interface Band extends Pick<Sheet, 'kind' | 'tiles' | 'height' | 'detail'> {
  /** On a sheet that is a guess: tiles that are likely too, but whose places cannot be known. */
  unplaced?: Tile[];
}

/** Units. A band of this height stays in the processor's cache while it is painted. */
const BAND_HEIGHT = 256;

/** Bands with equal keys have the same pictures. */
export const bandKey = ({ kind, tiles, height, detail }: Band): string =>
  JSON.stringify([kind, height, detail, tiles.map(({ key, x, y }) => [key, x, y])]);

const isStrip = ({ form, decal }: Tile): boolean => form.width === SHEET_WIDTH && !decal;

/** The heights at which a sheet is cut, from 0 to its own. */
function cutsOf({ tiles, height, detail }: Band): number[] {
  const bottom = Math.max(...tiles.map((tile) => tile.y + heightOf(tile)));
  const edges = new Set(tiles.flatMap((tile) => (isStrip(tile) ? [tile.y, tile.y + heightOf(tile)] : [])));
  const places = new Set([...tiles.map(({ y }) => y), bottom]);
  for (let y = bottom; y < height; y += BAND_HEIGHT) places.add(y);
  const cuts = [0];
  for (const y of [...places].sort((a, b) => a - b)) {
    const isDue = edges.has(y) || y - cuts.at(-1)! >= BAND_HEIGHT;
    if (isDue && y > 0 && y < height && Number.isInteger(y * detail)) cuts.push(y);
  }
  return [...cuts, height];
}

/** Cuts a sheet between its shelves. The strip of a run or of long parts is a band by itself, and so is the same on any sheet. */
export function bandsOf(sheet: Band): Band[] {
  const { kind, tiles, detail } = sheet;
  const cuts = cutsOf(sheet);
  return cuts.slice(1).map((bottom, i) => {
    const own = tiles.filter(({ y }) => y >= cuts[i] && y < bottom);
    return { kind, tiles: own.map((tile) => ({ ...tile, y: tile.y - cuts[i] })), height: bottom - cuts[i], detail };
  });
}
