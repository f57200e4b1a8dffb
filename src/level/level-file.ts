import { InputError } from '../project/input-error.js';
import { quote } from '../project/describe-issue.js';
import type { LevelImage } from './level.js';
import { checkLimit } from './limits.js';
import type { FileSource } from './model.js';
import { baseName, extensionOf, folderOf, normalizePath, staysInFolder } from '../project/paths.js';

const IMAGE_TYPES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['webp', 'image/webp'],
  ['avif', 'image/avif'],
  ['bmp', 'image/bmp'],
]);

const TEXTURE_FOLDERS = ['', 'textures/', 'Textures/'];

/** The type of a picture that browsers can show, by its file name. */
export const imageTypeOf = (path: string): string | undefined => IMAGE_TYPES.get(extensionOf(path));

/** A level file being read, and its only way to other files: those in its own folder and below. */
export class LevelFile {
  readonly sideFiles = new Set<string>();
  readonly warnings = new Set<string>();
  private readonly images = new Map<string, Promise<LevelImage | undefined>>();
  private bytesRead: number;

  constructor(
    readonly name: string,
    readonly bytes: Uint8Array,
    private readonly source: FileSource,
  ) {
    this.bytesRead = bytes.length;
  }

  error(cause: string): InputError {
    return new InputError(`${this.name}: ${cause}`);
  }

  warn(cause: string): void {
    this.warnings.add(`${this.name}: ${cause}`);
  }

  /** A side file that holds triangles. */
  async readRequired(reference: string): Promise<Uint8Array> {
    if (!staysInFolder(reference)) {
      throw this.error(`it points at ${quote(reference)}, but only files in its own folder are read`);
    }
    const bytes = await this.read(reference);
    if (!bytes) throw this.error(`it needs the file ${quote(reference)}, which is missing`);
    return bytes;
  }

  /** A side file that only affects the look. Exporters often write the artist's own path, so its bare name is tried too. */
  async readOptional(reference: string): Promise<Uint8Array | undefined> {
    for (const path of new Set([reference, ...TEXTURE_FOLDERS.map((folder) => folder + baseName(reference))])) {
      const bytes = staysInFolder(path) ? await this.read(path) : undefined;
      if (bytes) return bytes;
    }
    this.warn(`${quote(reference)} is not in its folder, so some surfaces are drawn plain`);
    return undefined;
  }

  readImage(reference: string): Promise<LevelImage | undefined> {
    const image = this.images.get(reference) ?? this.readNewImage(reference);
    this.images.set(reference, image);
    return image;
  }

  private async readNewImage(reference: string): Promise<LevelImage | undefined> {
    const mimeType = imageTypeOf(reference);
    if (!mimeType) {
      this.warn(`${quote(reference)} is not a PNG, JPEG or WebP picture, so some surfaces are drawn plain`);
      return undefined;
    }
    const bytes = await this.readOptional(reference);
    return bytes && { bytes, mimeType };
  }

  private async read(reference: string): Promise<Uint8Array | undefined> {
    const path = normalizePath(folderOf(this.name) + reference);
    const bytes = await this.source(path);
    if (!bytes) return undefined;
    this.sideFiles.add(path);
    this.bytesRead += bytes.length;
    checkLimit(`${this.name} with its side files`, 'bytes', this.bytesRead);
    return bytes;
  }
}
