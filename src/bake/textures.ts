import { wordsOf } from '../look/color.js';
import type { Picture, SheetMaterial, SheetTextures } from '../look/trim-sheet.js';
import type { Steps } from '../math/steps.js';
import type { Scene } from './scene.js';

/** The texture files of a format. Each takes some channels (0 is red) of one of a sheet's pictures. */
export type MapLayout = Record<string, [picture: keyof SheetTextures, ...channels: number[]]>;

/** The PNG files of a sheet, by their names in the layout. */
export type SheetFiles = Map<string, Png>;
export type Textures = Map<SheetMaterial, SheetFiles>;
type Png = Uint8Array<ArrayBuffer>;

/** What the textures of a typical sheet compress to together, for each painted texel. */
export const PNG_BYTES_PER_TEXEL = { surfaces: 3, glow: 1.1, decals: 0.3 };

/** Encodes one channel of a picture as a grey PNG, or its first three as a colour one, which may spoil the picture. */
export type PngEncoder = (picture: Picture, channels: number[]) => Png | Promise<Png>;

/** A whole word is quicker to write than three bytes. The next pixel overwrites its fourth. */
function packRow(words: Int32Array, from: number, end: number, bytes: DataView, to: number): void {
  for (; from < end; from++, to += 3) bytes.setInt32(to, words[from] & 0xffffff, true);
}

/**
 * The bytes of one channel of a picture, or of its first three, with a zero before each row if `gap` is 1. Three
 * channels are packed into the picture's own memory, which is much quicker than to claim more.
 */
export function pickChannels(picture: Picture, channels: number[], gap: 0 | 1 = 0): Uint8Array {
  const { width, height, pixels } = picture;
  const rowBytes = gap + width * channels.length;
  if (channels.length === 1) {
    const grey = new Uint8Array(rowBytes * height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) grey[y * rowBytes + gap + x] = pixels[(y * width + x) * 4 + channels[0]];
    }
    return grey;
  }
  const [words, bytes] = [wordsOf(picture), new DataView(pixels.buffer)];
  // The first row would overwrite what it has yet to read.
  packRow(words.slice(0, width), 0, width, bytes, gap);
  if (gap) pixels[0] = 0;
  for (let y = 1; y < height; y++) packRow(words, y * width, (y + 1) * width, bytes, y * rowBytes + gap);
  return pixels.subarray(0, rowBytes * height);
}

export const sheetsOf = ({ materials }: Pick<Scene, 'materials'>): SheetMaterial[] => [
  ...new Set(materials.flatMap((material) => ('sheet' in material ? [material.sheet] : []))),
];

export async function encodeMaps(pictures: SheetTextures, maps: MapLayout, encodePng: PngEncoder): Promise<SheetFiles> {
  const files = Object.entries(maps).flatMap(([name, [picture, ...channels]]) =>
    pictures[picture]
      ? Promise.resolve(encodePng(pictures[picture], channels)).then((png) => [name, png] as const)
      : [],
  );
  return new Map(await Promise.all(files));
}

/** Paints and encodes sheets away from this thread. It resolves to undefined if it cannot. */
export type SheetPainter = (sheets: SheetMaterial[], maps: MapLayout) => Promise<SheetFiles[] | undefined>;

/** Starts to paint and encode the sheets, and yields after each. The function that it returns waits for the files. */
export function* paintTextures(
  sheets: SheetMaterial[],
  maps: MapLayout,
  encodePng: PngEncoder,
  painter?: SheetPainter,
): Steps<() => Promise<Textures>> {
  const paintHere = (sheet: SheetMaterial): Promise<SheetFiles> => encodeMaps(sheet.paint(), maps, encodePng);
  const elsewhere = painter?.(sheets, maps);
  const started: Promise<SheetFiles>[] = [];
  for (const sheet of painter ? [] : sheets) {
    started.push(paintHere(sheet));
    yield;
  }
  return async () => {
    const files = (await elsewhere) ?? (await Promise.all(painter ? sheets.map(paintHere) : started));
    return new Map(sheets.map((sheet, i) => [sheet, files[i]]));
  };
}
