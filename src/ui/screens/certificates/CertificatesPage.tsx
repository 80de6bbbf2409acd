import { Plus, ShieldCheck } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import { type Certificate, listCertificates } from '#api/endpoints/certificates';
import { carName } from '#domain/carName';
import { foldForSearch } from '#domain/carSearch';
import { EXPIRY_WARNING_DAYS, type Validity, validityOf } from '#domain/certificates/validity';
import type { FleetRow } from '#streams/fleet';
import { searchFleet } from '#streams/fleetSearch';
import { useFleet } from '#ui/entities/car/useFleet';
import { Banner } from '#ui/kit/Banner';
import { ButtonLink } from '#ui/kit/Button';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useUrlParams } from '#ui/kit/hooks/useUrlParams';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Toolbar } from '#ui/kit/layout';
import { Page, PageHeader } from '#ui/kit/Page';
import { Panel } from '#ui/kit/Panel';
import { SearchField } from '#ui/kit/SearchField';
import { QueryView, SkippedRows } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { paths } from '#ui/paths';
import { useMinute, ValidityStatus } from './CertificateFacts';

type CertificateRow = Certificate & { car: FleetRow | undefined };

function useCertificateColumns(): Column<CertificateRow>[] {
  const t = useT();
  const format = useFormat();
  const date = (moment: number): string | undefined => (moment ? format.date(moment) : undefined);
  return [
    {
      id: 'imei',
      header: t('car.field.imei'),
      width: 156,
      cell: ({ imei }) => (
        <Link href={paths.certificate(imei)}>
          <code>{imei}</code>
        </Link>
      ),
    },
    {
      id: 'status',
      header: t('certificates.status'),
      width: 204,
      cell: (row) => <ValidityStatus dates={row} />,
    },
    {
      id: 'car',
      header: t('certificates.car'),
      hideBelow: 'sm',
      cell: ({ car }) => car && <Link href={paths.car(car.uuid).main}>{carName(car)}</Link>,
    },
    {
      id: 'start',
      header: t('certificates.startDate'),
      width: 120,
      hideBelow: 'lg',
      cell: (row) => date(row.startDate),
    },
    {
      id: 'end',
      header: t('certificates.endDate'),
      width: 120,
      hideBelow: 'sm',
      cell: (row) => date(row.endDate),
    },
    {
      id: 'description',
      header: t('certificates.description'),
      hideBelow: 'md',
      cell: (row) => row.description,
    },
  ];
}

export function CertificatesPage(): ReactNode {
  const t = useT();
  const now = useMinute();
  const [params, setParams] = useUrlParams();
  const search = params.get('q') ?? '';
  const query = useQuery(listCertificates, {});
  const fleet = useFleet().all;
  const columns = useCertificateColumns();

  const all = useMemo(() => {
    const cars = new Map(fleet.map((car) => [car.imei, car]));
    return (query.data?.array ?? [])
      .map((certificate) => ({ ...certificate, car: cars.get(certificate.imei) }))
      .toSorted((a, b) => a.endDate - b.endDate);
  }, [query.data, fleet]);
  const rows = useMemo(() => {
    const cars = new Set(searchFleet(fleet, search, 'all'));
    const wanted = foldForSearch(search.trim());
    return all.filter(
      ({ imei, description, car }) =>
        (car && cars.has(car)) || foldForSearch(`${imei} ${description}`).includes(wanted),
    );
  }, [all, fleet, search]);

  const count = (validity: Validity): number => all.filter((row) => validityOf(row, now) === validity).length;
  const [expired, expiring] = [count('expired'), count('expiring')];
  const create = (
    <ButtonLink href={paths.certificates.create} variant="primary" icon={Plus}>
      {t('certificates.create')}
    </ButtonLink>
  );

  function content(): ReactNode {
    if (rows.length > 0) {
      return (
        <Table
          fill
          label={t('section.certificates')}
          columns={columns}
          rows={rows}
          rowKey={({ imei }) => imei}
        />
      );
    }
    if (all.length > 0) return <StateView kind="noMatches" onClear={() => setParams({ q: '' })} />;
    return (
      <StateView
        kind="empty"
        icon={ShieldCheck}
        title={t('certificates.empty.title')}
        text={t('certificates.empty.text')}
        action={create}
      />
    );
  }

  return (
    <Page fill>
      <PageHeader title={t('section.certificates')} count={query.data?.array.length} actions={create} />
      {expired + expiring > 0 && (
        <Banner tone="warning">
          {expiring > 0 && t('certificates.expiringCount', { count: expiring, days: EXPIRY_WARNING_DAYS })}{' '}
          {expired > 0 && t('certificates.expiredCount', { count: expired })}
        </Banner>
      )}
      <Toolbar>
        <SearchField label={t('certificates.search')} value={search} onChange={(q) => setParams({ q })} />
      </Toolbar>
      <SkippedRows count={query.data?.skipped} />
      <Panel flush fill>
        <QueryView query={query}>{content}</QueryView>
      </Panel>
    </Page>
  );
}
