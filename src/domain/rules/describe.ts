/** What an event of a rule says, in the same words on screen and in a message. */
import { alarmText } from '../wording/alarmText';
import { createFormat, type Words } from '../wording/format';
import { createStateText } from '../wording/stateText';
import type { Condition } from './rule';

export interface Finding extends Omit<Condition, 'uuidArea'> {
  peak: number | undefined;
  areaName: string;
  note: string;
}

export function findingDescriber(words: Words): (finding: Finding) => string {
  const format = createFormat(words);
  const state = createStateText(words);
  return ({ kind, threshold, forSeconds, stateKey, peak, areaName, note }) => {
    const key = kind === 'SPEED' || kind === 'OFF_HOURS' ? 'speed' : stateKey;
    const text = (value: number | undefined): string => state.value(key, value) ?? format.number(value ?? 0);
    return words.formatMessage(
      { id: `rules.event.${kind}` },
      {
        peak: kind === 'TOWING' ? format.quantity((peak ?? 0) / 1000, 'km', 1) : text(peak),
        threshold: text(threshold),
        time: format.duration(forSeconds),
        key: state.name(stateKey),
        area: areaName,
        hasArea: String(areaName !== ''),
        note: kind === 'ALARM' ? alarmText(words, note) : note,
        hasNote: String(note !== ''),
      },
    );
  };
}
