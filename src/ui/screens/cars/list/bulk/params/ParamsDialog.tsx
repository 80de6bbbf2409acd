import { type ReactNode, useMemo, useState } from 'react';
import { denialOf } from '#domain/rights';
import type { FleetRow } from '#streams/fleet';
import { Banner } from '#ui/kit/Banner';
import { useProfile } from '#ui/kit/hooks/useAccess';
import { useLastLoaded } from '#ui/kit/hooks/useQuery';
import { useT } from '#ui/kit/i18n/wording';
import { Row, Stack } from '#ui/kit/layout';
import { Modal } from '#ui/kit/Modal';
import { Progress } from '#ui/kit/Progress';
import { Segmented } from '#ui/kit/Segmented';
import { StateView } from '#ui/kit/states/StateView';
import { CompareParams } from './CompareParams';
import { SetParam } from './SetParam';
import { useCarsParams } from './useCarsParams';

const MODES = ['set', 'compare'] as const;

/** It needs only the specification's calls: one read for each 50 cars, and one write for each car. */
export function ParamsDialog({
  cars: selected,
  onClose,
}: {
  cars: readonly FleetRow[];
  onClose: () => void;
}): ReactNode {
  const t = useT();
  const profile = useProfile();
  const [mode, setMode] = useState<(typeof MODES)[number]>('set');
  const cars = useMemo(
    () =>
      selected.filter(
        ({ rights }) => !denialOf(profile, 'changeParams', rights) || !denialOf(profile, 'diagnose', rights),
      ),
    [selected, profile],
  );
  const { byCar, failure, reread } = useCarsParams(cars.map(({ vin }) => vin));
  const known = useLastLoaded(byCar);
  return (
    <Modal size="lg" title={t('bulkParams.of', { count: cars.length })} onClose={onClose}>
      <Stack>
        <Row>
          <Segmented
            label={t('bulkParams.title')}
            value={mode}
            onChange={setMode}
            options={MODES.map((value) => ({ value, label: t(`bulkParams.${value}`) }))}
          />
        </Row>
        {cars.length < selected.length && (
          <Banner tone="warning">{t('bulkParams.leftOut', { count: selected.length - cars.length })}</Banner>
        )}
        {failure && <StateView kind="failed" code={failure.code} onRetry={reread} />}
        {!failure && !known && <Progress label={t('kit.loading')} />}
        {known && (
          <div hidden={mode !== 'set'}>
            <Stack>
              <SetParam cars={cars} byCar={known} isStale={!byCar} reread={reread} />
            </Stack>
          </div>
        )}
        {known && mode === 'compare' && <CompareParams cars={cars} byCar={known} />}
      </Stack>
    </Modal>
  );
}
