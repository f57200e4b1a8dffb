import { encode } from 'fast-png';
import { wordsOf } from '../look/color.js';
import type { Picture, SheetMaterial, SheetTextures } from '../look/trim-sheet.js';
import type { Steps } from '../math/steps.js';
import type { Scene } from './scene.js';

/** The texture files of a format. Each takes some channels (0 is red) of one of a sheet's pictures. */
export type MapLayout = Record<string, [picture: keyof SheetTextures, ...channels: number[]]>;

/** The PNG files of each sheet, by their names in the layout. */
export type Textures = Map<SheetMaterial, Map<string, Png>>;
type Png = Uint8Array<ArrayBuffer>;

/** What all the textures of a typical sheet compress to. */
export const PNG_BYTES_PER_TEXEL = 1;

/** About how many times the painting of one sheet yields. */
export const YIELDS_PER_SHEET = 4;

/** Encodes one channel of a picture as a grey PNG, or its first three as a colour one. */
export type PngEncoder = (picture: Picture, channels: number[]) => Png | Promise<Png>;

/** The bytes of one channel of a picture, or of its first three, with `gap` zeros before each row. */
export function pickChannels(picture: Picture, channels: number[], gap = 0): Uint8Array {
  const { width, height, pixels } = picture;
  const rowBytes = gap + width * channels.length;
  const data = new Uint8Array(rowBytes * height + 1);
  const [words, view] = [wordsOf(picture), new DataView(data.buffer)];
  for (let y = 0; y < height; y++) {
    let [from, to] = [y * width, y * rowBytes + gap];
    const end = from + width;
    if (channels.length === 1) for (; from < end; from++) data[to++] = pixels[from * 4 + channels[0]];
    // A whole word is quicker to write than three bytes. The next pixel overwrites its fourth.
    else for (; from < end; from++, to += 3) view.setInt32(to, words[from] & 0xffffff, true);
  }
  return data.subarray(0, -1);
}

export function toPng(picture: Picture, channels: number[]): Png {
  const { width, height } = picture;
  return encode({ width, height, data: pickChannels(picture, channels), channels: channels.length }) as Png;
}

export const sheetsOf = ({ materials }: Pick<Scene, 'materials'>): SheetMaterial[] => [
  ...new Set(materials.flatMap((material) => ('sheet' in material ? [material.sheet] : []))),
];

/** Paints the sheets and starts to encode them. The function that it returns waits for the encoder. */
export function* paintTextures(
  sheets: SheetMaterial[],
  maps: MapLayout,
  encodePng: PngEncoder = toPng,
): Steps<() => Promise<Textures>> {
  const started: [SheetMaterial, string, Png | Promise<Png>][] = [];
  for (const sheet of sheets) {
    const pictures = sheet.paint();
    for (const [name, [picture, ...channels]] of Object.entries(maps)) {
      yield;
      if (pictures[picture]) started.push([sheet, name, encodePng(pictures[picture], channels)]);
    }
  }
  return async () => {
    const textures: Textures = new Map(sheets.map((sheet) => [sheet, new Map<string, Png>()]));
    for (const [sheet, name, png] of started) textures.get(sheet)!.set(name, await png);
    return textures;
  };
}
