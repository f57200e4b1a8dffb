import type { LevelEntry } from '../../project/level-entry.js';
import { extensionOf } from '../../project/paths.js';

/** Leaves room for a number within the 200 characters that a name may have. */
const MAX_STEM_LENGTH = 190;

/** `wanted` if it is free, else its stem with the next free number: "Pipe 2" after "Pipe 1". */
export function uniqueName(wanted: string, taken: ReadonlySet<string>): string {
  if (!taken.has(wanted)) return wanted;
  const [, stem, digits = '1'] = /^(.*?)(?: (\d{1,6}))?$/s.exec(wanted)!;
  for (let number = Number(digits) + 1; ; number++) {
    const name = `${stem.slice(0, MAX_STEM_LENGTH)} ${number}`;
    if (!taken.has(name)) return name;
  }
}

/** What the editor calls a level. */
export const levelName = ({ name, file, generate }: LevelEntry): string =>
  name ?? file?.split('/').at(-1) ?? (generate ? 'Generated level' : 'Box');

/** `gridSize` as "Grid size", `fire-water` as "Fire water". */
export function inWords(key: string): string {
  const words = key
    .replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/(?<=\w)-/g, ' ')
    .replace(
      /\b(pvc|hvac|glb|obj|uv|lod)(s?)\b/g,
      (_, initials: string, plural: string) => initials.toUpperCase() + plural,
    )
    .replace('sci fi', 'sci-fi');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A file's name, with this extension added unless it has it already. */
export const withExtension = (name: string, extension: string): string =>
  extensionOf(name) === extension ? name : `${name}.${extension}`;
