import { useEffect, useRef, useState } from 'react';
import { useIntl } from 'react-intl';
import type { Sliced } from '#domain/slices';
import { saveFile } from '#ui/common/saveFile';
import { useConsole } from '#ui/hooks/useConsole';
import { useLabel } from '#ui/i18n/useLabel';
import { useT } from '#ui/i18n/useT';
import { runInSlices } from '#ui/common/runInSlices';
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
  const [state, setState] = useState<ExportState>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function run(format: FileFormat, signal: AbortSignal): Promise<ExportState | undefined> {
    let count = 0;
    function onRows(more: number): void {
      count += more;
      if (!signal.aborted) setState({ phase: 'reading', count });
    }
    onRows(0);
    const read: Rows<Row> =
      typeof rows === 'function' ? await rows({ queries, signal, onRows }) : { ok: true, reply: rows };
    if (signal.aborted) return undefined;
    if (!read.ok) return { phase: 'failed', text: label('error.', read.failure.code) };
    const { array, skipped } = read.reply;
    if (format === 'xlsx' && array.length > XLSX_MAX_ROWS)
      return { phase: 'failed', text: t('export.tooLong') };

    setState({ phase: 'writing', count: array.length });
    const file = await runInSlices(await writerOf(format, { columns, rows: array }, locale), signal);
    if (file) saveFile(`${name} ${wallClock(new Date()).toISOString().slice(0, 10)}.${format}`, file);
    return skipped ? { phase: 'incomplete', text: t('export.skipped', { count: skipped }) } : undefined;
  }

  function close(): void {
    running.current?.abort();
    setState(undefined);
  }

  function start(format: FileFormat): void {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    void run(format, signal)
      .catch((): ExportState => ({ phase: 'failed', text: t('export.broken') }))
      .then((ending) => signal.aborted || setState(ending));
  }

  return { state, start, close };
}
