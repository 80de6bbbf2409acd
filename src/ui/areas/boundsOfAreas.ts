import { areaBounds } from '#domain/areas/areaBounds';
import type { AreaFigure } from '#domain/areas/figures';
import { type Bounds, boundsOf } from '#domain/geo/bounds';

/** The view that shows all the areas. */
export function boundsOfAreas(areas: readonly AreaFigure[]): Bounds | undefined {
  return boundsOf(
    areas.flatMap((area) => {
      const bounds = areaBounds(area);
      if (!bounds) return [];
      const [west, south, east, north] = bounds;
      return [
        { longitude: west, latitude: south },
        { longitude: east, latitude: north },
      ];
    }),
  );
}
