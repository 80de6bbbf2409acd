import type ru from '../../../locales/ru.json';

export type MessageId = keyof typeof ru;
