/** The data parser's socket: its query, and its frames in both directions. */
import { isRight } from 'fp-ts/Either';
import * as t from 'io-ts';
import { id, list, number, readNumber, scalar } from './codecs';
import { errorCodeOf } from './errorBody';
import { parseJson } from './json';

export const SIGNAL_SOCKET_PATH = '/ws';

/** `id` comes with the token, `period` is in milliseconds, and each `did` is a `signalId`. */
export const StreamQuery = t.type({ id, period: number, did: list(id) });
export type StreamQuery = t.TypeOf<typeof StreamQuery>;

export interface SignalSample {
  signal: string;
  /** Unix seconds, with a fraction. */
  time: number;
  value: number;
}

/** Two control units may use the same data identifier. */
export const signalId = (unit: string, did: string): string => `${unit}:${did}`;

/** As seconds this is the year 5138, so a larger time is in milliseconds. */
const LEAST_MILLISECONDS = 1e11;

function readMoment(input: unknown): number | undefined {
  const moment = readNumber(input) ?? (typeof input === 'string' ? Date.parse(input) : NaN);
  if (!(moment > 0)) return undefined;
  return moment >= LEAST_MILLISECONDS ? moment / 1000 : moment;
}

const tm = scalar('moment', t.number.is, readMoment, (seconds) => Math.round(seconds * 1000));
const Readings = t.record(t.string, list(t.type({ did: id, tm, value: number })));

const CHART_CODES = new Map([
  ['EAuthError', 'EChartToken'],
  ['ECarNotOnLine', 'EChartDeviceNotResponding'],
  ['ECommandSendTimeOut', 'EChartDeviceNotResponding'],
  ['ECommandResponseNotResponding', 'EChartDeviceNotResponding'],
]);

/** The samples of a frame, or the code under which the console reports what is wrong. */
export function readSignalFrame(data: unknown): { samples: SignalSample[] } | { code: string } {
  const frame = typeof data === 'string' ? parseJson(data) : undefined;
  if (!t.UnknownRecord.is(frame)) return { code: 'EChartParse' };
  const message = t.UnknownRecord.is(frame.result) ? frame.result : frame;
  const code = typeof message.error === 'string' ? message.error : errorCodeOf(message.error ?? message);
  if (code || message.error) return { code: CHART_CODES.get(code ?? '') ?? 'EUnknown' };
  const readings = Readings.decode(message);
  if (!isRight(readings)) return { code: 'EChartParse' };
  return {
    samples: Object.entries(readings.right).flatMap(([unit, rows]) =>
      rows.map((row) => ({ signal: signalId(unit, row.did), time: row.tm, value: row.value })),
    ),
  };
}

export function signalFrame(samples: readonly SignalSample[]): string {
  const readings: t.TypeOf<typeof Readings> = {};
  for (const { signal, time, value } of samples) {
    const [unit = '', did = ''] = signal.split(':');
    (readings[unit] ??= []).push({ did, tm: time, value });
  }
  return JSON.stringify(Readings.encode(readings));
}
