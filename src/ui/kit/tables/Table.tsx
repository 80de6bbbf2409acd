import { clsx } from 'clsx';
import {
  type ReactNode,
  startTransition,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import styles from './Table.module.css';
import { minWidths, type Column, type Sort } from './tableColumns';
import { TableHead } from './TableHead';
import { TableRow } from './TableRow';
import { useVirtualRows } from './useVirtualRows';

/** Of every row and of the header, as in the stylesheet. */
const ROW_HEIGHT_PX = 36;
const CARD_HEIGHT_PX = 84;
const OVERSCAN_ROWS = 3;
/** On a screen narrower than this, rows are cards. */
const PHONE = matchMedia('(width < 640px)');

function followPhone(listener: () => void): () => void {
  PHONE.addEventListener('change', listener);
  return () => PHONE.removeEventListener('change', listener);
}

type Props<Row> = {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => string | number;
  selectedKey?: string | number;
  onRowClick?: (row: Row) => void;
  sort?: Sort;
  onSortChange?: (sort: Sort) => void;
  /** Fills its flex parent and scrolls inside. Otherwise it grows up to `maxHeight` pixels. */
  fill?: boolean;
  maxHeight?: number;
  /** New rows take over the elements in their places, which is quicker. Not while a row may have focus or state. */
  reusesRows?: boolean;
};

/** A row keeps the key that it had, unless `byPlace` hands the keys out anew. */
function useElementKeys(ids: readonly unknown[], byPlace = false): readonly number[] {
  const [held, setHeld] = useState(() => ({ ids, keys: ids.map((_, at) => at), next: ids.length }));
  if (ids.length === held.ids.length && ids.every((id, at) => id === held.ids[at])) return held.keys;
  const keys = ids.map((id, at) => held.keys[byPlace ? at : held.ids.indexOf(id)] ?? held.next + at);
  setHeld({ ids, keys, next: held.next + ids.length });
  return keys;
}

function Spacer({ height }: { height: number }): ReactNode {
  return height > 0 && <tr aria-hidden style={{ height }} />;
}

/** With no rows it shows `empty`, or failing that its header alone. */
export function Table<Row>({ empty, ...props }: Props<Row> & { empty?: ReactNode }): ReactNode {
  return props.rows.length === 0 && empty ? empty : <VirtualTable {...props} />;
}

function VirtualTable<Row>({
  label,
  columns,
  rows,
  rowKey,
  selectedKey,
  onRowClick,
  sort,
  onSortChange,
  fill,
  maxHeight = 560,
  reusesRows,
}: Props<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const hasCards = useSyncExternalStore(followPhone, () => PHONE.matches);
  // Measuring lays the page out, which would lengthen the task that mounts a whole screen.
  const [isMeasured, setMeasured] = useState(false);
  useEffect(() => startTransition(() => setMeasured(true)), []);
  const virtualizer = useVirtualRows({
    count: rows.length,
    getScrollElement: () => (isMeasured ? scroller.current : null),
    estimateSize: () => (hasCards ? CARD_HEIGHT_PX : ROW_HEIGHT_PX),
    overscan: OVERSCAN_ROWS,
    // A guess, so that the first render has rows and need not be laid out empty first.
    initialRect: { width: 0, height: fill ? innerHeight / 2 : maxHeight },
    paddingStart: ROW_HEIGHT_PX,
    scrollPaddingStart: ROW_HEIGHT_PX,
  });
  useEffect(() => virtualizer.measure(), [virtualizer, hasCards]);
  const items = virtualizer.getVirtualItems();
  const first = items[0]?.index ?? 0;
  const visible = rows.slice(first, first + items.length);
  const keys = useElementKeys(visible.map(rowKey), reusesRows);

  const reveal = useEffectEvent((key: string | number) => {
    const index = rows.findIndex((row) => rowKey(row) === key);
    if (index >= 0) virtualizer.scrollToIndex(index);
  });
  useEffect(() => {
    if (isMeasured && selectedKey !== undefined) reveal(selectedKey);
  }, [isMeasured, selectedKey]);

  return (
    <div
      ref={scroller}
      role="group"
      aria-label={label}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard scrolls only what has focus
      tabIndex={0}
      className={clsx(styles.scroller, fill && styles.fill, hasCards ? styles.cards : styles.rows)}
      style={fill ? undefined : { maxHeight }}
    >
      <table
        aria-label={label}
        aria-rowcount={rows.length + 1}
        className={styles.table}
        style={minWidths(columns)}
      >
        <TableHead columns={columns} sort={sort} onSortChange={onSortChange} />
        <tbody>
          <Spacer height={(items[0]?.start ?? 0) - ROW_HEIGHT_PX} />
          {visible.map((row, offset) => (
            <TableRow
              key={keys[offset]}
              row={row}
              index={first + offset}
              columns={columns}
              selected={rowKey(row) === selectedKey}
              onClick={onRowClick}
              measure={hasCards ? virtualizer.measureElement : undefined}
            />
          ))}
          <Spacer height={virtualizer.getTotalSize() - (items.at(-1)?.end ?? Infinity)} />
        </tbody>
      </table>
    </div>
  );
}
