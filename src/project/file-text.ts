import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import isValidUtf8 from 'utf-8-validate/fallback.js';
import { InputError } from './input-error.js';

export function checkFileSize(fileName: string, bytes: number, maxBytes: number): void {
  if (bytes > maxBytes) throw new InputError(`${fileName}: is larger than the limit of ${maxBytes / 2 ** 20} MiB`);
}

/** Decodes UTF-8, UTF-16 with a byte order mark, or Windows-1252, in which Excel saves plain CSV. */
export const textOf = (bytes: Uint8Array): string =>
  legacyHookDecode(bytes, isValidUtf8(bytes) ? 'utf-8' : 'windows-1252');

/** The file with one byte for each ASCII character, for parsers that scan bytes. Only UTF-16 has to be copied. */
export const asciiCompatible = (bytes: Uint8Array): Uint8Array =>
  getBOMEncoding(bytes)?.startsWith('utf-16') ? new TextEncoder().encode(textOf(bytes)) : bytes;
