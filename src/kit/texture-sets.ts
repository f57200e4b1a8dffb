// Tells textures apart by the words that texture libraries and painting tools put in their names.
import type { TextureSet } from '../project/kit-file.js';
import { baseName, extensionOf } from '../project/paths.js';
import { wordsOf } from './words.js';

/** The first that a name matches wins. */
const MAP_WORDS: [keyof TextureSet, string][] = [
  ['orm', 'orm|arm|occlusion_roughness_metallic'],
  ['normalDx', '(normal|nor|nrm)_(dx|direct_?x)'],
  ['normal', 'normal|normalgl|nor|nrm'],
  ['color', 'diff|diffuse|albedo|basecolou?r|colou?r|col|base_map'],
  ['roughness', 'roughness|rough'],
  ['occlusion', 'ao|occlusion|ambientocclusion'],
  ['metalness', 'metalness|metallic|metal'],
];
const OTHER_MAPS = 'disp|displacement|height|bump|preview|smoothness|gloss|spec|specular|opacity|emissive|emission';

export const isTexture = (file: string): boolean => ['png', 'jpg', 'jpeg'].includes(extensionOf(file));

/** A name such as `rough_metal_diff` says what the picture shows before it says what the map is for. */
function mapOf(file: string): keyof TextureSet | undefined {
  const words = wordsOf(baseName(file).replace(/\.\w+$/, ''));
  for (let end = words.length; end > 0; end--) {
    const head = words.slice(0, end).join('_');
    const endsIn = (pattern: string): boolean => new RegExp(`(^|_)(${pattern})$`).test(head);
    const found = MAP_WORDS.find(([, pattern]) => endsIn(pattern));
    if (found || endsIn(OTHER_MAPS)) return found?.[0];
  }
  return undefined;
}

/** The maps among some pictures. A lone picture is a colour. Nothing if there is no colour, or several. */
export function textureSetOf(pictures: string[]): TextureSet | undefined {
  const colors =
    pictures.length === 1 && !mapOf(pictures[0]) ? pictures : pictures.filter((file) => mapOf(file) === 'color');
  if (colors.length !== 1) return undefined;
  const set: TextureSet = { color: colors[0] };
  for (const file of pictures) if (mapOf(file)) set[mapOf(file)!] ??= file;
  if (set.normal) delete set.normalDx;
  if (set.orm) for (const packed of ['roughness', 'metalness', 'occlusion'] as const) delete set[packed];
  return set;
}

/** Finds textures for the materials that link to none: those named after each, or else the only set that there is. */
export function texturesFor(materials: string[], pictures: string[]): Record<string, TextureSet> {
  const squeezed = (name: string): string => name.toLowerCase().replace(/^(m|mi|mat)_|\.\d+$|[^a-z\d]/g, '');
  const entries = materials.flatMap((name) => {
    const named = pictures.filter((file) => squeezed(name) && squeezed(baseName(file)).includes(squeezed(name)));
    const set = textureSetOf(named) ?? (materials.length === 1 ? textureSetOf(pictures.filter(mapOf)) : undefined);
    return set ? [[name, set] as const] : [];
  });
  return Object.fromEntries(entries);
}
