import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { VictoryAxis } from 'victory';
import { useFormat } from '#ui/i18n/useFormat';
import type { Frame } from './Curves';

const TICK_PX = 110;
const SHOWS_SECONDS_UNDER_MS = 10 * 60_000;

export const AXIS_STYLE = {
  axis: { stroke: 'none' },
  grid: { stroke: 'var(--border)', strokeDasharray: 'none' },
  ticks: { size: 0 },
  tickLabels: { fill: 'var(--text-faint)', fontFamily: 'inherit', fontSize: 11, padding: 6 },
};

/** Ticks fall on round local times, and midnight is named by its date. */
export function TimeAxis({ frame }: { frame: Frame }): ReactNode {
  const intl = useIntl();
  const format = useFormat();
  const { width, padding, domain } = frame;
  const precision = domain.x[1] - domain.x[0] < SHOWS_SECONDS_UNDER_MS ? 'second' : 'minute';

  function name(tick: Date | number): string {
    const date = new Date(tick);
    const isMidnight = date.getHours() + date.getMinutes() + date.getSeconds() === 0;
    return isMidnight
      ? intl.formatDate(date, { day: 'numeric', month: 'short' })
      : format.time(date.getTime() / 1000, precision);
  }

  return (
    <VictoryAxis
      {...frame}
      standalone={false}
      scale={{ x: 'time', y: 'linear' }}
      offsetY={padding.bottom}
      tickCount={Math.max(3, Math.round((width - padding.left) / TICK_PX))}
      tickFormat={name}
      style={AXIS_STYLE}
    />
  );
}
