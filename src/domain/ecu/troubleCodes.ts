export type TroubleState = 'active' | 'passive';

export interface RawTrouble {
  code: number;
  status: number;
}

export interface Trouble {
  /** As printed: `B16A1-23`. */
  code: string;
  state: TroubleState;
}

const SYSTEM_LETTERS = 'PCBU';
const FAILING_NOW = 0x01;
const STORED = 0x08;

const hex = (value: number, digits: number): string => value.toString(16).toUpperCase().padStart(digits, '0');

/** What does not fit in three bytes is shown as the number that it is. */
export function troubleCodeText(code: number): string {
  if (!Number.isInteger(code) || code < 0 || code > 0xff_ff_ff) return String(code);
  return `${SYSTEM_LETTERS.charAt(code >> 22)}${hex((code >> 8) & 0x3f_ff, 4)}-${hex(code & 0xff, 2)}`;
}

export function troubleCodeOf(text: string): number {
  return (SYSTEM_LETTERS.indexOf(text.charAt(0)) << 22) | Number.parseInt(text.slice(1).replace('-', ''), 16);
}

/** Other bits only say how far a self-test has got. */
export function troubleStateOf(status: number): TroubleState | undefined {
  if (status & FAILING_NOW) return 'active';
  return status & STORED ? 'passive' : undefined;
}

export function troublesIn(errors: readonly RawTrouble[], state: TroubleState): Trouble[] {
  return errors
    .filter(({ status }) => troubleStateOf(status) === state)
    .map(({ code }) => ({ code: troubleCodeText(code), state }));
}
