import type { ReactNode } from 'react';
import { getUser, updateUser } from '#api/endpoints/users';
import type { User } from '#api/entities/user';
import { Banner } from '#ui/kit/Banner';
import { Button } from '#ui/kit/Button';
import { Form } from '#ui/kit/forms/Form';
import { FormActions } from '#ui/kit/forms/formLayout';
import { UnsavedChanges } from '#ui/kit/forms/UnsavedChanges';
import { useForm } from '#ui/kit/forms/useForm';
import { useFeature } from '#ui/kit/hooks/useAccess';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { PasswordField } from '#ui/kit/PasswordField';
import { PasswordFields } from './form/PasswordFields';
import { passwordProblems } from './form/userValues';
import styles from './Users.module.css';
import { useStanding } from './useStanding';

export function PasswordTab({ user }: { user: User }): ReactNode {
  const t = useT();
  const hasTokens = useFeature('tokens');
  const { isOwn, outranked } = useStanding(user);
  const write = useWrite(updateUser, { isFailureShown: true, success: 'USER_PASSWORD_SUCCESS' });
  const form = useForm({
    name: 'password',
    initial: { oldPassword: '', password: '', repeat: '' },
    secrets: ['oldPassword', 'password', 'repeat'],
    fieldByCode: { EPassword: isOwn ? 'oldPassword' : 'password', EUserPassword: 'password' },
    validate: (values) => ({
      ...passwordProblems(values),
      oldPassword: isOwn && !values.oldPassword && 'required',
    }),
    submit: ({ password, oldPassword }) =>
      write.update(getUser, { uuid: user.uuid }, isOwn ? { password, oldPassword } : { password }),
  });

  if (outranked) return <Banner>{outranked}</Banner>;
  return (
    <Panel title={t('user.password.change')} className={styles.password}>
      <Form form={form}>
        <p className={styles.note}>
          {t(isOwn ? 'user.password.own' : 'user.password.other')} {hasTokens && t('tokens.endToo')}
        </p>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={user.email} />
        {isOwn && (
          <PasswordField
            {...form.field('oldPassword')}
            required
            label={t('user.password.current')}
            hint={t('user.password.forgot')}
          />
        )}
        <PasswordFields form={form} label={t('auth.newPassword')} />
        <FormActions>
          <Button type="submit" variant="primary" busy={form.isSubmitting}>
            {t('auth.newPassword.save')}
          </Button>
        </FormActions>
      </Form>
      {/* A password manager fills in the current password by itself, which is nothing to lose. */}
      {form.values.password && <UnsavedChanges form={form} />}
    </Panel>
  );
}
