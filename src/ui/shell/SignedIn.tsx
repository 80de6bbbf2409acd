import type { ReactNode } from 'react';
import { getUser } from '#api/endpoints/users';
import { QueryView } from '#ui/common/QueryView';
import { useConsole } from '#ui/hooks/useConsole';
import { ProfileContext } from '#ui/hooks/useProfile';
import { useQuery } from '#ui/hooks/useQuery';
import { I18nProvider } from '#ui/i18n/I18nProvider';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { NewPasswordPrompt } from '#ui/screens/auth/NewPasswordPrompt';
import { Layout } from './Layout';
import { usePreferences } from './preferences';
import { ReauthorizationModal } from './ReauthorizationModal';
import { Screens } from './Screens';
import { Toasts } from './Toasts';

export function SignedIn({ userUuid }: { userUuid: string }): ReactNode {
  const t = useT();
  const { session } = useConsole();
  const { language } = usePreferences();
  const profile = useQuery(getUser, { uuid: userUuid });
  return (
    <I18nProvider language={language} part="all">
      <QueryView query={profile} action={<Button onClick={session.signOut}>{t('app.signOut')}</Button>}>
        {(user) => (
          <ProfileContext value={user}>
            <Layout>
              <Screens />
            </Layout>
            <NewPasswordPrompt />
          </ProfileContext>
        )}
      </QueryView>
      <ReauthorizationModal />
      <Toasts />
    </I18nProvider>
  );
}
