import { expect, test } from 'vitest';
import { simulate, type Step } from './simulate';

/** Faults that the simulation found, as it shrank them. */
const FOUND: Record<string, Step[]> = {
  'a toast raised just as the session ends is not left for the next user': [
    ['sockets close cleanly', 0],
    ['open the fleet', 0],
    ['double-click a write', 0, ['arrives in 8 s']],
    ['open a car', 1000],
    ['sleep past the refresh token', 0],
  ],
  'a silent socket is noticed after the clock is set back': [
    ['wait', 5000],
    ['the clock is set back', 0],
    ['sockets fall silent', 0],
  ],
  'a car that is left just after a reread is unsubscribed': [
    ['open a car', 200, [], 'car-2'],
    ['press Retry', 0],
    ['go to another car', 0],
  ],
  'a car that is left and reopened across a reconnect is subscribed': [
    ['open a car', 200],
    ['sockets drop', 5010],
    ['leave the page', 15],
    ['open a car', 0],
  ],
};

test.for(Object.entries(FOUND))('%s', async ([, steps]) => {
  expect((await simulate({ accessLifeS: 900, steps })).violations).toEqual([]);
});
