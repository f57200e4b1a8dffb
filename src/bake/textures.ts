import { encode } from 'fast-png';
import type { Picture, SheetMaterial, SheetTextures } from '../look/trim-sheet.js';
import type { Steps } from '../math/steps.js';
import type { Scene } from './scene.js';

/** The texture files of a format. Each takes some channels (0 is red) of one of a sheet's pictures. */
export type MapLayout = Record<string, [picture: keyof SheetTextures, ...channels: number[]]>;

/** The PNG files of each sheet, by their names in the layout. */
export type Textures = Map<SheetMaterial, Map<string, Uint8Array<ArrayBuffer>>>;

/** What all the textures of a typical sheet compress to. */
export const PNG_BYTES_PER_TEXEL = 1;

/** About how many times the painting of one sheet yields. */
export const YIELDS_PER_SHEET = 3;

export function toPng({ width, height, pixels }: Picture, channels: number[]): Uint8Array<ArrayBuffer> {
  const data = new Uint8Array(width * height * channels.length);
  channels.forEach((channel, first) => {
    for (let from = channel, to = first; from < pixels.length; from += 4, to += channels.length)
      data[to] = pixels[from];
  });
  return encode({ width, height, data, channels: channels.length }) as Uint8Array<ArrayBuffer>;
}

export const sheetsOf = ({ materials }: Pick<Scene, 'materials'>): SheetMaterial[] => [
  ...new Set(materials.flatMap((material) => ('sheet' in material ? [material.sheet] : []))),
];

export function* paintTextures(sheets: SheetMaterial[], maps: MapLayout): Steps<Textures> {
  const textures: Textures = new Map();
  for (const sheet of sheets) {
    const files = textures.set(sheet, new Map()).get(sheet)!;
    const pictures = sheet.paint();
    for (const [name, [picture, ...channels]] of Object.entries(maps)) {
      yield;
      if (pictures[picture]) files.set(name, toPng(pictures[picture], channels));
    }
  }
  return textures;
}
