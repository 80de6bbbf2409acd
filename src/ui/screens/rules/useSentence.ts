import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { listAreas } from '#api/endpoints/areas';
import { isOneOf } from '#domain/oneOf';
import { COMPARISONS, type RuleData, type RuleKind } from '#domain/rules/rule';
import type { Schedule } from '#domain/rules/schedule';
import { useStateText } from '#ui/entities/car/useStateText';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { useDayName } from '#ui/kit/WeekdayChecks';

type Blank = 'threshold' | 'time' | 'area' | 'key' | 'comparison' | 'from' | 'to';

/** What a rule of the kind looks for, with words or with fields in its blanks. */
export function useSentence(): (kind: RuleKind, blanks: Record<Blank, ReactNode>) => ReactNode {
  const intl = useIntl();
  return (kind, blanks) => intl.formatMessage({ id: `rules.when.${kind}` }, blanks);
}

export function useRuleWords(): {
  condition: (rule: RuleData) => ReactNode;
  schedule: (schedule: Schedule) => string;
} {
  const [t, format, state, sentence, dayName] = [
    useT(),
    useFormat(),
    useStateText(),
    useSentence(),
    useDayName(),
  ];
  const areas = useQuery(listAreas, {}).data?.array;
  return {
    condition({ kind, threshold, forSeconds, uuidArea, stateKey, comparison, from, to }) {
      const area = areas?.find(({ uuid }) => uuid === uuidArea)?.name;
      return sentence(kind, {
        threshold: state.value(kind === 'SPEED' ? 'speed' : stateKey, threshold) ?? format.number(threshold),
        time: format.duration(forSeconds),
        area: uuidArea
          ? area
            ? t('rules.area.named', { name: area })
            : t('rules.area.unknown')
          : t('rules.area.any'),
        key: state.name(stateKey),
        comparison: isOneOf(COMPARISONS, comparison) ? t(`rules.comparison.${comparison}`) : '',
        from: from || '00:00',
        to: to || '24:00',
      });
    },
    schedule({ dayArray, from, to, timeZone }) {
      const parts = [
        dayArray.map(dayName).join(', '),
        (from || to) && `${from || '00:00'}–${to || '24:00'}`,
      ].filter(Boolean);
      return parts.length > 0 ? `${parts.join(' ')} (${timeZone})` : t('rules.always');
    },
  };
}
