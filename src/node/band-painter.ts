import { setImmediate } from 'node:timers/promises';
import { mapsOf, type MapLayout, type SheetFiles, type SheetPainter } from '../bake/textures.js';
import { bandKey, bandsOf, type Band } from '../look/bands.js';
import { Painter, type Canvas } from '../look/paint-sheet.js';
import { compressPart, joinPng, type PngPart } from './png.js';

/** How many bands may be in hand at once: one is painted while the others are compressed. */
const CANVASES = 3;

type BandParts = [name: string, part: PngPart][];

/** Paints and compresses sheets a band at a time, in the same little memory. No band is done twice. */
export class BandPainter {
  private readonly painter = new Painter();
  private readonly done = new Map<string, Promise<BandParts>>();
  private readonly spare: Canvas[] = [];
  /** The sheets that are being painted ahead, if any. */
  private ahead?: Band[];

  /** Does the bands of some likely sheets one by one, and then their unplaced tiles, until it is given other sheets. */
  async paintAhead(sheets: Band[], maps: MapLayout): Promise<void> {
    this.ahead = sheets;
    for (const band of sheets.flatMap(bandsOf)) {
      if (this.ahead === sheets && band.tiles.length > 0) await this.partsOf(band, maps);
    }
    for (const { unplaced = [], detail } of sheets) {
      for (const tile of unplaced) if (this.ahead === sheets) await setImmediate(this.painter.keep(tile, detail));
    }
  }

  async paint(sheets: Band[], maps: MapLayout): Promise<SheetFiles[]> {
    this.ahead = undefined;
    const bands = sheets.map(bandsOf);
    const waiting = bands.flat().values();
    const work = async (): Promise<void> => {
      for (const band of waiting) await this.partsOf(band, maps);
    };
    await Promise.all(Array.from({ length: CANVASES }, work));
    return Promise.all(bands.map((own) => this.filesOf(own, maps)));
  }

  private async filesOf(bands: Band[], maps: MapLayout): Promise<SheetFiles> {
    const parts = await Promise.all(bands.map((band) => this.partsOf(band, maps)));
    return new Map(parts[0].map(([name], map) => [name, joinPng(parts.map((own) => own[map][1]))]));
  }

  private partsOf(band: Band, maps: MapLayout): Promise<BandParts> {
    const key = JSON.stringify(maps) + bandKey(band);
    return this.done.get(key) ?? this.done.set(key, this.make(band, maps)).get(key)!;
  }

  private async make(band: Band, maps: MapLayout): Promise<BandParts> {
    const [canvas, started] = [this.spare.pop() ?? {}, [] as Promise<BandParts[number]>[]];
    const pictures = this.painter.paint(band, canvas);
    for (const [name, picture, channels] of mapsOf(pictures, maps)) {
      const hasShades = band.kind !== 'decals' && picture !== pictures.normal;
      started.push(compressPart(picture, channels, hasShades).then((part) => [name, part]));
      // Work ahead is in no hurry, and on several threads at once it would crowd out the routing.
      if (this.ahead) await started.at(-1);
    }
    const parts = await Promise.all(started);
    this.spare.push(canvas);
    return parts;
  }
}

/** Paints on the calling thread, which has no time to spare for painting ahead. */
export const NODE_PAINTER: SheetPainter = { paint: (sheets, maps) => new BandPainter().paint(sheets, maps) };
