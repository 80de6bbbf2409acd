import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Missing } from '#ui/kit/Missing';

interface Props {
  section: 'users' | 'cars';
  uuid: string;
  name: string;
}

/** A user or a car that a record names. One that is deleted or closed to the reader has a name but no page. */
export function LogParty({ section, uuid, name }: Props): ReactNode {
  if (!uuid) return name || <Missing />;
  return <Link href={`/${section}/${uuid}`}>{name || uuid}</Link>;
}
