import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TableRefusal } from '#domain/carImport/refusal';
import { importRows, inCodePage, workbook } from './support';

const SEEDED = { seed: 2026, numRuns: 200 };
const HEADERS = {
  name: 'Название',
  vin: 'VIN',
  imei: 'IMEI',
  platform: 'Платформа',
  carType: 'Тип кузова',
  description: 'Описание',
};

const textOf = (pieces: string[]) =>
  fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 }).map((text) => text.trim());
const PIECES = ['Ёж', 'я', 'A', '7', '№', ' ', ',', ';', '|', '"'];
const anyCars = fc.uniqueArray(
  fc.record({
    name: textOf(PIECES),
    vin: fc.stringMatching(/^W[A-HJ-NPR-Z\d]{16}$/),
    imei: fc.stringMatching(/^\d{14}[1-9]$/),
    platform: fc.constant('EMP20'),
    carType: fc.constant('SUV'),
    description: textOf([...PIECES, '\t', '\n']),
  }),
  { minLength: 1, maxLength: 4, selector: ({ imei }) => imei },
);
const tableOf = (cars: object[], fields = Object.keys(HEADERS)): string[][] =>
  [HEADERS, ...cars].map((row) => fields.map((field) => row[field]));

const ENCODINGS = {
  utf8: (text: string) => text,
  utf8WithMark: (text: string) => `\uFEFF${text}`,
  utf16: (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  utf16BigEndian: (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  windows1251: inCodePage,
};
const anyDialect = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  end: fc.constantFrom('\n', '\r\n', '\r'),
  quotesAll: fc.boolean(),
  above: fc.subarray([['Автопарк, 2026 год; список'], []]),
  encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
});

function csv(table: string[][], { delimiter, end, quotesAll, above, encoding }) {
  const needsQuotes = (cell: string) => quotesAll || cell.includes(delimiter) || /["\n]/.test(cell);
  const write = (cell: string) => (needsQuotes(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return ENCODINGS[encoding](
    [...above, ...table].map((row) => row.map(write).join(delimiter) + end).join(''),
  );
}

/** Only a refusal may be thrown. */
const outcomeOf = (content) =>
  importRows(content).catch((error: unknown) =>
    error instanceof TableRefusal ? error.reason : Promise.reject(error),
  );

test('any cars read the same from CSV in any dialect, encoding and order of columns', () => {
  const anyOrder = fc.shuffledSubarray(Object.keys(HEADERS), { minLength: 6 });
  return fc.assert(
    fc.asyncProperty(anyCars, anyOrder, anyDialect, async (cars, fields, dialect) => {
      const rows = await importRows(csv(tableOf(cars, fields), dialect));
      expect(rows).toMatchObject(
        cars.map((car, at) => ({ car, isShifted: false, line: dialect.above.length + at + 2 })),
      );
    }),
    SEEDED,
  );
});

test('a CSV file cut anywhere is refused, or gives no car with another VIN, IMEI or name', () =>
  fc.assert(
    fc.asyncProperty(anyCars, anyDialect, fc.nat(), async (cars, dialect, cut) => {
      const file = new Blob([csv(tableOf(cars), dialect)]);
      const outcome = await outcomeOf(file.slice(0, cut % file.size));
      const accepted =
        typeof outcome === 'string' ? [] : outcome.filter(({ verdict }) => verdict !== 'error');
      const named = ({ name, vin, imei }) => ({ name, vin, imei });
      expect(cars.map(named)).toEqual(expect.arrayContaining(accepted.map(({ car }) => named(car))));
    }),
    SEEDED,
  ));

test('a workbook cut anywhere is refused as damaged', () =>
  fc.assert(
    fc.asyncProperty(anyCars, fc.nat(), async (cars, cut) => {
      const file = workbook(tableOf(cars));
      // The last two bytes are the length of the archive's comment, and the first four say that it is one.
      expect(await outcomeOf(file.slice(0, 4 + (cut % (file.size - 6))))).toBe('damaged');
    }),
    { ...SEEDED, numRuns: 60 },
  ));

test('any bytes under a header give a refusal, or rows that each name what is wrong', () =>
  fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 200, size: 'max' }), async (bytes) => {
      const outcome = await outcomeOf(new Blob(['vin,imei,platform,carType\n', new Uint8Array(bytes)]));
      const rows = typeof outcome === 'string' ? [] : outcome;
      expect(rows.filter(({ verdict, remarks }) => verdict !== 'error' || remarks.length === 0)).toEqual([]);
    }),
    SEEDED,
  ));
