import { Plus, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { listUsers } from '#api/endpoints/users';
import { QueryView } from '#ui/common/QueryView';
import { SkippedRows } from '#ui/common/SkippedRows';
import { useLastLoaded } from '#ui/hooks/useLastLoaded';
import { useQuery } from '#ui/hooks/useQuery';
import { useUrlParams } from '#ui/hooks/useUrlParams';
import { useT } from '#ui/i18n/useT';
import { ButtonLink } from '#ui/kit/ButtonLink';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import { Panel } from '#ui/kit/Panel';
import { SearchField } from '#ui/kit/SearchField';
import { StateView } from '#ui/kit/StateView';
import { Toolbar } from '#ui/kit/Toolbar';
import { UsersSectionTabs } from './UsersSectionTabs';
import { UsersTable } from './UsersTable';

export function UsersPage(): ReactNode {
  const t = useT();
  const [params, setParams] = useUrlParams();
  const search = params.get('q') ?? '';
  const query = useQuery(listUsers, { search: search.trim() });
  const last = useLastLoaded(query.data);
  const data = query.failure ? undefined : last;
  const create = (
    <ButtonLink href="/users/create" variant="primary" icon={Plus}>
      {t('users.create')}
    </ButtonLink>
  );
  const nobody = search ? (
    <StateView kind="noMatches" onClear={() => setParams({ q: '' })} />
  ) : (
    <StateView kind="empty" icon={Users} title={t('users.empty')} action={create} />
  );

  return (
    <Page fill>
      <PageHeader title={t('section.users')} count={data?.array.length} actions={create} />
      <UsersSectionTabs />
      <Toolbar>
        <SearchField label={t('users.search')} value={search} onChange={(q) => setParams({ q })} />
      </Toolbar>
      <SkippedRows count={data?.skipped} />
      <Panel flush fill>
        <QueryView query={{ ...query, data }}>
          {({ array }) => (array.length > 0 ? <UsersTable users={array} /> : nobody)}
        </QueryView>
      </Panel>
    </Page>
  );
}
