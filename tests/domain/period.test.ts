import { afterEach, describe, expect, test, vi } from 'vitest';
import {
  checkPeriod,
  PERIOD_PRESETS,
  presetPeriod,
  readPeriodChoice,
  resolvePeriod,
  writePeriodChoice,
} from '#domain/period';

const at = (iso: string) => Date.parse(iso) / 1000;
const between = (start: string, stop: string) => ({ start: at(start), stop: at(stop) });
const liveIn = (zone: string) => vi.stubEnv('TZ', zone);

afterEach(() => vi.unstubAllEnvs());

describe('the 31-day rule counts calendar days', () => {
  test('October in Berlin has 745 hours and is accepted, but not a second more', () => {
    liveIn('Europe/Berlin');
    const october = between('2026-10-01T00:00+02:00', '2026-11-01T00:00+01:00');
    expect(october.stop - october.start).toBe(745 * 3600);
    expect(checkPeriod(october)).toEqual({ period: october });
    expect(checkPeriod({ ...october, stop: october.stop + 1 })).toEqual({ problem: 'tooLong' });
  });

  test('744 hours from the first of March in Berlin reach into a 32nd day', () => {
    liveIn('Europe/Berlin');
    expect(checkPeriod(between('2026-03-01T00:00+01:00', '2026-04-01T01:00+02:00')).problem).toBe('tooLong');
  });
});

describe('presets', () => {
  test('at 02:00 in Vladivostok, today and yesterday are the local days', () => {
    liveIn('Asia/Vladivostok');
    const now = at('2026-06-10T02:00+10:00');
    expect(presetPeriod('today', now)).toEqual({ start: at('2026-06-10T00:00+10:00'), stop: now + 1 });
    expect(presetPeriod('yesterday', now)).toEqual(
      between('2026-06-09T00:00+10:00', '2026-06-10T00:00+10:00'),
    );
    expect(presetPeriod('7d', now).start).toBe(at('2026-06-04T00:00+10:00'));
    expect(presetPeriod('24h', now).start).toBe(at('2026-06-09T02:00:01+10:00'));
  });

  test.each(['Europe/Berlin', 'America/Santiago', 'Australia/Lord_Howe'])(
    'pass the check at the first and last second of every day of a year in %s',
    (zone) => {
      liveIn(zone);
      const midnights = Array.from({ length: 366 }, (_, day) => new Date(2026, 0, day + 1).getTime() / 1000);
      const refused = midnights
        .flatMap((midnight) => [midnight, midnight - 0.5])
        .flatMap((now) => PERIOD_PRESETS.map((preset) => presetPeriod(preset, now)))
        .filter((period) => checkPeriod(period).problem);
      expect(refused).toEqual([]);
    },
  );
});

describe('a period in a link', () => {
  test('reads back as it was written', () => {
    for (const choice of [...PERIOD_PRESETS, { start: 1_790_805_600, stop: 1_790_892_000 }]) {
      expect(readPeriodChoice(writePeriodChoice(choice))).toEqual(choice);
    }
  });

  test.each([
    ['1790805600-', 'incomplete'],
    ['-1790805600', 'incomplete'],
    ['1790805600-1790805600', 'reversed'],
    ['1790805601-1790805600', 'reversed'],
    ['0-1790805600', 'tooLong'],
    ['last week', 'unreadable'],
    ['constructor', 'unreadable'],
    ['1.5-2e3', 'unreadable'],
    ['99999999999999998-99999999999999999', 'unreadable'],
  ])('%s is %s', (text, problem) => {
    expect(resolvePeriod(readPeriodChoice(text), 0)).toEqual({ problem });
  });
});
