import { expect, test } from 'vitest';
import { MACHINES } from '#machines/catalogue';
import { testModels } from './harness/suite';
import { MODELS } from './models/all';

test('every machine in the catalogue has a model, and every model tests a production machine', () => {
  const modelled = MODELS.map(({ machine }) => machine);
  expect(MACHINES.filter((machine) => !modelled.includes(machine)).map(({ id }) => id)).toEqual([]);
  expect(modelled.filter((machine) => !MACHINES.includes(machine)).map(({ id }) => id)).toEqual([]);
});

testModels(MODELS);
