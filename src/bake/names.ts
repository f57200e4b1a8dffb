import type { Vec3 } from '../math/vec3.js';
import type { Engine } from '../project/bake-settings.js';

const MAX_NAME_LENGTH = 60;

/** Godot reads these suffixes as import hints, and Unity reads `_LOD`, in any case and with any digits. */
const HINT_ENDING =
  /[-_]((conv)?col(only)?|occ(only)?|navmesh|vehicle|wheel|rigid|noimp|alpha|vcol|loop|cycle|lod)[\d_]*$/i;
/** Unreal reads these prefixes as import hints. */
const HINT_BEGINNING = /^(ucx|ubx|usp|ucp|mcdcx|socket|lod\d*)_/i;
/** Windows opens a device in place of a file with one of these names. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** A user's text as one word of letters, digits, hyphens and underscores, fit for a file name or a line of an OBJ. */
export function plainWord(text: string): string {
  const letters = [...text.replace(/[^\p{L}\p{M}\p{N}-]+/gu, '_')].slice(0, MAX_NAME_LENGTH).join('');
  const word = letters.replace(/^[-_]+|[-_]+$/g, '') || 'pipes';
  return DEVICE.test(word) ? `${word}_pipes` : word;
}

/** A user's text as a file's name, less its extension. It keeps spaces and dots, but cannot lead to another folder. */
export function fileStem(text: string): string {
  const stem = text.replace(/[\p{Cc}/\\:*?"<>|]+/gu, '_').replace(/^[\s.]+|[\s.]+$/g, '');
  return stem === '' || DEVICE.test(stem.split('.')[0]) ? plainWord(stem) : stem;
}

const numbered = (index: number): string => String(index).padStart(2, '0');

/** Names meshes, colliders and materials as an engine expects. No two are alike, and none is an import hint by accident. */
export class Names {
  private readonly taken = new Set<string>();
  /** The last suffix given to each name, so that a run of duplicates takes linear time. */
  private readonly copies = new Map<string, number>();

  constructor(private readonly engine: Engine) {}

  /** The mesh of a chunk is named after its cell, as in `hall_x2_y0_z-1`. */
  mesh(text: string, cell?: Vec3): string {
    const suffix = cell?.map((index, axis) => `_${'xyz'[axis]}${index}`).join('') ?? '';
    return this.claim(this.withoutHints(text, 'SM_') + suffix);
  }

  material(text: string): string {
    return this.claim(this.withoutHints(text, 'M_'));
  }

  lod(mesh: string, level: number): string {
    return `${mesh}_LOD${level}`;
  }

  /** `drawn` is the mesh's name at full detail, by which Unreal finds a collider's owner. */
  collider(mesh: string, drawn: string, index: number): string {
    if (this.engine === 'unreal') return `UCX_${drawn}_${numbered(index)}`;
    const name = this.claim(`${mesh}_collider_${numbered(index)}`);
    return this.engine === 'godot' ? `${name}-colonly` : name;
  }

  private withoutHints(text: string, unrealPrefix: string): string {
    const word = `${this.engine === 'unreal' ? unrealPrefix : ''}${plainWord(text)}`;
    // A LOD or collider name appends an underscore, which could complete a prefix.
    const begun = HINT_BEGINNING.test(`${word}_`) ? `pipe_${word}` : word;
    return HINT_ENDING.test(begun) ? `${begun}_pipe` : begun;
  }

  private claim(wanted: string): string {
    let copy = this.copies.get(wanted.toLowerCase()) ?? 1;
    let name = wanted;
    while (this.taken.has(name.toLowerCase())) name = `${wanted}-${++copy}`;
    this.copies.set(wanted.toLowerCase(), copy);
    this.taken.add(name.toLowerCase());
    return name;
  }
}
