import { type SearchMode, searchTermsOf, searchTextOf } from '#domain/carSearch';
import type { FleetRow } from './fleet';

export const wholeTextOf = (row: FleetRow): string => (row.searchText ??= searchTextOf(row, 'all'));

interface Sifting {
  terms: readonly string[];
  kept: readonly FleetRow[];
}

const lastSiftings = new WeakMap<readonly FleetRow[], Sifting>();

function holdsAny(text: string, terms: readonly string[]): boolean {
  for (const term of terms) if (text.includes(term)) return true;
  return false;
}

/** The rows that hold a term in any field. One more typed letter looks only through what the last one left. */
function sift(rows: readonly FleetRow[], terms: readonly string[]): readonly FleetRow[] {
  const last = lastSiftings.get(rows);
  const narrows = last && terms.every((term) => holdsAny(term, last.terms));
  const kept = (narrows ? last.kept : rows).filter((row) => holdsAny(wholeTextOf(row), terms));
  lastSiftings.set(rows, { terms, kept });
  return kept;
}

export function searchFleet(rows: readonly FleetRow[], query: string, mode: SearchMode): readonly FleetRow[] {
  if (!query.trim()) return rows;
  const terms = searchTermsOf(query, mode);
  const sifted = sift(rows, terms);
  // The text of every field is ready, so it sifts first and a single field is folded only for the few left.
  return mode === 'all' ? sifted : sifted.filter((row) => holdsAny(searchTextOf(row, mode), terms));
}
