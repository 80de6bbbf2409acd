import { strFromU8, strToU8, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import type { Grid } from './findCars';
import { TableRefusal } from './refusal';
import { unpackWorkbook } from './unpackWorkbook';

/** The reader fills the whole rectangle up to the farthest cell. */
const SHEET_MAX_CELLS = 5_000_000;
/** A spreadsheet keeps 15 digits of a number. */
const FIRST_INEXACT = 1e15;

/** Drops cells and rows that hold only formatting, which may reach the very end of a sheet. */
function trimSheet(part: Uint8Array): Uint8Array {
  const xml = strFromU8(part)
    .replace(/<(?:c r|row r|dimension ref)="[^<>]*\/>/g, '')
    .replace(/<row r="[^<>]*>\s*<\/row>/g, '')
    // The reader would give `#N/A` as an empty cell.
    .replace(/(<c [^<>]*)t="e"/g, '$1t="str"');
  let [width, height] = [1, 1];
  for (const [, letters = '', digits] of xml.matchAll(/<(?:\w+:)?(?:c|row) [^<>]*?\br="([A-Z]*)(\d+)"/g)) {
    const column = Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    width = Math.max(width, column);
    height = Math.max(height, Number(digits));
  }
  if (width * height > SHEET_MAX_CELLS) throw new TableRefusal('strayCell');
  return strToU8(xml);
}

function cellOf(value: unknown): string | Date {
  if (value instanceof Date) return value;
  if (typeof value === 'number') {
    // The exponent shows that digits are lost, where the number written out would pass for a real ICCID.
    return Math.abs(value) < FIRST_INEXACT ? String(Number(value.toPrecision(15))) : value.toExponential();
  }
  if (typeof value === 'boolean') return String(value);
  return typeof value === 'string' ? value.replace(/\r\n?/g, '\n') : '';
}

export async function xlsxGrids(bytes: Uint8Array): Promise<Grid[]> {
  const parts = Object.entries(unpackWorkbook(bytes)).map(
    ([path, part]) => [path, /worksheets\/[^/]+\.xml$/.test(path) ? trimSheet(part) : part] as const,
  );
  // Handed over uncompressed: the reader would inflate without a limit, in a worker that the page's policy forbids.
  const checked = new Uint8Array(zipSync(Object.fromEntries(parts), { level: 0 }));
  const sheets = await readXlsxFile(checked.buffer);
  return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(cellOf)) }));
}
