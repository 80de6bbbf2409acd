import { useIntl } from 'react-intl';
import type { Sliced } from '#domain/slices';
import { runInSlices } from '#ui/common/runInSlices';
import { saveFile } from '#ui/common/saveFile';
import { useConsole } from '#ui/hooks/useConsole';
import { useJob } from '#ui/hooks/useJob';
import { useLabel } from '#ui/i18n/useLabel';
import { useT } from '#ui/i18n/useT';
import { type FileColumn, type FileTable, wallClock } from './cells';
import type { Reading, Rows } from './readRows';

export const FILE_FORMATS = ['xlsx', 'csv'] as const;
type FileFormat = (typeof FILE_FORMATS)[number];

/** A sheet has 1,048,576 rows, and one is the header. */
const XLSX_MAX_ROWS = 1_048_575;

export interface ExportSource<Row> {
  /** Of the file, which also gets today's date. */
  name: string;
  columns: readonly FileColumn<Row>[];
  /** The rows, or how to read them. */
  rows: { array: readonly Row[]; skipped?: number } | ((reading: Reading) => Promise<Rows<Row>>);
}

type ExportState =
  | { phase: 'reading' | 'writing'; count: number }
  | { phase: 'failed' | 'incomplete'; text: string };

interface TableExport {
  state: ExportState | undefined;
  start: (format: FileFormat) => void;
  close: () => void;
}

async function writerOf<Row>(
  format: FileFormat,
  table: FileTable<Row>,
  locale: string,
): Promise<Sliced<Blob>> {
  if (format === 'csv') return (await import('./csv')).writeCsv(table, locale);
  return (await import('./xlsx')).writeXlsx(table);
}

export function useTableExport<Row>({ name, columns, rows }: ExportSource<Row>): TableExport {
  const t = useT();
  const label = useLabel();
  const { locale } = useIntl();
  const { queries } = useConsole();
  const { state, start, close } = useJob<ExportState>();

  async function run(
    format: FileFormat,
    signal: AbortSignal,
    report: (state: ExportState) => void,
  ): Promise<ExportState | undefined> {
    let count = 0;
    function onRows(more: number): void {
      count += more;
      report({ phase: 'reading', count });
    }
    onRows(0);
    const read: Rows<Row> =
      typeof rows === 'function' ? await rows({ queries, signal, onRows }) : { ok: true, reply: rows };
    if (signal.aborted) return undefined;
    if (!read.ok) return { phase: 'failed', text: label('error.', read.failure.code) };
    const { array, skipped } = read.reply;
    if (format === 'xlsx' && array.length > XLSX_MAX_ROWS)
      return { phase: 'failed', text: t('export.tooLong') };

    report({ phase: 'writing', count: array.length });
    const file = await runInSlices(await writerOf(format, { columns, rows: array }, locale), signal);
    if (file) saveFile(`${name} ${wallClock(new Date()).toISOString().slice(0, 10)}.${format}`, file);
    return skipped ? { phase: 'incomplete', text: t('export.skipped', { count: skipped }) } : undefined;
  }

  return {
    state,
    start: (format) =>
      start((signal, report) => run(format, signal, report), { phase: 'failed', text: t('export.broken') }),
    close,
  };
}
