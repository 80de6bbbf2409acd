import type { ReactNode } from 'react';
import type { Car } from '#api/entities/car';
import type { Trip } from '#api/entities/trip';
import { sampleAt } from '#domain/geo/trackSamples';
import { FromTo } from '#ui/entities/place/FromTo';
import { TrackStatus } from '#ui/entities/track/TrackStatus';
import { TrackViewer } from '#ui/entities/track/TrackViewer';
import { useTrack } from '#ui/entities/track/useTrack';
import { useFeature } from '#ui/kit/hooks/useAccess';
import { useLastLoaded } from '#ui/kit/hooks/useQuery';
import { useT } from '#ui/kit/i18n/wording';
import { lazyView } from '#ui/kit/states/lazyView';
import css from './TripsTab.module.css';

const TripMap = lazyView(async () => (await import('./TripMap')).TripMap);

/** Without a trip, while the list loads, it keeps the map, which is slow to start. */
export function TripTrack({ car, trip }: { car: Car; trip: Trip | undefined }): ReactNode {
  const t = useT();
  const isOwnAccount = useFeature('motion');
  // The extra second takes in the last point, and gives a trip that has only begun a length.
  const result = useTrack(
    car.uuid,
    trip && { start: trip.start, stop: trip.stop + 1 },
    String(useLastLoaded(trip?.start)),
  );
  const samples = result.track?.samples;
  return (
    <>
      <section className={css.status} aria-label={t('track.title')}>
        {trip && <TrackStatus result={result} figures={isOwnAccount ? trip : undefined} />}
        {!trip?.from && (
          <FromTo from={samples && sampleAt(samples, 0)} to={samples && sampleAt(samples, -1)} />
        )}
      </section>
      <TrackViewer car={car} result={result}>
        <TripMap scene={result.scene} />
      </TrackViewer>
    </>
  );
}
