import { TriangleAlert } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { useLocation } from 'wouter';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { StateView } from '#ui/kit/StateView';
import { ErrorBoundary } from './ErrorBoundary';

/** Waits for a screen's code, and offers a way on when that fails to load or the screen throws. */
export function Recoverable({ children }: { children: ReactNode }): ReactNode {
  const t = useT();
  const [path] = useLocation();
  const failure = (
    <StateView
      kind="empty"
      icon={TriangleAlert}
      title={t('app.crash.title')}
      text={t('app.crash.text')}
      // A browser remembers a module that failed to load, and after an upgrade the old one is gone for good.
      action={<Button onClick={() => location.reload()}>{t('app.reload')}</Button>}
    />
  );
  return (
    <ErrorBoundary resetKey={path} fallback={failure}>
      <Suspense fallback={<StateView kind="loading" />}>{children}</Suspense>
    </ErrorBoundary>
  );
}
