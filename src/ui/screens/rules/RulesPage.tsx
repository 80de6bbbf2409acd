import { BellRing, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { listRules, type Rule } from '#api/endpoints/rules';
import { CarsSectionTabs } from '#ui/entities/car/CarsSectionTabs';
import { namedCarsText } from '#ui/entities/car/namedCarsText';
import { ButtonLink } from '#ui/kit/Button';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useT } from '#ui/kit/i18n/wording';
import { Page, PageHeader } from '#ui/kit/Page';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Status } from '#ui/kit/Status';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { paths, withQuery } from '#ui/paths';
import { useRuleWords } from './useSentence';

export function RulesPage(): ReactNode {
  const t = useT();
  const query = useQuery(listRules, {});
  const words = useRuleWords();
  const columns: Column<Rule>[] = [
    {
      id: 'name',
      header: t('rules.name'),
      width: 200,
      cell: ({ uuid, name }) => <Link href={paths.rule(uuid)}>{name}</Link>,
    },
    { id: 'when', header: t('rules.when'), isSelfEvident: true, cell: words.condition },
    {
      id: 'cars',
      header: t('section.cars'),
      width: 160,
      hideBelow: 'md',
      cell: (rule) => namedCarsText(t, rule) || t('cars.all'),
    },
    {
      id: 'owner',
      header: t('rules.owner'),
      width: 200,
      hideBelow: 'lg',
      cell: ({ ownerName }) => ownerName,
    },
    {
      id: 'state',
      header: t('rules.state'),
      width: 150,
      isSelfEvident: true,
      cell: ({ isOff, uuidChannelArray }) => (
        <Status tone={isOff ? 'neutral' : 'ok'}>
          {t(isOff ? 'rules.off' : uuidChannelArray.length > 0 ? 'rules.notifies' : 'rules.logs')}
        </Status>
      ),
    },
    {
      id: 'events',
      header: t('eventLog.tab'),
      hideHeader: true,
      isSelfEvident: true,
      width: 90,
      cell: ({ uuid }) => <Link href={withQuery(paths.eventLog, { what: uuid })}>{t('eventLog.tab')}</Link>,
    },
  ];
  const create = (
    <ButtonLink href={paths.rules.create} variant="primary" icon={Plus}>
      {t('rules.create')}
    </ButtonLink>
  );
  return (
    <Page fill>
      <PageHeader title={t('rules.title')} count={query.data?.array.length} actions={create} />
      <CarsSectionTabs />
      <Panel flush fill>
        <QueryView query={query}>
          {({ array }) => (
            <Table
              fill
              label={t('rules.title')}
              columns={columns}
              rows={array}
              rowKey={({ uuid }) => uuid}
              empty={
                <StateView
                  kind="empty"
                  icon={BellRing}
                  title={t('rules.empty')}
                  text={t('rules.empty.text')}
                  action={create}
                />
              }
            />
          )}
        </QueryView>
      </Panel>
    </Page>
  );
}
