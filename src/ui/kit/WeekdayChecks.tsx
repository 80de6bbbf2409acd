import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { Checkbox } from './Checkbox';
import { Row } from './layout';

export const WEEK = [1, 2, 3, 4, 5, 6, 7];

export function useDayName(): (day: number) => string {
  const intl = useIntl();
  // 2024 began on a Monday.
  return (day) => intl.formatDate(new Date(2024, 0, day), { weekday: 'short' });
}

/** Monday is 1. The last day cannot be cleared. */
export function WeekdayChecks({
  value,
  onChange,
}: {
  value: number[];
  onChange: (days: number[]) => void;
}): ReactNode {
  const dayName = useDayName();
  function set(day: number, isOn: boolean): void {
    const days = WEEK.filter((one) => (one === day ? isOn : value.includes(one)));
    if (days.length > 0) onChange(days);
  }
  return (
    <Row wrap gap={3}>
      {WEEK.map((day) => (
        <Checkbox
          key={day}
          name={`day${day}`}
          label={dayName(day)}
          value={value.includes(day)}
          onChange={(isOn) => set(day, isOn)}
        />
      ))}
    </Row>
  );
}
