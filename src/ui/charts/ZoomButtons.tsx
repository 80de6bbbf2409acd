import { ChevronLeft, ChevronRight, Maximize2, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { fitView, panView, spanOf, zoomView } from '#domain/charts/view';
import type { Period } from '#domain/period';
import { useT } from '#ui/i18n/useT';
import { IconButton } from '#ui/kit/IconButton';
import { Row } from '#ui/kit/Row';
import { PAN_STEP, type Zoom, ZOOM_STEP } from './useGestures';

export function ZoomButtons({ view, whole, onView }: Zoom & { view: Period }): ReactNode {
  const t = useT();
  const moves = [
    ['earlier', ChevronLeft, panView(view, -PAN_STEP)],
    ['later', ChevronRight, panView(view, PAN_STEP)],
    ['zoomIn', ZoomIn, zoomView(view, 1 / ZOOM_STEP)],
    ['zoomOut', ZoomOut, zoomView(view, ZOOM_STEP)],
    ['reset', Maximize2, whole],
  ] as const;
  const limit = t(spanOf(view) < spanOf(whole) ? 'chart.atLimit' : 'chart.wholeShown');

  return (
    <Row gap={1}>
      {moves.map(([name, icon, wanted]) => {
        const next = fitView(wanted, whole);
        const isStill = Math.abs(next.start - view.start) + Math.abs(next.stop - view.stop) < 0.01;
        return (
          <IconButton
            key={name}
            icon={icon}
            label={t(`chart.${name}`)}
            disabledReason={isStill ? limit : undefined}
            onClick={() => onView(next)}
          />
        );
      })}
    </Row>
  );
}
