import Papa from 'papaparse';
import { saveFile } from '#ui/common/saveFile';

/** A date is written as the local time, to the second. */
export type CsvCell = string | number | Date | undefined;
export type CsvRows = readonly (readonly CsvCell[])[];

/** Without it, Excel reads the file in the system's old code page. */
const BYTE_ORDER_MARK = '\uFEFF';
/** What a spreadsheet would run. A negative number is not that. */
const FORMULA = /^(?!-\d+([.,]\d+)?(e[-+]\d+)?$)[=+\-@\t\r]/;

/** `2026-10-01 09:30:00`, which Excel takes for a date in every language. */
function localTime(date: Date): string {
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace('T', ' ');
}

/** Russian Excel expects semicolons and decimal commas; English Excel, commas and points. */
export function toCsv(rows: CsvRows, language: string): string {
  const [delimiter, decimalMark] = language === 'ru' ? [';', ','] : [',', '.'];
  function write(cell: CsvCell): string {
    if (cell instanceof Date) return localTime(cell);
    if (typeof cell !== 'number') return cell ?? '';
    return Number.isFinite(cell) ? String(cell).replace('.', decimalMark) : '';
  }
  const cells = rows.map((row) => row.map(write));
  return BYTE_ORDER_MARK + Papa.unparse(cells, { delimiter, escapeFormulae: FORMULA });
}

/** `name` has no extension. The first row holds the headings. */
export function saveCsv(name: string, rows: CsvRows, language: string): void {
  saveFile(`${name}.csv`, new Blob([toCsv(rows, language)], { type: 'text/csv;charset=utf-8' }));
}
