/** Zooming and panning: a view is the part of a period that a chart shows. */
import type { Period } from '../period';

const NARROWEST_VIEW_S = 10;

export const spanOf = ({ start, stop }: Period): number => stop - start;

/** Widens a view that is too narrow, and pushes one that sticks out back inside. */
export function fitView(view: Period, whole: Period): Period {
  const span = Math.max(spanOf(view), NARROWEST_VIEW_S);
  if (span >= spanOf(whole)) return whole;
  const centred = (view.start + view.stop - span) / 2;
  const start = Math.min(Math.max(centred, whole.start), whole.stop - span);
  return { start, stop: start + span };
}

/** A factor under 1 zooms in. The moment `around` stays where it is on the screen. */
export function zoomView(view: Period, factor: number, around = (view.start + view.stop) / 2): Period {
  const allowed = Math.max(factor, NARROWEST_VIEW_S / spanOf(view));
  return { start: around - (around - view.start) * allowed, stop: around + (view.stop - around) * allowed };
}

/** Moves a view by a share of its own width. */
export function panView(view: Period, share: number): Period {
  const seconds = spanOf(view) * share;
  return { start: view.start + seconds, stop: view.stop + seconds };
}

/** Round values that enclose a range, about `count` steps apart. */
export function roundTicks(low: number, high: number, count: number): number[] {
  const margin = low === high ? Math.abs(low) / 100 || 1 : 0;
  const [from, to] = [low === 0 ? 0 : low - margin, high + margin];
  const rough = (to - from) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((size) => size * power >= rough) ?? 10) * power;
  const first = Math.floor(from / step);
  return Array.from({ length: Math.ceil(to / step) - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(15)),
  );
}
