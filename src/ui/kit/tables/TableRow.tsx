import { clsx } from 'clsx';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo } from 'react';
import { OrMissing } from '../Quantity';
import styles from './Table.module.css';
import { columnClass, type Column } from './tableColumns';

type Props<Row> = {
  row: Row;
  index: number;
  columns: readonly Column<Row>[];
  selected: boolean;
  onClick?: (row: Row) => void;
  /** For a card, whose height is not known. */
  measure?: (element: HTMLElement | null) => void;
};

const HAS_OWN_CLICK = 'a, button, input, select, label, [popover], dialog';

function cardPartOf<Row>(column: Column<Row>, columns: readonly Column<Row>[]): string {
  const title = columns.find(({ hideHeader, hideBelow }) => !hideHeader && !hideBelow);
  if (column === title) return 'title';
  if (column.hideHeader) return column === columns[0] ? 'before' : 'after';
  return column.isSelfEvident ? 'plain' : 'labelled';
}

/** A row with a link is reached through that link; one without needs a tab stop of its own. */
function makeReachable(element: HTMLElement | null): void {
  if (element && !element.querySelector('a')) element.tabIndex = 0;
}

export function TableRow<Row>({ row, index, columns, selected, onClick, measure }: Props<Row>): ReactNode {
  const cells = useMemo(
    () =>
      columns.map((column) => {
        const content = column.hideHeader ? column.cell(row) : <OrMissing>{column.cell(row)}</OrMissing>;
        return (
          <td
            key={column.id}
            className={columnClass(column)}
            data-card={cardPartOf(column, columns)}
            data-label={column.header}
          >
            {column.width && !column.wraps ? content : <div className={styles.twoLines}>{content}</div>}
          </td>
        );
      }),
    [columns, row],
  );

  function handleClick({ target, currentTarget }: MouseEvent) {
    const owner = target instanceof Element ? target.closest(HAS_OWN_CLICK) : null;
    const selectingText =
      getSelection()?.type === 'Range' && getSelection()?.containsNode(currentTarget, true);
    if (!currentTarget.contains(owner) && !selectingText) onClick?.(row);
  }

  function handleKey(event: KeyboardEvent) {
    if (event.target !== event.currentTarget || (event.key !== 'Enter' && event.key !== ' ')) return;
    event.preventDefault();
    onClick?.(row);
  }

  return (
    <tr
      aria-rowindex={index + 2}
      aria-current={selected || undefined}
      className={clsx(styles.row, onClick && styles.clickable)}
      data-index={index}
      ref={(element) => {
        measure?.(element);
        if (onClick) makeReachable(element);
      }}
      {...(onClick && { onClick: handleClick, onKeyDown: handleKey })}
    >
      {cells}
    </tr>
  );
}
