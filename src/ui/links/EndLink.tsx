import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAccess } from '#ui/hooks/useAccess';
import type { EndKind } from './linkKinds';

const SECTIONS = { user: 'users', car: 'cars', userGroup: 'users-groups', carGroup: 'cars-groups' };

export function addressOfEnd(kind: EndKind, uuid: string): string {
  return `/${SECTIONS[kind]}/${encodeURIComponent(uuid)}`;
}

/** The name of a user, a car or a group, as a link to its page for those who may open it. */
export function EndLink({ kind, uuid, name }: { kind: EndKind; uuid: string; name: string }): ReactNode {
  const { may } = useAccess();
  if (kind === 'userGroup' && !may('administerGroup')) return name;
  return (
    <Link href={addressOfEnd(kind, uuid)} title={name}>
      {name || uuid}
    </Link>
  );
}
