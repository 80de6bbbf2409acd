import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import type { User } from '#api/entities/user';
import { fullName } from '#domain/personName';
import { useLabel } from '#ui/i18n/useLabel';
import { useT } from '#ui/i18n/useT';
import { Table } from '#ui/kit/Table';
import type { Column } from '#ui/kit/tableColumns';
import { useGroupNames } from './useGroupNames';
import { UserStatus } from './UserStatus';

const { compare } = new Intl.Collator('ru', { numeric: true });

export function UsersTable({ users }: { users: readonly User[] }): ReactNode {
  const t = useT();
  const label = useLabel();
  const groupName = useGroupNames(users);
  const rows = useMemo(() => users.toSorted((a, b) => compare(fullName(a), fullName(b))), [users]);
  const columns: Column<User>[] = [
    {
      id: 'name',
      header: t('user.fullName'),
      cell: (user) => <Link href={`/users/${user.uuid}`}>{fullName(user)}</Link>,
    },
    { id: 'email', header: t('user.email'), hideBelow: 'sm', cell: ({ email }) => email },
    {
      id: 'phone',
      header: t('user.phone'),
      width: 140,
      hideBelow: 'lg',
      cell: ({ phone }) => phone,
    },
    {
      id: 'group',
      header: t('user.ugroup'),
      hideBelow: 'sm',
      cell: ({ ugroup }) => ugroup && <Link href={`/users-groups/${ugroup}`}>{groupName(ugroup)}</Link>,
    },
    {
      id: 'type',
      header: t('user.type'),
      width: 160,
      hideBelow: 'md',
      cell: ({ type }) => label('user.type.', type),
    },
    {
      id: 'status',
      header: t('user.status'),
      width: 140,
      cell: ({ locked }) => <UserStatus locked={locked} />,
    },
  ];
  return <Table fill label={t('section.users')} columns={columns} rows={rows} rowKey={({ uuid }) => uuid} />;
}
