import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { Map as MapLibre } from 'react-map-gl/maplibre';
import { coordinatesText } from '#domain/geo/coordinatesText';
import type { Position } from '#domain/geo/position';
import { CarMarker } from '#ui/entities/car/LiveCarMarker';
import { useConsole } from '#ui/kit/hooks/useConsole';
import { Identifier } from '#ui/kit/Identifier';
import { FOLLOW_ZOOM } from '#ui/kit/map/camera';
import { canDrawMaps } from '#ui/kit/map/mapLibrary';
import css from '#ui/kit/map/MapView.module.css';
import { useMapSource } from '#ui/kit/map/useBaseMap';
import { useMapInstance } from '#ui/kit/map/useMapInstance';

function Follow({ latitude, longitude }: Position): null {
  const map = useMapInstance();
  useEffect(() => {
    if (!map.isMoving()) map.jumpTo({ center: [longitude, latitude] });
  }, [map, latitude, longitude]);
  return null;
}

export function SharedMap(car: ComponentProps<typeof CarMarker>): ReactNode {
  const source = useMapSource(useConsole().config.mapStyles.find(({ isDefault }) => isDefault));
  const [isDrawable] = useState(canDrawMaps);
  if (!isDrawable) return <Identifier value={coordinatesText(car.position)} />;
  return (
    <div className={css.map}>
      <MapLibre
        initialViewState={{ ...car.position, zoom: FOLLOW_ZOOM }}
        mapStyle={source}
        styleDiffing={false}
        dragRotate={false}
        attributionControl={{ compact: false }}
      >
        <CarMarker {...car} />
        <Follow {...car.position} />
      </MapLibre>
    </div>
  );
}
