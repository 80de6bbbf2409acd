import type { ReactNode } from 'react';
import { getSignalInfo } from '#api/endpoints/diagnostics';
import type { Car } from '#api/entities/car';
import { Gate } from '#ui/common/Gate';
import { QueryView } from '#ui/common/QueryView';
import { useConsole } from '#ui/hooks/useConsole';
import { useQuery } from '#ui/hooks/useQuery';
import { useT } from '#ui/i18n/useT';
import { StateView } from '#ui/kit/StateView';
import { SignalMonitor } from './SignalMonitor';

function WithSignals({ car }: { car: Car }): ReactNode {
  const query = useQuery(getSignalInfo, {});
  return (
    <QueryView query={query}>{(info) => <SignalMonitor key={car.uuid} car={car} info={info} />}</QueryView>
  );
}

export function LiveChart({ car }: { car: Car }): ReactNode {
  const t = useT();
  const { parser } = useConsole().config;
  return (
    <Gate needs={['diagnose']} rights={car.rights}>
      {parser ? (
        <WithSignals car={car} />
      ) : (
        <StateView kind="empty" title={t('signals.noParser')} text={t('signals.noParserText')} />
      )}
    </Gate>
  );
}
