import { Cpu } from 'lucide-react';
import type { ReactNode } from 'react';
import { type InstalledVersion, listVersions } from '#api/endpoints/faults';
import { MAIN_MODULE, MODULE_TYPES } from '#domain/firmware';
import { groupBy } from '#domain/groupBy';
import { FormGrid } from '#ui/kit/forms/formLayout';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useUrlParams } from '#ui/kit/hooks/useUrlParams';
import { useLabel, useT } from '#ui/kit/i18n/wording';
import { Page, PageHeader } from '#ui/kit/Page';
import { Panel } from '#ui/kit/Panel';
import { SelectField } from '#ui/kit/SelectField';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { FirmwareTabs } from './FirmwareTabs';
import { VersionCars } from './VersionCars';
import css from './Versions.module.css';

const POLL_MS = 30_000;

interface HardwareProps {
  versions: readonly InstalledVersion[];
  colorOf: (version: string) => string;
  onOpen: (version: InstalledVersion) => void;
}

/** Each day is a column, split by version. */
function OverTime({ versions, colorOf }: Omit<HardwareProps, 'onOpen'>): ReactNode {
  const t = useT();
  const totals =
    versions[0]?.trendArray.map((_, day) =>
      versions.reduce((sum, { trendArray }) => sum + (trendArray[day] ?? 0), 0),
    ) ?? [];
  const top = Math.max(1, ...totals);
  return (
    <figure className={css.time}>
      <div role="img" aria-label={t('versions.overTime')}>
        {totals.map((_, day) => (
          <div key={totals.length - day}>
            {versions.map(({ version, trendArray }) => (
              <span
                key={version}
                title={`${version}: ${trendArray[day]}`}
                style={{ height: `${(100 * (trendArray[day] ?? 0)) / top}%`, background: colorOf(version) }}
              />
            ))}
          </div>
        ))}
      </div>
      <figcaption>
        <span>{t('versions.daysAgo', { count: totals.length - 1 })}</span>
        <span>{t('versions.now')}</span>
      </figcaption>
    </figure>
  );
}

function Hardware({ versions, colorOf, onOpen }: HardwareProps): ReactNode {
  const t = useT();
  const all = versions.reduce((sum, { count }) => sum + count, 0);
  const top = Math.max(1, ...versions.map(({ count }) => count));
  return (
    <FormGrid columns={2}>
      <ul className={css.bars}>
        {versions.map((row) => (
          <li key={row.version}>
            <button type="button" disabled={row.count === 0} onClick={() => onOpen(row)}>
              <strong>{row.version}</strong>
              <span>
                <i style={{ width: `${(100 * row.count) / top}%`, background: colorOf(row.version) }} />
              </span>
              {t('faults.share', { count: row.count, all, share: row.count / (all || 1) })}
            </button>
          </li>
        ))}
      </ul>
      <OverTime versions={versions} colorOf={colorOf} />
    </FormGrid>
  );
}

export function VersionsPage(): ReactNode {
  const [t, label] = [useT(), useLabel()];
  const [params, setParams] = useUrlParams();
  const module = MODULE_TYPES.find((type) => type === params.get('module')) ?? MAIN_MODULE;
  const query = useQuery(listVersions, { module }, { pollMs: POLL_MS });
  const opened = query.data?.array.find(
    ({ version, deviceVersion }) =>
      version === params.get('version') && deviceVersion === (params.get('hardware') ?? ''),
  );
  const all = [...new Set(query.data?.array.map(({ version }) => version))];
  const colorOf = (version: string): string => `var(--chart-${(all.indexOf(version) % 8) + 1})`;
  const open = (row?: InstalledVersion): void =>
    setParams({ version: row?.version, hardware: row?.deviceVersion });
  const choice = (
    <SelectField
      hideLabel
      name="module"
      label={t('firmware.module')}
      value={module}
      onChange={(value) => setParams({ module: value })}
      options={MODULE_TYPES.map((value) => ({ value, label: label('ecus.moduleType.', value) }))}
    />
  );
  return (
    <Page>
      <PageHeader title={t('versions.title')} actions={choice} />
      <FirmwareTabs />
      <QueryView query={query}>
        {({ array }) =>
          array.length > 0 ? (
            [...groupBy(array, ({ deviceVersion }) => deviceVersion)].map(([hardware, versions]) => (
              <Panel
                key={hardware}
                title={label('car.deviceVersion.', hardware) || t('versions.unknownHardware')}
              >
                <Hardware versions={versions} colorOf={colorOf} onOpen={open} />
              </Panel>
            ))
          ) : (
            <StateView kind="empty" icon={Cpu} title={t('versions.empty')} text={t('versions.empty.text')} />
          )
        }
      </QueryView>
      {opened && <VersionCars module={module} installed={opened} onClose={() => open()} />}
    </Page>
  );
}
