/** Keeps a many-row statement under SQLite's limit of 32,766 parameters. */
const ROWS_PER_STATEMENT = 500;

export function* chunksOf<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    yield rows.slice(start, start + ROWS_PER_STATEMENT);
  }
}
