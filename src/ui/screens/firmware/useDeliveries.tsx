import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listCarFirmware } from '#api/endpoints/firmware';
import type { CarFirmware as Delivery } from '#api/entities/firmware';
import { type QueryResult, useQuery } from '#ui/hooks/useQuery';
import { useT } from '#ui/i18n/useT';
import { IconButton } from '#ui/kit/IconButton';
import { Row } from '#ui/kit/Row';

export const POLL_MS = 3000;

interface Deliveries {
  query: QueryResult<{ array: Delivery[]; skipped?: number }>;
  pager: ReactNode;
}

/** Polls one page of the per-car firmware list, so that its cost does not grow with the fleet. */
export function useDeliveries(
  filter: { uuidCar?: string; fileName?: string; status?: string; search?: string },
  limit: number,
): Deliveries {
  const t = useT();
  const key = JSON.stringify(filter);
  const [trail, setTrail] = useState<{ key: string; cursors: string[] }>();
  const cursors = trail?.key === key ? trail.cursors : [];
  const cursor = cursors.at(-1);
  const query = useQuery(
    listCarFirmware,
    { ...filter, c: { limit, ...(cursor && { cursor, direction: 'after' }) } },
    { pollMs: POLL_MS },
  );
  const next = query.data?.c.isAfter ? query.data.c.stop : undefined;
  const pager = (cursor ?? next) && (
    <Row>
      <IconButton
        icon={ChevronLeft}
        label={t('firmware.page.previous')}
        disabledReason={cursor ? undefined : t('firmware.page.first')}
        onClick={() => setTrail({ key, cursors: cursors.slice(0, -1) })}
      />
      {t('firmware.page', { page: cursors.length + 1 })}
      <IconButton
        icon={ChevronRight}
        label={t('firmware.page.next')}
        disabledReason={next ? undefined : t('firmware.page.last')}
        onClick={() => next && setTrail({ key, cursors: [...cursors, next] })}
      />
    </Row>
  );
  return { query, pager };
}
