import { BatteryFull } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { Link } from 'wouter';
import { listWeakBatteries, type WeakBattery } from '#api/endpoints/faults';
import { DAY_S, MINUTE_S } from '#domain/constants';
import type { FileColumn } from '#domain/tables/cells';
import { Banner } from '#ui/kit/Banner';
import { useNow } from '#ui/kit/hooks/useNow';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Status } from '#ui/kit/Status';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { TableExportMenu } from '#ui/kit/tables/TableExportMenu';
import { useSharedColumns } from '#ui/kit/tables/useSharedColumns';
import { paths } from '#ui/paths';

export function WeakBatteries(): ReactNode {
  const [t, format, words] = [useT(), useFormat(), useIntl()];
  const { time } = useSharedColumns();
  const query = useQuery(listWeakBatteries, {});
  const now = useNow((seconds) => seconds - (seconds % MINUTE_S));
  const rows = (query.data?.array ?? []).toSorted((a, b) => a.flatAt - b.flatAt);
  const columns: Column<WeakBattery>[] = [
    {
      id: 'car',
      header: t('logs.car'),
      cell: (row) => <Link href={paths.car(row.uuidCar).history}>{row.carName}</Link>,
    },
    {
      id: 'flat',
      header: t('batteries.flatAt'),
      cell: ({ flatAt }) => (
        <Status tone={flatAt <= now + DAY_S ? 'danger' : 'warning'}>
          {flatAt <= now
            ? t('batteries.already')
            : t('batteries.about', {
                day: words.formatDate(flatAt * 1000, { weekday: 'long', day: 'numeric', month: 'short' }),
              })}
        </Status>
      ),
    },
    {
      id: 'volts',
      header: t('batteries.volts'),
      width: 130,
      align: 'end',
      cell: ({ volts }) => format.quantity(volts, 'V', 1),
    },
    {
      id: 'fall',
      header: t('batteries.fall'),
      width: 150,
      align: 'end',
      cell: ({ voltsADay }) => format.quantity(voltsADay, 'V', 2),
    },
    {
      id: 'parked',
      header: t('batteries.parkedAt'),
      width: 170,
      cell: ({ parkedAt }) => format.dateTime(parkedAt),
    },
  ];
  const file: FileColumn<WeakBattery>[] = [
    { header: t('logs.car'), width: 28, cell: ({ carName }) => carName },
    time(t('batteries.flatAt'), ({ flatAt }) => flatAt),
    { header: `${t('batteries.volts')}, ${t('unit.V')}`, cell: ({ volts }) => Number(volts.toFixed(2)) },
    {
      header: `${t('batteries.fall')}, ${t('unit.V')}`,
      cell: ({ voltsADay }) => Number(voltsADay.toFixed(2)),
    },
    time(t('batteries.parkedAt'), ({ parkedAt }) => parkedAt),
  ];
  return (
    <>
      <Banner>{t('batteries.method')}</Banner>
      <Panel
        flush
        fill
        title={t('batteries.title')}
        actions={
          rows.length > 0 && (
            <TableExportMenu name={t('faults.view.batteries')} columns={file} rows={{ array: rows }} />
          )
        }
      >
        <QueryView query={query}>
          {() => (
            <Table
              fill
              label={t('faults.view.batteries')}
              columns={columns}
              rows={rows}
              rowKey={({ uuidCar }) => uuidCar}
              empty={
                <StateView
                  kind="empty"
                  icon={BatteryFull}
                  title={t('batteries.empty')}
                  text={t('batteries.empty.text')}
                />
              }
            />
          )}
        </QueryView>
      </Panel>
    </>
  );
}
