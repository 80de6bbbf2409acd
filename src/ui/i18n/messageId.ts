import type auth from '../../../locales/auth.ru.json';
import type map from '../../../locales/map.ru.json';
import type ru from '../../../locales/ru.json';
import type shell from '../../../locales/shell.ru.json';
import type track from '../../../locales/track.ru.json';

export type MessageId = keyof (typeof ru & typeof auth & typeof map & typeof shell & typeof track);
