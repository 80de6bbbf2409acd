import type { CarState } from './carState';
import { CODE_SETS, type Severity } from './codes';
import { decodeValue } from './decode';
import { ALL_STATE_KEYS, STATE_KEYS, type StateKey, type StateValue } from './keys';

export interface Problem {
  key: StateKey;
  severity: Severity;
  value: StateValue;
}

/** An amount under `warning` is low, and under `danger` critically so. */
const LOW_LIMITS: Partial<Record<StateKey, Record<Severity, number>>> = {
  battery_voltage: { warning: 11.8, danger: 11 },
  fuel_percent: { warning: 10, danger: 5 },
};

/** How much one value calls for attention. An amount is judged as it is shown, rounded. */
export function severityOf(key: StateKey, value: StateValue | undefined): Severity | undefined {
  const decoded = decodeValue(key, value);
  if (decoded.kind === 'code') return decoded.severity;
  const limits = LOW_LIMITS[key];
  if (!limits || decoded.kind !== 'number' || decoded.value >= limits.warning) return undefined;
  return decoded.value < limits.danger ? 'danger' : 'warning';
}

/** The codes of a key that need no look, worked out once: nearly every value of a fleet is among them. */
function harmlessCodes(key: StateKey): { harmless: ReadonlySet<StateValue>; canGoWrong: boolean } {
  const reading = STATE_KEYS[key][2];
  const codes = reading.kind === 'code' ? Object.keys(CODE_SETS[reading.codes]).map(Number) : [];
  const harmless = new Set(codes.filter((code) => !severityOf(key, code)));
  return { harmless, canGoWrong: key in LOW_LIMITS || harmless.size < codes.length };
}

const CHECKS = ALL_STATE_KEYS.map((key) => ({ key, ...harmlessCodes(key) })).filter(
  (check) => check.canGoWrong,
);

const HARMLESS = new Map<string, ReadonlySet<StateValue>>(CHECKS.map(({ key, harmless }) => [key, harmless]));

/** Whether a value has a severity, told quickly. */
export function isProblem(key: StateKey, value: StateValue | undefined): boolean {
  if (value === undefined || HARMLESS.get(key)?.has(value)) return false;
  return severityOf(key, value) !== undefined;
}

/** The keys to watch for `problemsOf`. */
export const PROBLEM_KEYS: readonly StateKey[] = CHECKS.map(({ key }) => key);

/** What is wrong with a car now: dangers first, then in the order of the key table. */
export function problemsOf(state: CarState): Problem[] {
  const problems: Problem[] = [];
  if (state.size === 0) return problems;
  for (const { key, harmless } of CHECKS) {
    const value = state.get(key)?.value;
    if (value === undefined || harmless.has(value)) continue;
    const severity = severityOf(key, value);
    if (severity) problems.push({ key, severity, value });
  }
  return problems.toSorted((a, b) => Number(b.severity === 'danger') - Number(a.severity === 'danger'));
}
