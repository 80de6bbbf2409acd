import type { CalendarDateTime } from '@internationalized/date';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { DateField, DateInput, DateSegment, Label } from 'react-aria-components/DateField';
import css from './RangeForm.module.css';

interface Props {
  label: string;
  value: CalendarDateTime | null;
  onChange: (value: CalendarDateTime | null) => void;
  onKeyDown: (event: KeyboardEvent) => void;
  isInvalid: boolean;
  describedBy: string;
  /** The form's code arrives after its dialog has opened, too late for the dialog to place the focus. */
  takesFocus?: boolean;
}

export function MomentField({ label, describedBy, takesFocus, ...field }: Props): ReactNode {
  const input = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (takesFocus) input.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
  }, [takesFocus]);

  return (
    <DateField
      {...field}
      className={css.field}
      aria-describedby={describedBy}
      granularity="minute"
      hourCycle={24}
      shouldForceLeadingZeros
      validationBehavior="aria"
    >
      <Label className={css.label}>{label}</Label>
      <DateInput ref={input} className={css.input}>
        {(segment) => <DateSegment segment={segment} className={css.segment} />}
      </DateInput>
    </DateField>
  );
}
