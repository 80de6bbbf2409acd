import type { Words } from './format';

/** Trackers name the kind of an alarm as Traccar does. An unknown kind shows as it was sent. */
export const alarmText = (words: Pick<Words, 'formatMessage'>, sent: string): string =>
  sent && words.formatMessage({ id: 'event.alarm' }, { kind: sent.toLowerCase(), sent });
