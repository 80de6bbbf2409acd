import type { CarEvent } from '#api/entities/event';
import { DAY_S } from '#domain/constants';
import { eventKey } from '#domain/events';
import type { Position } from '#domain/geo/position';
import { placeAt } from '#domain/geo/trackPlayback';
import type { PreparedTrack } from '#domain/geo/trackPrepared';
import { sampleAt } from '#domain/geo/trackSamples';
import { eventLook } from '#ui/entities/event/EventName';
import { useEventWording } from '#ui/entities/event/useEventWording';
import { useFormat, useT } from '#ui/kit/i18n/wording';

export type Landmark = Position & { key: string; time: number } & (
    | { kind: 'start' | 'end' }
    | { kind: 'stop'; seconds: number }
    | { kind: 'event'; event: CarEvent }
  );

/** Which marker stays when there is room for one: the ends, alerts, long stops, short stops, routine events. */
export function importance(landmark: Landmark): number {
  if (landmark.kind === 'stop') return 1 + Math.min(1, landmark.seconds / DAY_S);
  if (landmark.kind !== 'event') return 5;
  return { danger: 4, warning: 3, ok: 3, accent: 0.5, neutral: 0 }[eventLook(landmark.event.type).tone];
}

/** The ends, stops and events of a track, in time order. An event sits where the line was at its moment. */
export function landmarksOf(track: PreparedTrack, events: readonly CarEvent[]): Landmark[] {
  const [first, last] = [sampleAt(track.samples, 0), sampleAt(track.samples, -1)];
  if (!first || !last) return [];
  const landmarks: Landmark[] = [
    { ...first, kind: 'start', key: 'start' },
    { ...last, kind: 'end', key: 'end' },
  ];
  for (const { start, stop, ...place } of track.stops) {
    landmarks.push({ ...place, kind: 'stop', key: `stop-${start}`, time: start, seconds: stop - start });
  }
  for (const event of events) {
    const isOnTrack = event.coordinates && event.date >= first.time && event.date <= last.time;
    const place = isOnTrack && placeAt(track, event.date);
    if (place) landmarks.push({ ...place, kind: 'event', key: eventKey(event), time: event.date, event });
  }
  return landmarks.sort((a, b) => a.time - b.time);
}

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
