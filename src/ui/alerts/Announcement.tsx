import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { Alert } from '#streams/alertReads';
import { useEventWording } from '#ui/events/useEventWording';
import { useT } from '#ui/i18n/useT';
import { useTopModal } from '#ui/kit/openModals';
import { alertCarName } from './alertCarName';

/** Tells a screen reader of new alerts, also from inside a modal, which silences the rest of the page. */
export function Announcement({ arrived }: { arrived: readonly Alert[] }): ReactNode {
  const t = useT();
  const { name } = useEventWording();
  const modal = useTopModal();
  const [newest] = arrived;
  const region = (
    <div aria-live="polite" className="visually-hidden">
      {newest && (
        <p key={newest.key}>
          {t('alerts.arrived', {
            count: arrived.length,
            what: name(newest.event.type),
            car: alertCarName(newest),
          })}
        </p>
      )}
    </div>
  );
  return modal ? createPortal(region, modal) : region;
}
