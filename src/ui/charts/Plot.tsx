import { memo, type ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { VictoryAxis } from 'victory';
import { downsample, type Vertex } from '#domain/charts/line';
import { roundTicks } from '#domain/charts/view';
import type { ChartLine } from './chartLine';
import { Curves, type Frame, SLICE_PX } from './Curves';
import { AXIS_STYLE, TimeAxis } from './TimeAxis';

interface Props {
  lines: readonly ChartLine[];
  start: number;
  stop: number;
  width: number;
  height: number;
  axisWidth: number;
  levels?: readonly string[];
  formatTick?: (value: number) => string;
  /** With no value axis. */
  bare?: boolean;
}

export const PLOT_MARGIN = { top: 8, right: 16, bottom: 22 };
const TICK_PX = 36;
const LETTER_PX = 6.4;

function valueTicks(vertices: readonly Vertex[], height: number): number[] {
  const values = vertices.map(({ value }) => value).filter(Number.isFinite);
  if (values.length === 0) return [0, 1];
  return roundTicks(Math.min(...values), Math.max(...values), Math.max(2, Math.floor(height / TICK_PX)));
}

/** The axes and lines. Memoised, so that a moving cursor does not draw them again. */
export const Plot = memo(function Plot(props: Props): ReactNode {
  const { lines, start, stop, width, height, axisWidth, levels, formatTick, bare } = props;
  const intl = useIntl();
  const slices = Math.max(1, Math.round((width - axisWidth) / SLICE_PX));
  const drawn = lines.map((line) => ({ line, vertices: downsample(line, { start, stop }, slices) }));
  const all = drawn.flatMap(({ vertices }) => vertices);
  const ticks = levels?.map((_, index) => index) ?? valueTicks(all, height);
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const spare = levels ? 0.4 : (high - low) / 50;
  const frame: Frame = {
    width,
    height,
    padding: { ...PLOT_MARGIN, left: axisWidth },
    domain: { x: [start * 1000, stop * 1000], y: [low - spare, high + spare] },
  };

  function name(tick: number): string {
    const text = levels?.[tick] ?? formatTick?.(tick);
    if (text === undefined) return intl.formatNumber(tick, { maximumFractionDigits: 6 });
    const room = Math.floor((axisWidth - 6) / LETTER_PX);
    return text.length > room ? `${text.slice(0, room - 1)}…` : text;
  }

  return (
    <svg width={width} height={height} aria-hidden>
      <TimeAxis frame={frame} />
      {!bare && (
        <VictoryAxis
          {...frame}
          dependentAxis
          standalone={false}
          crossAxis={false}
          offsetX={axisWidth}
          tickValues={ticks}
          tickFormat={name}
          style={AXIS_STYLE}
        />
      )}
      {drawn.map(({ line, vertices }) => (
        <Curves
          key={line.id}
          frame={frame}
          vertices={vertices}
          color={line.color}
          stepped={Boolean(levels)}
        />
      ))}
    </svg>
  );
});
