import { errorBody } from '../support/wire';
import type { Answer } from './server';

/** What becomes of one request, or of one attempt to open a socket. Unequal delays reorder them. */
export interface Fate {
  thereMs?: number;
  backMs?: number;
  /** The server never sees the request. */
  isStopped?: boolean;
  /** What the console gets in place of the server's answer. */
  instead?: Answer | 'reset' | 'nothing';
}

export const FATES = {
  fine: {},
  'arrives in 1 s': { thereMs: 1000 },
  'arrives in 8 s': { thereMs: 8000 },
  'arrives in 25 s': { thereMs: 25_000 },
  'answered in 3 s': { backMs: 3000 },
  'answered at the timeout': { thereMs: 0, backMs: 20_000 },
  'answered in 18 s': { backMs: 18_000 },
  'answered in 50 s': { backMs: 50_000 },
  lost: { isStopped: true, instead: 'nothing' },
  'answer lost': { instead: 'nothing' },
  'reset before': { isStopped: true, instead: 'reset' },
  'reset after': { instead: 'reset' },
  '429': { isStopped: true, instead: [429, errorBody('ETooManyRequests')] },
  '500 before': { isStopped: true, instead: [500, { code: 13 }] },
  '503 after': { instead: [503, errorBody('EUnavailable')] },
  'page of a proxy': { instead: [502, '<html>Bad Gateway</html>'] },
  'cut short': { instead: [200, '{"array": [{"uu'] },
} satisfies Record<string, Fate>;

export type FateName = keyof typeof FATES;
