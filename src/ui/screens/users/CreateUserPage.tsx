import type { ReactNode } from 'react';
import { Form } from '#ui/forms/Form';
import { UnsavedChanges } from '#ui/forms/UnsavedChanges';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { ButtonLink } from '#ui/kit/ButtonLink';
import { Checkbox } from '#ui/kit/Checkbox';
import { FormActions } from '#ui/kit/FormActions';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import { Panel } from '#ui/kit/Panel';
import { Stack } from '#ui/kit/Stack';
import { AttributeFields } from './form/AttributeFields';
import { GroupChoice } from './form/GroupChoice';
import { PasswordFields } from './form/PasswordFields';
import { PersonFields } from './form/PersonFields';
import { TypeField } from './form/TypeField';
import { useNewUserForm } from './form/useNewUserForm';

export function CreateUserPage(): ReactNode {
  const t = useT();
  const { form, isGroupMade } = useNewUserForm();
  const hasAttributes = Object.keys(form.values.attributes).length > 0;
  return (
    <Page narrow>
      <PageHeader title={t('users.new')} subtitle={t('users.new.subtitle')} />
      <Form form={form}>
        <PersonFields form={form} />
        <Panel title={t('user.password')}>
          <PasswordFields form={form} label={t('user.password')} />
        </Panel>
        <Panel title={t('user.access')}>
          <Stack>
            <GroupChoice form={form} isMade={isGroupMade} />
            <TypeField {...form.field('type')} />
          </Stack>
        </Panel>
        <Panel title={t('user.attr')}>
          <AttributeFields {...form.field('attributes')} held={[]} />
          <Checkbox
            {...form.field('withoutAttributes')}
            value={form.values.withoutAttributes && !hasAttributes}
            disabled={hasAttributes}
            label={t('user.withoutAttributes')}
            hint={t('user.withoutAttributes.hint')}
          />
        </Panel>
        <FormActions>
          <Button type="submit" variant="primary" busy={form.isSubmitting}>
            {t('users.create')}
          </Button>
          <ButtonLink href="/users">{t('kit.cancel')}</ButtonLink>
        </FormActions>
      </Form>
      <UnsavedChanges form={form} />
    </Page>
  );
}
