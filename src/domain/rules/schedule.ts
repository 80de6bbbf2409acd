import { fromAbsolute, parseTime, toCalendarDate, toCalendarDateTime } from '@internationalized/date';
import { DAY_S, HOUR_S } from '../constants';
import { floorTo, PART_S } from '../motion/spans';
import type { Period } from '../period';

export interface Schedule {
  /** Such as `Europe/Moscow`. */
  timeZone: string;
  /** Monday is 1. Empty is every day. */
  dayArray: number[];
  /** `HH:MM`, or empty for midnight. Hours that run past midnight belong to the day on which they begin. */
  from: string;
  to: string;
}

export const isTimeOfDay = (text: string): boolean => /^([01]\d|2[0-3]):[0-5]\d$/.test(text);

export function isTimeZone(name: string): boolean {
  try {
    return /^[a-z]/i.test(new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}

/** Over a year of quarters, which a report goes through. */
const MOST_OFFSETS = 40_000;
const MOST_ZONES = 500;
const offsets = new Map<string, Map<number, number>>();

/** Asking is slow, and clocks change only on a quarter of an hour. */
export function offsetAt(timeZone: string, time: number): number {
  const known = offsets.get(timeZone) ?? new Map<number, number>();
  const quarter = floorTo(PART_S, time);
  let offset = known.get(quarter);
  if (offset === undefined) {
    if (known.size >= MOST_OFFSETS) known.clear();
    if (offsets.size >= MOST_ZONES) offsets.clear();
    offsets.set(
      timeZone,
      known.set(quarter, (offset = fromAbsolute(quarter * 1000, timeZone).offset / 1000)),
    );
  }
  return offset;
}

const secondsOf = (text: string): number => Number(text.slice(0, 2)) * HOUR_S + Number(text.slice(3)) * 60;
/** 1970 began on a Thursday. */
const isOn = ({ dayArray }: Schedule, day: number): boolean =>
  dayArray.length === 0 || dayArray.includes(((day + 3) % 7) + 1);

export function isWithin(schedule: Schedule, time: number): boolean {
  if (!schedule.timeZone) return true;
  const local = time + offsetAt(schedule.timeZone, time);
  const [day, clock] = [Math.floor(local / DAY_S), local % DAY_S];
  const [from, to] = [secondsOf(schedule.from), secondsOf(schedule.to)];
  if (from < to) return isOn(schedule, day) && clock >= from && clock < to;
  return clock >= from ? isOn(schedule, day) : clock < to && isOn(schedule, day - 1);
}

/** Of a schedule that stays within a day: the hours whose end falls after the period's start, and by its stop. */
export function hoursEndingIn(schedule: Schedule, { start, stop }: Period): Period[] {
  const { timeZone, from, to } = schedule;
  const found: Period[] = [];
  for (let date = toCalendarDate(fromAbsolute(start * 1000, timeZone)); ; date = date.add({ days: 1 })) {
    const at = (time: string): number =>
      toCalendarDateTime(date, parseTime(time || '00:00'))
        .toDate(timeZone)
        .getTime() / 1000;
    if (at(to) > stop) return found;
    if (at(to) > start && isOn(schedule, date.toDate('UTC').getTime() / 1000 / DAY_S))
      found.push({ start: at(from), stop: at(to) });
  }
}
