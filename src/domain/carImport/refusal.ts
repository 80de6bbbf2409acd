import type { TableField } from './fields';

export const IMPORT_MAX_MEGABYTES = 10;
export const IMPORT_MAX_ROWS = 10_000;

type Reason =
  | 'tooLarge'
  | 'unpacksTooLarge'
  | 'tooManyRows'
  | 'strayCell'
  | 'empty'
  | 'xls'
  | 'ods'
  | 'markup'
  | 'format'
  | 'damaged'
  | 'quotes'
  | 'noHeader'
  | 'missingColumns'
  | 'repeatedColumns'
  | 'noRows';

/** Why a whole file cannot be imported. */
export class TableRefusal extends Error {
  readonly reason: Reason;
  readonly fields: readonly TableField[];
  readonly line: number;

  constructor(
    reason: Reason,
    { fields = [], line = 0 }: { fields?: readonly TableField[]; line?: number } = {},
  ) {
    super(reason);
    this.reason = reason;
    this.fields = fields;
    this.line = line;
  }
}
