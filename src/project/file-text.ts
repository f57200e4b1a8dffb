import { InputError } from './input-error.js';

export function checkFileSize(fileName: string, bytes: number, mostBytes: number): void {
  if (bytes > mostBytes) throw new InputError(`${fileName}: is larger than the limit of ${mostBytes / 2 ** 20} MiB`);
}

/** Text in another encoding is refused: it would garble names, and the next save would keep them so. */
export function textOf(bytes: Uint8Array, fileName: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${fileName}: this is not UTF-8 text; save it again as UTF-8`);
  }
}
