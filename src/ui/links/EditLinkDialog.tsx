import type { ReactNode } from 'react';
import type { Link } from '#api/entities/link';
import { grantWithin } from '#domain/linkRules';
import type { Grant } from '#domain/rights';
import { FormModal } from '#ui/forms/FormModal';
import { useForm } from '#ui/forms/useForm';
import { useWrite } from '#ui/hooks/useWrite';
import { useT } from '#ui/i18n/useT';
import { GrantFields } from './GrantFields';
import { endsOf, type FixedEnd, type LinkKind, otherSide } from './linkKinds';
import { useGrantLimits } from './useGrantLimits';

interface Props {
  kind: LinkKind;
  update: NonNullable<LinkKind['grants']>['update'];
  end: FixedEnd;
  link: Link;
  onClose: () => void;
}

export function EditLinkDialog({ kind, update, end, link, onClose }: Props): ReactNode {
  const t = useT();
  const write = useWrite(update, { isFailureShown: true });
  const { uuid, name } = link[otherSide(end)];
  const before: Grant = { access: link.access, rights: link.rights };
  const limits = useGrantLimits(kind, end, [{ id: uuid, name }], before);
  const form = useForm({
    name: 'editLink',
    initial: { grant: before },
    submit: ({ grant }) => write.run({ ...endsOf(end, uuid), ...grantWithin(grant, limits.limit) }),
    onDone: onClose,
  });
  return (
    <FormModal
      form={form}
      title={t('links.edit.title', { holder: link.holder.name, target: link.target.name })}
      submitLabel={t('links.save')}
      onClose={onClose}
    >
      <GrantFields {...form.field('grant')} {...limits} />
    </FormModal>
  );
}
