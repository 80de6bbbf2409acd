import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { Banner } from '#ui/kit/Banner';
import { Button } from '#ui/kit/Button';
import { ErrorText } from '#ui/kit/ErrorText';

interface Props {
  title: string;
  code: string;
  onRetry: () => void;
}

/** A failed read beside content that is still of use. */
export function ReadFailure({ title, code, onRetry }: Props): ReactNode {
  const t = useT();
  const retry = (
    <Button size="sm" onClick={onRetry}>
      {t('kit.state.retry')}
    </Button>
  );
  return (
    <Banner tone="warning" title={title} action={retry}>
      <ErrorText code={code} />
    </Banner>
  );
}
