import type { SheetMaterial } from '../look/trim-sheet.js';
import type { Steps } from '../math/steps.js';
import { toPng } from './portable-png.js';
import { mapsOf, type MapLayout, type SheetFiles, type SheetPainter, type Textures } from './textures.js';

function* paintHere(sheets: SheetMaterial[], maps: MapLayout): Steps<SheetFiles[]> {
  const files: SheetFiles[] = [];
  for (const sheet of sheets) {
    const pictures = mapsOf(sheet.paint(), maps);
    files.push(new Map(pictures.map(([name, picture, channels]) => [name, toPng(picture, channels)])));
    yield;
  }
  return files;
}

/** Starts a painter on the sheets, or else paints them and yields after each. What it returns waits for the files. */
export function* paintTextures(
  sheets: SheetMaterial[],
  maps: MapLayout,
  painter?: SheetPainter,
): Steps<() => Promise<Textures>> {
  const layouts = sheets.map(({ layout }) => layout);
  const painted = painter ? painter.paint(layouts, maps) : yield* paintHere(sheets, maps);
  return async () => new Map((await painted).map((files, i) => [sheets[i], files]));
}
