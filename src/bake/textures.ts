import { encode } from 'fast-png';
import type { Picture, SheetMaterial } from '../look/trim-sheet.js';
import type { Steps } from '../math/steps.js';
import type { BakeOptions } from '../project/bake-settings.js';
import type { Scene } from './scene.js';

export type MapName = 'color' | 'orm' | 'roughness' | 'metalness' | 'glow';

/** The PNG files of each sheet. */
export type Textures = Map<SheetMaterial, Map<MapName, Uint8Array<ArrayBuffer>>>;

/** About how often painting one sheet pauses. */
export const PAUSES_A_SHEET = 3;

const [RGB, GREEN, BLUE] = [[0, 1, 2], [1], [2]];

export function toPng({ width, height, pixels }: Picture, channels: number[]): Uint8Array<ArrayBuffer> {
  const data = new Uint8Array(width * height * channels.length);
  channels.forEach((channel, first) => {
    for (let from = channel, to = first; from < pixels.length; from += 4, to += channels.length)
      data[to] = pixels[from];
  });
  return encode({ width, height, data, channels: channels.length }) as Uint8Array<ArrayBuffer>;
}

export const sheetsOf = ({ materials }: Scene): SheetMaterial[] => [
  ...new Set(materials.flatMap((material) => ('sheet' in material ? [material.sheet] : []))),
];

/** glTF packs roughness and metalness in one picture; an MTL needs one for each. */
export function* paintTextures(sheets: SheetMaterial[], format: BakeOptions['format']): Steps<Textures> {
  const textures: Textures = new Map();
  for (const sheet of sheets) {
    const { baseColor, orm, emissive } = sheet.paint();
    const maps: [MapName, Picture, number[]][] = [['color', baseColor, RGB]];
    if (format === 'glb') maps.push(['orm', orm, RGB]);
    else maps.push(['roughness', orm, GREEN], ['metalness', orm, BLUE]);
    if (emissive) maps.push(['glow', emissive, RGB]);
    textures.set(sheet, new Map());
    for (const [name, picture, channels] of maps) {
      yield;
      textures.get(sheet)!.set(name, toPng(picture, channels));
    }
  }
  return textures;
}
