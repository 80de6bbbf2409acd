import { clsx } from 'clsx';
import type { CSSProperties, ReactNode } from 'react';
import styles from './Table.module.css';

/** Widths of the table itself, not of the window: 560, 800 and 1040 px. */
const BREAKPOINTS = ['sm', 'md', 'lg'] as const;
const FLEXIBLE_MIN_WIDTH_PX = 120;

export type Column<Row> = {
  id: string;
  header: string;
  /** Keeps the header for screen readers only, as for a column of icon buttons. */
  hideHeader?: boolean;
  /** Called again only for a new `row` or new columns, so hooks and live values belong in a component. */
  cell: (row: Row) => ReactNode;
  /** In pixels. Columns without one share what is left, and their text may take two lines. */
  width?: number;
  /** Its text may take two lines although it has a width. */
  wraps?: boolean;
  align?: 'end';
  hideBelow?: (typeof BREAKPOINTS)[number];
  /** On a card, its value needs no label. */
  isSelfEvident?: boolean;
  /** The header asks for a sort. The table's owner orders the rows. */
  sort?: boolean;
};

export type Sort = { columnId: string; direction: 'ascending' | 'descending' };

export function columnClass<Row>({ align, hideBelow }: Column<Row>): string {
  return clsx(align && styles[align], hideBelow && styles[hideBelow]);
}

/** The least width of the columns shown at each breakpoint. In less room the table scrolls sideways. */
export function minWidths<Row>(columns: readonly Column<Row>[]): CSSProperties {
  const steps = [undefined, ...BREAKPOINTS];
  return Object.fromEntries(
    steps.map((step, index) => {
      const shown = columns.filter((column) => steps.indexOf(column.hideBelow) <= index);
      const width = shown.reduce((sum, column) => sum + (column.width ?? FLEXIBLE_MIN_WIDTH_PX), 0);
      return [`--min-width-${step ?? 'xs'}`, `${width}px`];
    }),
  );
}
