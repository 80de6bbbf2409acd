import type { ReactNode } from 'react';
import { SPEED_BANDS, UNKNOWN_BAND } from '#domain/geo/trackLine';
import { useT } from '#ui/i18n/useT';
import { useResolvedTheme } from '#ui/theme/useResolvedTheme';
import css from './markers.module.css';
import { SPEED_COLORS } from './speedColors';

export function SpeedLegend({ hasGaps }: { hasGaps: boolean }): ReactNode {
  const t = useT();
  const colors = SPEED_COLORS[useResolvedTheme()];
  const swatch = (band: number) => ({ borderColor: `rgb(${colors[band]?.join()})` });
  return (
    <div role="img" aria-label={t('track.legend', { bands: SPEED_BANDS.join(', ') })} className={css.legend}>
      {SPEED_BANDS.map((least, band) => (
        <span key={least} className={css.band} style={swatch(band)}>
          {least}
        </span>
      ))}
      <span className={css.note}>{t('unit.kmh')}</span>
      {hasGaps && (
        <span className={css.band} style={swatch(UNKNOWN_BAND)}>
          {t('track.gap')}
        </span>
      )}
    </div>
  );
}
