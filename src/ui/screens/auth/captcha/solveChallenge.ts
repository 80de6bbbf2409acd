import { sha256 } from '@noble/hashes/sha2.js';
import { meetsDifficulty, proofText } from '#domain/proofOfWork';

/** Some 10 ms of work, after which the page gets its turn. */
const HASHES_PER_TURN = 2000;

/** Timers are slowed to one a second in a hidden tab; messages are not. */
function nextTurn(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  }).finally(() => port1.close());
}

/** Hashes in JavaScript, since plain HTTP has no `crypto.subtle`. Gives nothing once `signal` is aborted. */
export async function solveChallenge(
  challenge: string,
  difficulty: number,
  signal: AbortSignal,
): Promise<string | undefined> {
  const encoder = new TextEncoder();
  for (let counter = 0; !signal.aborted; counter++) {
    const answer = proofText(challenge, counter);
    if (meetsDifficulty(sha256(encoder.encode(answer)), difficulty)) return answer;
    if (counter % HASHES_PER_TURN === 0) await nextTurn();
  }
  return undefined;
}
