import type { ReactNode } from 'react';
import { EVENT_GROUPS } from '#domain/events';
import { useEventWording } from '#ui/events/useEventWording';
import { useLabel } from '#ui/i18n/useLabel';
import { useT } from '#ui/i18n/useT';
import { SelectField } from '#ui/kit/SelectField';

const GROUPS = new Map<string, readonly string[]>(Object.entries(EVENT_GROUPS));

/** A filter is one type, a group of types, or empty for all of them. */
export function typesOf(filter: string): string[] {
  return [...(GROUPS.get(filter) ?? (filter ? [filter] : []))];
}

export function EventTypeFilter(props: { value: string; onChange: (filter: string) => void }): ReactNode {
  const t = useT();
  const label = useLabel();
  const { name } = useEventWording();
  const options = [...GROUPS].flatMap(([group, types]) => [
    { value: group, label: label('event.group.', group) },
    ...types.map((type) => ({ value: type, label: `\u2003${name(type)}` })),
  ]);
  return (
    <SelectField
      {...props}
      hideLabel
      name="type"
      label={t('events.filter')}
      options={[{ value: '', label: t('events.filter.all') }, ...options]}
    />
  );
}
