import { type ReactNode, useEffect } from 'react';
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
import { useCurrentRoute } from './useCurrentRoute';

export function SignedIn({ userUuid }: { userUuid: string }): ReactNode {
  const t = useT();
  const { session, fleet } = useConsole();
  const { language } = usePreferences();
  const profile = useQuery(getUser, { uuid: userUuid });
  const isHome = useCurrentRoute().route?.Screen === 'home';
  // The list's first page need not wait for the profile.
  useEffect(() => {
    if (isHome) fleet.ensure();
  }, [isHome, fleet]);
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
