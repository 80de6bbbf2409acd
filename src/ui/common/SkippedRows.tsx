import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { Banner } from '#ui/kit/Banner';

/** Says how many rows of a list were left out as unreadable. */
export function SkippedRows({ count }: { count: number | undefined }): ReactNode {
  const t = useT();
  return count ? <Banner tone="warning">{t('list.skipped', { count })}</Banner> : null;
}
