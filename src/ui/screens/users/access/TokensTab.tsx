import { KeyRound, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createToken, deleteToken, listTokens, type Token } from '#api/endpoints/tokens';
import { TOKEN_LIMITS } from '#domain/accessLimits';
import { DAY_S } from '#domain/constants';
import { Age } from '#ui/kit/Age';
import { Button } from '#ui/kit/Button';
import { Checkbox } from '#ui/kit/Checkbox';
import { FormModal } from '#ui/kit/forms/FormModal';
import { useForm } from '#ui/kit/forms/useForm';
import { useConsole } from '#ui/kit/hooks/useConsole';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useShownOnce } from '#ui/kit/hooks/useShownOnce';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { SelectField } from '#ui/kit/SelectField';
import { ShownOnce } from '#ui/kit/ShownOnce';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Status } from '#ui/kit/Status';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { TextField } from '#ui/kit/TextField';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';

const LIFETIMES_DAYS = [7, 30, 90, 365];

function TokenDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [t, format] = [useT(), useFormat()];
  const { serverTime } = useConsole().core;
  const write = useWrite(createToken, { isFailureShown: true });
  const [token, show] = useShownOnce();
  const [openedAt] = useState(() => Math.floor(serverTime.now()));
  const form = useForm({
    name: 'token',
    initial: { name: '', isReadOnly: true, days: '90' },
    fieldByCode: { ETokenNameTaken: 'name' },
    validate: ({ name }) => ({ name: !name.trim() && 'required' }),
    async submit({ days, ...fields }) {
      const outcome = await write.run({ ...fields, expires: openedAt + Number(days) * DAY_S });
      if (outcome.ok) show(outcome.reply.token);
      return outcome;
    },
  });
  if (token) {
    return (
      <ShownOnce title={t('tokens.made')} secret={token} onClose={onClose}>
        <p>{t('tokens.how')}</p>
      </ShownOnce>
    );
  }
  return (
    <FormModal size="sm" title={t('tokens.add')} form={form} submitLabel={t('tokens.add')} onClose={onClose}>
      <TextField
        required
        autoComplete="off"
        maxLength={TOKEN_LIMITS.nameLength}
        label={t('rules.name')}
        {...form.field('name')}
      />
      <SelectField
        {...form.field('days')}
        label={t('shares.lasts')}
        options={LIFETIMES_DAYS.map((days) => ({
          value: String(days),
          label: format.duration(days * DAY_S),
        }))}
      />
      <Checkbox {...form.field('isReadOnly')} label={t('tokens.readOnly')} hint={t('tokens.readOnly.hint')} />
    </FormModal>
  );
}

export function TokensTab(): ReactNode {
  const [t, format] = [useT(), useFormat()];
  const { serverTime } = useConsole().core;
  const query = useQuery(listTokens, {});
  const removal = useWrite(deleteToken, { needsConfirmation: true });
  const [isAdding, setAdding] = useState(false);
  const columns: Column<Token>[] = [
    { id: 'name', header: t('rules.name'), cell: ({ name }) => name },
    {
      id: 'access',
      header: t('tokens.access'),
      width: 170,
      isSelfEvident: true,
      cell: ({ isReadOnly }) => t(isReadOnly ? 'tokens.readOnly' : 'tokens.full'),
    },
    {
      id: 'used',
      header: t('tokens.lastUsed'),
      width: 190,
      cell: ({ lastUsed }) => (lastUsed ? <Age at={lastUsed} /> : t('tokens.never')),
    },
    {
      id: 'expires',
      header: t('tokens.expires'),
      width: 150,
      cell: ({ expires }) =>
        expires > serverTime.now() ? (
          format.date(expires)
        ) : (
          <Status tone="neutral">{t('tokens.expired')}</Status>
        ),
    },
    {
      id: 'revoke',
      header: t('tokens.revoke'),
      hideHeader: true,
      isSelfEvident: true,
      width: 120,
      cell: ({ uuid }) => (
        <Button size="sm" onClick={() => void removal.run({ uuid })}>
          {t('tokens.revoke')}
        </Button>
      ),
    },
  ];
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {t('tokens.add')}
    </Button>
  );
  return (
    <Panel flush title={t('user.tab.tokens')} actions={add}>
      <QueryView query={query}>
        {({ array }) => (
          <Table
            label={t('user.tab.tokens')}
            columns={columns}
            rows={array}
            rowKey={({ uuid }) => uuid}
            empty={
              <StateView
                kind="empty"
                icon={KeyRound}
                title={t('tokens.empty')}
                text={t('tokens.empty.text')}
              />
            }
          />
        )}
      </QueryView>
      {isAdding && <TokenDialog onClose={() => setAdding(false)} />}
      <WriteConfirmation
        danger
        write={removal}
        title={t('tokens.revoke.title', {
          name: query.data?.array.find(({ uuid }) => uuid === removal.args?.uuid)?.name ?? '',
        })}
        confirmLabel={t('tokens.revoke')}
      >
        {t('tokens.revoke.text')}
      </WriteConfirmation>
    </Panel>
  );
}
