import { useMemo } from 'react';
import { useIntl } from 'react-intl';
import type { CarEvent } from '#api/entities/event';
import { isCommandStatus } from '#domain/commands';
import { alarmText } from '#domain/wording/alarmText';
import { useLabel, useT } from '#ui/kit/i18n/wording';

export interface EventWording {
  /** An unknown type shows raw. */
  name: (type: string) => string;
  /** What became of a command, or the kind of a tracker's alarm, or empty. */
  result: (event: CarEvent) => string;
  /** The area, or who sent the command and what became of it. */
  details: (event: CarEvent) => string;
}

export function useEventWording(): EventWording {
  const t = useT();
  const label = useLabel();
  const intl = useIntl();
  return useMemo(() => {
    function result({ type, result: code }: CarEvent): string {
      if (type.toLowerCase() === 'alarm_triggered') return alarmText(intl, code);
      if (isCommandStatus(code)) return t(`command.status.${code}`);
      return code === 'ECommandSendTimeOut' ? t('command.unknown') : code && label('error.', code);
    }
    return {
      name(type) {
        const key = type.toUpperCase();
        const text = label('event.type.', key);
        return text === key ? type : text;
      },
      result,
      details: (event) => [event.areaName, event.userName, result(event)].filter(Boolean).join(' · '),
    };
  }, [t, label, intl]);
}
