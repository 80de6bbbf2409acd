import { Lock, LockOpen, LogOut, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { deleteUser, endUserSessions, getUser, updateUser } from '#api/endpoints/users';
import type { User } from '#api/entities/user';
import { fullName } from '#domain/personName';
import { Button } from '#ui/kit/Button';
import { ConfirmDialog } from '#ui/kit/ConfirmDialog';
import { useFeature } from '#ui/kit/hooks/useAccess';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useT } from '#ui/kit/i18n/wording';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';
import { paths } from '#ui/paths';
import { useStanding } from './useStanding';

export function UserActions({ user }: { user: User }): ReactNode {
  const t = useT();
  const [, navigate] = useLocation();
  const { isOwn, outranked, untouchable } = useStanding(user);
  const hasTokens = useFeature('tokens');
  const logoff = useWrite(endUserSessions, { needsConfirmation: true });
  const removal = useWrite(deleteUser, { needsConfirmation: true });
  const update = useWrite(updateUser);
  // Asked before the user is reread, so that the PUT is not as old as the question.
  const [asked, setAsked] = useState<'block' | 'unblock'>();
  const { uuid } = user;
  const name = fullName(user);
  const verb = user.locked ? 'unblock' : 'block';

  function setLocked(locked: boolean): void {
    setAsked(undefined);
    void update.update(
      getUser,
      { uuid },
      { locked },
      { success: locked ? 'USER_BLOCK_SUCCESS' : 'USER_UNBLOCK_SUCCESS' },
    );
  }

  async function remove(): Promise<void> {
    const { ok } = await removal.run({ uuid });
    if (ok) navigate(paths.users.main, { replace: true });
  }

  return (
    <>
      <Button icon={LogOut} disabledReason={untouchable} onClick={() => void logoff.run({ uuid })}>
        {t('user.logoff')}
      </Button>
      <Button
        icon={user.locked ? LockOpen : Lock}
        busy={update.isRunning}
        disabledReason={isOwn ? t('error.EUserSelfLock') : untouchable}
        onClick={() => setAsked(verb)}
      >
        {t(`user.${verb}`)}
      </Button>
      <Button
        icon={Trash2}
        disabledReason={isOwn ? t('error.EUserSelfDelete') : outranked}
        onClick={() => void remove()}
      >
        {t('user.delete')}
      </Button>
      <WriteConfirmation
        write={logoff}
        title={t('user.logoff.title', { name })}
        confirmLabel={t('user.logoff')}
      >
        {t(isOwn ? 'user.logoff.own' : 'user.logoff.other')} {hasTokens && t('tokens.endToo')}
      </WriteConfirmation>
      <WriteConfirmation
        danger
        write={removal}
        title={t('user.delete.title', { name })}
        confirmLabel={t('user.delete')}
      >
        {t('user.delete.text', { email: user.email })}
      </WriteConfirmation>
      {asked && (
        <ConfirmDialog
          danger={asked === 'block'}
          title={t(`user.${asked}.title`, { name })}
          confirmLabel={t(`user.${asked}`)}
          onConfirm={() => setLocked(asked === 'block')}
          onCancel={() => setAsked(undefined)}
        >
          {t(`user.${asked}.text`)}
        </ConfirmDialog>
      )}
    </>
  );
}
