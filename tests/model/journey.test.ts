import { expect, test } from 'vitest';
import { JOURNEYS, TRANSITIONS, transitionName } from './journey';

test('the journeys for the browser take every transition of their model', () => {
  const taken = JOURNEYS.flatMap(({ steps }) =>
    steps.slice(1).map(({ event }, index) => transitionName(steps[index].state.value, event.type)),
  );
  expect(new Set(taken)).toEqual(new Set(TRANSITIONS));
});
