import { X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Link } from 'wouter';
import { hasRadius } from '#domain/areas/figures';
import { AreaShapes } from '#ui/areas/AreaShapes';
import { boundsOfAreas } from '#ui/areas/boundsOfAreas';
import { useFormat } from '#ui/i18n/useFormat';
import { useLabel } from '#ui/i18n/useLabel';
import { useT } from '#ui/i18n/useT';
import { IconButton } from '#ui/kit/IconButton';
import { Row } from '#ui/kit/Row';
import { MapOverlay } from '#ui/map/MapOverlay';
import { MapView } from '#ui/map/MapView';
import { areaAddress } from './areaAddress';
import styles from './Areas.module.css';
import type { AreaSelection } from './AreasTable';

export function AreasMap({ areas, selected, onSelect }: AreaSelection): ReactNode {
  const t = useT();
  const label = useLabel();
  const format = useFormat();
  // An area clicked on the map is in view already, so the view stays on whatever it was fitted to.
  const [click, setClick] = useState<{ uuid: string; fitted: string | undefined }>();
  if (click && !selected) setClick(undefined);
  const fitted = click && click.uuid === selected?.uuid ? click.fitted : selected?.uuid;
  const fit = useMemo(() => {
    const chosen = areas.find((area) => area.uuid === fitted);
    return boundsOfAreas(chosen ? [chosen] : areas);
  }, [areas, fitted]);

  function selectInPlace(uuid: string): void {
    onSelect(uuid);
    setClick({ uuid, fitted });
  }

  return (
    <MapView label={t('areas.map')} fit={fit}>
      <AreaShapes areas={areas} selectedUuid={selected?.uuid} onSelect={selectInPlace} />
      {selected && (
        <MapOverlay corner="top-left">
          <Row align="start">
            <div role="status" className={styles.card}>
              <strong>
                <Link href={areaAddress(selected.uuid)}>{selected.name}</Link>
              </strong>
              <p>
                {label('areas.figure.', selected.figureType)}
                {hasRadius(selected.figureType) &&
                  `, ${t('areas.radiusOf', { radius: format.quantity(selected.radius, 'm') })}`}
              </p>
              {selected.description && <p>{selected.description}</p>}
            </div>
            <IconButton size="sm" icon={X} label={t('areas.showAll')} onClick={() => onSelect(undefined)} />
          </Row>
        </MapOverlay>
      )}
    </MapView>
  );
}
