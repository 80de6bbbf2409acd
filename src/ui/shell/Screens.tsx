import { type ContextType, type ReactNode, use, useDeferredValue } from 'react';
import { AllMessagesContext } from '#ui/kit/i18n/I18nProvider';
import { useT } from '#ui/kit/i18n/wording';
import type { ScreenProps, ScreenRoute } from '#ui/kit/routing';
import { DeadEnd, FeatureGate, Gate, NotFound } from '#ui/kit/states/Gate';
import { Recoverable } from '#ui/kit/states/Recoverable';
import { ReadFaultNotice } from './ReadFaultNotice';
import { useCurrentRoute } from './routes';

/** Its messages bring another render, and meanwhile it waits as it does for its code. */
const NEVER = new Promise<never>(() => undefined);

function Worded({
  route: { Screen },
  item,
  messages,
}: ScreenProps & { route: ScreenRoute; messages: ContextType<typeof AllMessagesContext> }): ReactNode {
  if (!Screen.preload || messages === 'loaded') return <Screen key={item} item={item} />;
  if (messages !== 'loading') throw messages.error;
  Screen.preload();
  return use(NEVER);
}

export function Screens(): ReactNode {
  const t = useT();
  const { route, item } = useCurrentRoute();
  const messages = use(AllMessagesContext);
  // The frame comes first, and the first screen is then rendered in short tasks.
  const isFramed = useDeferredValue(true, false);
  if (!isFramed) return null;
  if (!route) return <NotFound />;
  return (
    <Gate needs={route.needs ? [route.needs] : []} action={<DeadEnd heading={t('kit.state.forbidden')} />}>
      <ReadFaultNotice />
      <Recoverable>
        <FeatureGate feature={route.feature}>
          <Worded route={route} item={item} messages={messages} />
        </FeatureGate>
      </Recoverable>
    </Gate>
  );
}
