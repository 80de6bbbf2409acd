import { useEffect, useEffectEvent } from 'react';
import { useMapInstance } from './useMapInstance';

/** A filtered network often drops requests without refusing them. */
const STYLE_TIMEOUT_MS = 10_000;

/** Reports a remote style that fails, or stays silent, before its first tile arrives. */
export function StyleWatchdog({ url, onUnreachable }: { url: string; onUnreachable: () => void }): null {
  const map = useMapInstance();
  const report = useEffectEvent(onUnreachable);

  useEffect(() => {
    let styleArrived = false;
    const fail = (): void => {
      stop();
      report();
    };
    const timer = setTimeout(fail, STYLE_TIMEOUT_MS);
    const stop = (): void => {
      clearTimeout(timer);
      subscriptions.forEach((subscription) => subscription.unsubscribe());
    };
    const subscriptions = [
      map.on('style.load', () => (styleArrived = true)),
      // A missing sprite or font leaves a usable map; a missing source does not.
      map.on('error', (event) => (!styleArrived || 'sourceId' in event) && fail()),
      map.on('sourcedata', ({ tile, source }) => styleArrived && tile && source.type !== 'geojson' && stop()),
      map.on('idle', () => styleArrived && stop()),
    ];
    return stop;
  }, [map, url]);

  return null;
}
