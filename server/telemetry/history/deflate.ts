/** Raw deflate. Setting zlib up takes longer than short data does, so it gets little memory, and the shortest goes round it. */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Bytes } from '../tables';

const SHORT = { length: 8192, options: { level: 2, windowBits: 12, memLevel: 4, chunkSize: 4096 } };
/** RFC 1951's last block, not compressed: this byte, the length, and the length with its bits turned over. */
const STORED = { mark: 1, header: 5 };

export function deflate(data: Buffer, longestStored = 1024): Buffer {
  if (data.length > longestStored)
    return deflateRawSync(data, data.length < SHORT.length ? SHORT.options : {});
  const header = Buffer.alloc(STORED.header, STORED.mark);
  header.writeInt16LE(~data.length, header.writeInt16LE(data.length, 1));
  return Buffer.concat([header, data]);
}

export function inflate(data: Bytes): Buffer {
  const bytes = Buffer.from(new Uint8Array(data));
  return bytes[0] === STORED.mark ? bytes.subarray(STORED.header) : inflateRawSync(bytes);
}
