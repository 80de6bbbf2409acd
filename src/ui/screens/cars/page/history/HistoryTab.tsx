import { Download, RotateCw } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useIntl } from 'react-intl';
import { getCar } from '#api/endpoints/cars';
import type { Car } from '#api/entities/car';
import { carName } from '#domain/carName';
import { heldFrom, SIGNS_OF_LIFE } from '#domain/charts/contact';
import { fitView, spanOf } from '#domain/charts/view';
import type { Period, PeriodChoice } from '#domain/period';
import { useStateText } from '#ui/entities/car/useStateText';
import { useCarriedIn } from '#ui/entities/track/useCarriedIn';
import { type HistoryResult, useHistory } from '#ui/entities/track/useHistory';
import { Button, IconButton } from '#ui/kit/Button';
import { LinePicker } from '#ui/kit/charts/LinePicker';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useUrlParams } from '#ui/kit/hooks/useUrlParams';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Stack } from '#ui/kit/layout';
import { Panel } from '#ui/kit/Panel';
import { PeriodControl } from '#ui/kit/period/PeriodControl';
import { usePeriod } from '#ui/kit/period/usePeriod';
import { Progress } from '#ui/kit/Progress';
import { ReadFailure, SkippedRows } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { saveCsv } from '#ui/kit/tables/csv';
import { ComparedCars } from './ComparedCars';
import { HistoryCharts } from './HistoryCharts';
import { historyTable } from './historyTable';
import type { CarHistory } from './panes';
import { useParameters } from './useParameters';

/** `history` has the stored samples, and `charted` also the values carried in from before. Without a car it reads nothing. */
function useCarHistory(
  uuid = '',
  keys: readonly string[],
  wanted: Period | undefined,
): HistoryResult & { uuid: string; name: string; charted: CarHistory | undefined } {
  const period = uuid ? wanted : undefined;
  const car = useQuery(getCar, uuid ? { uuid } : undefined).data;
  const result = useHistory(uuid, keys, period);
  const carried = useCarriedIn(uuid, keys, period?.start, result.history);
  const name = car ? carName(car) : uuid.slice(0, 8);
  const charted = useMemo(
    () => carried && period && { name, history: heldFrom(carried, period.start) },
    [name, carried, period],
  );
  return { ...result, uuid, name, charted };
}

export function HistoryTab({ car }: { car: Car }): ReactNode {
  const t = useT();
  const { locale } = useIntl();
  const format = useFormat();
  const text = useStateText();
  const periodState = usePeriod('24h');
  const { period, choice } = periodState;
  const parameters = useParameters(car);
  const keys = parameters.chosen;
  const asked = keys.length > 0 ? [...new Set([...keys, ...SIGNS_OF_LIFE])].sort() : [];
  const [params] = useUrlParams();
  const uuids = [...new Set([car.uuid, ...params.getAll('with')])];
  const result = useCarHistory(car.uuid, asked, period);
  const [second, third, fourth] = [
    useCarHistory(uuids[1], asked, period),
    useCarHistory(uuids[2], asked, period),
    useCarHistory(uuids[3], asked, period),
  ];
  const compared = [second, third, fourth].filter(({ uuid }) => uuid);
  const { failure, reload } = result;
  const cars = useMemo(
    () => [result.charted, second.charted, third.charted, fourth.charted].filter((one) => one !== undefined),
    [result.charted, second.charted, third.charted, fourth.charted],
  );
  // The zoom outlasts a refresh and a change of parameters, but not the choice of another period.
  const [zoomed, setZoomed] = useState<{ choice: PeriodChoice; view: Period }>();
  const view = period && (zoomed?.choice === choice ? fitView(zoomed.view, period) : period);

  function status(): ReactNode {
    if (!period) return <StateView kind="needsInput" title={t('period.choose')} />;
    if (keys.length === 0) return <StateView kind="needsInput" title={parameters.required} />;
    if (failure) return <StateView kind="failed" code={failure.code} onRetry={reload} />;
    if (result.isCancelled) {
      const again = <Button onClick={reload}>{t('track.loadAgain')}</Button>;
      return <StateView kind="needsInput" title={t('history.cancelled')} action={again} />;
    }
    const label = t('history.loading', { count: result.pointCount });
    return <Progress label={label} value={result.progress} onCancel={result.cancel} />;
  }

  function exportCsv(): void {
    if (!view) return;
    const name = `${carName(car)} ${format.date(view.start)} – ${format.date(view.stop)}`;
    const stored = [result, ...compared].flatMap(({ name, history }) => (history ? { name, history } : []));
    saveCsv(name, historyTable(stored, keys, view, text, t), locale);
  }

  return (
    <Stack gap={3}>
      <PeriodControl state={periodState}>
        <IconButton
          variant="secondary"
          icon={RotateCw}
          label={t('history.refresh')}
          onClick={() => periodState.advance() || [result, ...compared].forEach((one) => one.reload())}
        />
      </PeriodControl>
      <LinePicker {...parameters} />
      <ComparedCars car={car} compared={compared} />
      {compared.map((other) =>
        other.failure ? (
          <ReadFailure key={other.uuid} title={other.name} code={other.failure.code} onRetry={other.reload} />
        ) : (
          result.charted &&
          !other.charted && <Progress key={other.uuid} label={other.name} value={other.progress} />
        ),
      )}
      <SkippedRows count={result.skipped} />
      {result.charted && period && view ? (
        <HistoryCharts
          cars={cars}
          keys={keys}
          whole={period}
          view={view}
          onView={(next) => setZoomed(spanOf(next) < spanOf(period) ? { choice, view: next } : undefined)}
        >
          <Button
            icon={Download}
            disabledReason={compared.every(({ history }) => history) ? undefined : t('chart.export.waits')}
            onClick={exportCsv}
          >
            {t('chart.export')}
          </Button>
        </HistoryCharts>
      ) : (
        <Panel>{status()}</Panel>
      )}
    </Stack>
  );
}
