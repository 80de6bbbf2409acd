import { CalendarCheck, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useIntl } from 'react-intl';
import { Link } from 'wouter';
import { listAreas } from '#api/endpoints/areas';
import { previewRule } from '#api/endpoints/rules';
import { findingDescriber } from '#domain/rules/describe';
import type { RuleData } from '#domain/rules/rule';
import { momentAddress } from '#ui/entities/place/placeLinks';
import { PlaceName } from '#ui/entities/place/PlaceName';
import { useAfterPause } from '#ui/kit/hooks/useAfterPause';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import css from './Rules.module.css';

/** The server goes through a week of points, so it is asked only after a pause in typing. */
const PAUSE_MS = 600;
const MOST_SHOWN = 50;

/** What the rule would have raised. There is no `rule` while the form has a problem. */
export function RulePreview({ rule }: { rule: RuleData | undefined }): ReactNode {
  const t = useT();
  const format = useFormat();
  const intl = useIntl();
  const describe = useMemo(() => findingDescriber(intl), [intl]);
  const text = rule ? JSON.stringify({ ...rule, name: '', isOff: false, uuidChannelArray: [] }) : '';
  const asked = useAfterPause(text, PAUSE_MS);
  const query = useQuery(previewRule, asked && asked === text ? JSON.parse(asked) : undefined);
  const areaName =
    useQuery(listAreas, rule?.uuidArea ? {} : undefined).data?.array.find(
      ({ uuid }) => uuid === rule?.uuidArea,
    )?.name ?? '';

  return (
    <Panel flush title={t('rules.preview')}>
      {rule ? (
        <QueryView query={query}>
          {({ array, eventCount: events, messageCount: messages, coveredCars, checkedCars }) => (
            <>
              <div role="status" className={css.summary}>
                <strong>{t('rules.preview.count', { events, messages })}</strong>
                <p className={css.note}>
                  {t(checkedCars < coveredCars ? 'rules.preview.some' : 'rules.preview.all', {
                    checked: checkedCars,
                    covered: coveredCars,
                  })}
                  {events > MOST_SHOWN && ` ${t('rules.preview.newest', { count: MOST_SHOWN })}`}
                </p>
              </div>
              {events === 0 && (
                <StateView kind="empty" icon={CalendarCheck} title={t('rules.preview.none')} />
              )}
              <ul className={css.found}>
                {array.slice(0, MOST_SHOWN).map((found) => (
                  <li key={`${found.uuidCar} ${found.start}`}>
                    <strong>{found.carName}</strong>
                    <Link href={momentAddress(found.uuidCar, found)}>{format.dateTime(found.start)}</Link>
                    <span>
                      {describe({ ...rule, ...found, areaName })}
                      {found.stop > found.start && ` · ${format.duration(found.stop - found.start)}`}
                    </span>
                    <span>{found.coordinates && <PlaceName isBulk place={found.coordinates} />}</span>
                  </li>
                ))}
              </ul>
            </>
          )}
        </QueryView>
      ) : (
        <StateView kind="needsInput" icon={SlidersHorizontal} title={t('rules.preview.incomplete')} />
      )}
    </Panel>
  );
}
