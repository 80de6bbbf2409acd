import { Boxes, CarFront, LandPlot, type LucideIcon, UserRound, UsersRound } from 'lucide-react';
import type { Failure } from '#api/failure';
import {
  AREA_SOURCE,
  CAR_GROUP_SOURCE,
  CAR_SOURCE,
  USER_GROUP_SOURCE,
  USER_SOURCE,
} from '#ui/entities/search/sources';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useAfterPause } from '#ui/kit/hooks/useAfterPause';
import { useLastLoaded, useQuery } from '#ui/kit/hooks/useQuery';
import { useT } from '#ui/kit/i18n/wording';
import type { PickerSource } from '#ui/kit/Picker';
import { paths } from '#ui/paths';

const SHOWN_OF_A_KIND = 6;
const TYPING_PAUSE_MS = 150;
/** Longer than any name, and short enough for an address. */
export const MAX_SEARCH_LENGTH = 200;

export interface Destination {
  href: string;
  name: string;
  note?: string;
}

interface Found {
  found: Destination[];
  /** What is shown answers an earlier text. */
  isPending: boolean;
  hasMore?: boolean;
  failure?: Failure;
  retry?: () => void;
}

export interface Findings extends Found {
  title: string;
  icon: LucideIcon;
}

function useFound<Row>(source: PickerSource<Row>, hrefOf: (id: string) => string, text: string): Found {
  const { endpoint, toChoice, minSearchLength = 1 } = source;
  const search = useAfterPause(text, TYPING_PAUSE_MS);
  const args = { search, c: { limit: SHOWN_OF_A_KIND } };
  const { data, failure, refetch } = useQuery(endpoint, search.length >= minSearchLength ? args : undefined);
  const page = useLastLoaded(data);
  if (text.length < minSearchLength) return { found: [], isPending: false };
  if (failure) return { found: [], isPending: search !== text, failure, retry: refetch };
  const choices = page?.array.slice(0, SHOWN_OF_A_KIND).map(toChoice) ?? [];
  return {
    found: choices.map(({ id, name, note }) => ({
      href: hrefOf(id),
      name,
      note,
    })),
    isPending: search !== text || !data,
    hasMore: page?.c.isAfter,
  };
}

/** What the server finds for `text`, of each kind that the user may open. */
export function useFindings(text: string): Findings[] {
  const t = useT();
  const adminText = useAccess().may('administerGroup') ? text : '';
  return [
    { title: t('section.cars'), icon: CarFront, ...useFound(CAR_SOURCE, (id) => paths.car(id).main, text) },
    {
      title: t('section.users'),
      icon: UserRound,
      ...useFound(USER_SOURCE, (id) => paths.user(id).main, adminText),
    },
    { title: t('section.areas'), icon: LandPlot, ...useFound(AREA_SOURCE, paths.area, text) },
    {
      title: t('links.many.carGroup'),
      icon: Boxes,
      ...useFound(CAR_GROUP_SOURCE, (id) => paths.carGroup(id).main, text),
    },
    {
      title: t('links.many.userGroup'),
      icon: UsersRound,
      ...useFound(USER_GROUP_SOURCE, (id) => paths.userGroup(id).main, adminText),
    },
  ];
}
