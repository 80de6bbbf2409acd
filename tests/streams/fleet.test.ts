import fc from 'fast-check';
import { expect, test } from 'vitest';
import { page } from '#api/codecs';
import { Car } from '#api/entities/car';
import { toListedCar } from '#api/fleetPage';
import { toFleetRow } from '#streams/fleet';
import { searchFleet } from '#streams/fleetSearch';

const cars = page(Car).decode({
  array: [
    { uuid: 'a', name: 'Фёдор', number: 'А123ВС77', phone: '+7 (916) 123-45-67', tid: 4001 },
    { uuid: 'b', name: 'Заряд 100%', vin: 'WVGZZZ5NZEW069297', imei: '354178000000001', namiCode: 'N-4001' },
  ],
});
const rows = 'right' in cars ? cars.right.array.map((car) => toFleetRow(toListedCar(car))) : [];

test.each([
  ['федор', 'all', 'a'],
  ['a123bc77', 'all', 'a'],
  ['а 123 вс', 'number', 'a'],
  ['%', 'all', 'b'],
  ['.*', 'all', ''],
  [' wvgzzz5nzew069297 ', 'vin', 'b'],
  ['8 916 123 45 67', 'phone', 'a'],
  ['354178', 'imei', 'b'],
  ['4001', 'all', 'ab'],
  ['4001', 'tid', 'a'],
  ['4001', 'namiCode', 'b'],
  ['федор', 'vin', ''],
  [' ', 'vin', 'ab'],
] as const)('"%s" in %s finds "%s"', (query, mode, found) => {
  const uuids = searchFleet(rows, query, mode).map(({ uuid }) => uuid);
  expect(uuids.join('')).toBe(found);
});

test('what a search finds does not depend on the searches before it', () => {
  const query = fc.constantFrom(
    '4',
    '40',
    '4001',
    '400',
    'ф',
    'фе',
    '8',
    '8 9',
    '8 916 123 45 67',
    '1',
    '10',
    'я',
  );
  const search = fc.tuple(query, fc.constantFrom('all', 'phone', 'tid', 'namiCode'));
  const property = fc.property(fc.array(search, { minLength: 2 }), (searches) => {
    for (const [text, mode] of searches)
      expect(searchFleet(rows, text, mode)).toEqual(searchFleet([...rows], text, mode));
  });
  fc.assert(property, { seed: 2026, numRuns: 300 });
});
