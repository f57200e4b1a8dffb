import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';

const CHECKSUM_BYTES = 4;

/**
 * A file of what V8 compiled from a source. V8 trusts such code, so it is given only to the Node that made it, and only
 * while neither it nor the source has changed.
 */
export class SavedCode {
  private readonly path: string;

  constructor(
    stem: string,
    private readonly source: Uint8Array,
  ) {
    this.path = `${stem}.node-${process.versions.node}-${process.platform}-${process.arch}.cache`;
  }

  read(): Buffer | undefined {
    if (!existsSync(this.path)) return undefined;
    const bytes = readFileSync(this.path);
    const code = bytes.subarray(0, -CHECKSUM_BYTES);
    return this.checksumOf(code).equals(bytes.subarray(-CHECKSUM_BYTES)) ? code : undefined;
  }

  write(code: Uint8Array): void {
    writeFileSync(this.path, Buffer.concat([code, this.checksumOf(code)]));
  }

  private checksumOf(code: Uint8Array): Buffer {
    return Buffer.from(Uint32Array.of(crc32(code, crc32(this.source))).buffer);
  }
}
