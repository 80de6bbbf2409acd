import { useEventWording } from '#ui/events/useEventWording';
import { useFormat } from '#ui/i18n/useFormat';
import { useT } from '#ui/i18n/useT';
import type { Landmark } from './landmarks';

export function useLandmarkName(): (landmark: Landmark) => string {
  const t = useT();
  const format = useFormat();
  const { name, details } = useEventWording();
  return (landmark) => {
    if (landmark.kind === 'stop') return t('track.stop', { duration: format.duration(landmark.seconds) });
    if (landmark.kind !== 'event') return t(`track.${landmark.kind}`);
    return [name(landmark.event.type), details(landmark.event)].filter(Boolean).join(' · ');
  };
}
