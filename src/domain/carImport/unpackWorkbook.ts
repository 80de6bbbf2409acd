import { strFromU8, Unzip, UnzipInflate, unzipSync } from 'fflate';
import { TableRefusal } from './refusal';

/** Twice what the largest table that we accept unpacks to. */
const UNPACKED_MAX_BYTES = 50 * 1024 * 1024;
/** Deflate expands at most a thousandfold, so one piece cannot overshoot the limit by much. */
const PIECE_BYTES = 4096;
const NEEDED = /\.(xml|rels)$|^mimetype$/;

function sizeGuard(): (bytes: number) => void {
  let total = 0;
  return (bytes) => {
    total += bytes;
    if (total > UNPACKED_MAX_BYTES) throw new TableRefusal('unpacksTooLarge');
  };
}

/** An archive may lie about its sizes, so they are first measured, a piece at a time. */
function measure(bytes: Uint8Array): void {
  const count = sizeGuard();
  let fresh = 0;
  const archive = new Unzip((file) => {
    file.ondata = (error, piece) => void (fresh += error ? 0 : piece.length);
    if (NEEDED.test(file.name)) file.start();
  });
  archive.register(UnzipInflate);
  for (let from = 0; from < bytes.length; from += PIECE_BYTES) {
    fresh = 0;
    archive.push(bytes.subarray(from, from + PIECE_BYTES));
    count(fresh);
  }
}

/** The XML parts of an XLSX file, by path. */
export function unpackWorkbook(bytes: Uint8Array): Record<string, Uint8Array> {
  measure(bytes);
  const count = sizeGuard();
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (NEEDED.test(name)) count(originalSize);
      return NEEDED.test(name);
    },
  });
  if (parts.mimetype && strFromU8(parts.mimetype).includes('spreadsheet')) throw new TableRefusal('ods');
  if (!parts['xl/workbook.xml']) throw new TableRefusal('format');
  return parts;
}
