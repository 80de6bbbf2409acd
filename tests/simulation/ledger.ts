type Check =
  | 'sent once'
  | 'honest outcome'
  | 'token'
  | 'one socket'
  | 'session kept'
  | 'settles'
  | 'replay'
  | 'no crash';

/** What a run has seen. Checks write here instead of throwing, since the console would catch the error. */
export function createLedger() {
  const violations: string[] = [];
  return {
    violations,
    /** Machine states and named situations. */
    reached: new Set<string>(),
    /** Every command and write has a label of its own, by which it is followed from click to car. */
    allowed: new Set<string>(),
    sent: new Set<string>(),
    carriedOut: new Set<string>(),
    saidToHaveFailed: new Set<string>(),
    /** Someone signed out, a session was revoked or ran out: from then on, losing one is no fault. */
    hasCauseToSignOut: false,
    check(name: Check, holds: boolean, otherwise: string) {
      if (!holds) violations.push(`${name}: ${otherwise}`);
    },
  };
}

export type Ledger = ReturnType<typeof createLedger>;
