import type { ReactNode } from 'react';
import { getArea } from '#api/endpoints/areas';
import { QueryView } from '#ui/common/QueryView';
import { useLastLoaded } from '#ui/hooks/useLastLoaded';
import { useQuery } from '#ui/hooks/useQuery';
import { useT } from '#ui/i18n/useT';
import { ButtonLink } from '#ui/kit/ButtonLink';
import type { ScreenProps } from '#ui/shell/routes';
import { AreaEditor } from './editor/AreaEditor';

export function AreaPage({ item }: ScreenProps): ReactNode {
  const t = useT();
  const query = useQuery(getArea, item ? { uuid: item } : undefined);
  // A failed save is followed by a reread, and if that fails too, the form must not go with it.
  const data = useLastLoaded(query.data);
  if (!item) return <AreaEditor />;
  return (
    <QueryView query={{ ...query, data }} action={<ButtonLink href="/areas">{t('areas.toList')}</ButtonLink>}>
      {(area) => <AreaEditor area={area} />}
    </QueryView>
  );
}
