import type ru from '../../../locales/ru.json';
import type alerts from '../../../locales/alerts.ru.json';
import type conformance from '../../../locales/conformance.ru.json';
import type events from '../../../locales/events.ru.json';
import type firmware from '../../../locales/firmware.ru.json';
import type fleet from '../../../locales/fleet.ru.json';
import type inspector from '../../../locales/inspector.ru.json';
import type models from '../../../locales/models.ru.json';
import type simulation from '../../../locales/simulation.ru.json';
import type tables from '../../../locales/tables.ru.json';

export type MessageId = keyof (typeof ru &
  typeof alerts &
  typeof conformance &
  typeof events &
  typeof firmware &
  typeof fleet &
  typeof inspector &
  typeof models &
  typeof simulation &
  typeof tables);
