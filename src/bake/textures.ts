import type { Band } from '../look/bands.js';
import { wordsOf } from '../look/color.js';
import type { Picture, SheetMaterial, SheetTextures } from '../look/trim-sheet.js';
import type { Scene } from './scene.js';

/** The texture files of a format. Each takes some channels (0 is red) of one of a sheet's pictures. */
export type MapLayout = Record<string, [picture: keyof SheetTextures, ...channels: number[]]>;

/** The PNG files of a sheet, by their names in the layout. */
export type SheetFiles = Map<string, Png>;
export type Textures = Map<SheetMaterial, SheetFiles>;
type Png = Uint8Array<ArrayBuffer>;

/** What the textures of a typical sheet compress to together, for each painted texel. */
export const PNG_BYTES_PER_TEXEL = { surfaces: 3, glow: 1.1, decals: 0.3 };

/** Paints the sheets of one bake and encodes their files, without holding up the caller. */
export interface SheetPainter {
  paint(sheets: Band[], maps: MapLayout): Promise<SheetFiles[]>;
  /** Starts on sheets that are likely to have bands in common with those that `paint` will get. */
  paintAhead?(sheets: Band[], maps: MapLayout): unknown;
}

/** Four pixels make three whole words, which are quicker to write than bytes. */
function packFours(words: Int32Array, from: number, end: number, bytes: DataView, to: number): void {
  for (; from < end; from += 4, to += 12) {
    const second = words[from + 1];
    const third = words[from + 2];
    const fourth = words[from + 3];
    bytes.setInt32(to, (words[from] & 0xffffff) | (second << 24), true);
    bytes.setInt32(to + 4, ((second >> 8) & 0xffff) | (third << 16), true);
    bytes.setInt32(to + 8, ((third >> 16) & 0xff) | (fourth << 8), true);
  }
}

function packRow(words: Int32Array, from: number, end: number, bytes: DataView, to: number): void {
  const whole = (end - from) & ~3;
  packFours(words, from, from + whole, bytes, to);
  // The next pixel overwrites the fourth byte.
  for (let x = whole; from + x < end; x++) bytes.setInt32(to + 3 * x, words[from + x], true);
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
  for (let y = 1; y < height; y++) packRow(words, y * width, (y + 1) * width, bytes, y * rowBytes + gap);
  for (let y = 0; gap && y < height; y++) pixels[y * rowBytes] = 0;
  return pixels.subarray(0, rowBytes * height);
}

export const sheetsOf = ({ materials }: Pick<Scene, 'materials'>): SheetMaterial[] => [
  ...new Set(materials.flatMap((material) => ('sheet' in material ? [material.sheet] : []))),
];

/** Those of a format's texture files that a sheet has a picture for. */
export const mapsOf = (pictures: SheetTextures, maps: MapLayout): [name: string, Picture, channels: number[]][] =>
  Object.entries(maps).flatMap(([name, [picture, ...channels]]) =>
    pictures[picture] ? [[name, pictures[picture], channels]] : [],
  );
