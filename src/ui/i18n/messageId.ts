import type ru from '../../../locales/ru.json';
import type access from '../../../locales/access.ru.json';
import type alerts from '../../../locales/alerts.ru.json';
import type areaFiles from '../../../locales/areaFiles.ru.json';
import type areas from '../../../locales/areas.ru.json';
import type carForm from '../../../locales/carForm.ru.json';
import type charts from '../../../locales/charts.ru.json';
import type conformance from '../../../locales/conformance.ru.json';
import type ecus from '../../../locales/ecus.ru.json';
import type events from '../../../locales/events.ru.json';
import type firmware from '../../../locales/firmware.ru.json';
import type fleet from '../../../locales/fleet.ru.json';
import type groups from '../../../locales/groups.ru.json';
import type inspector from '../../../locales/inspector.ru.json';
import type models from '../../../locales/models.ru.json';
import type sdm from '../../../locales/sdm.ru.json';
import type server3 from '../../../locales/server3.ru.json';
import type simulation from '../../../locales/simulation.ru.json';
import type states from '../../../locales/states.ru.json';
import type tables from '../../../locales/tables.ru.json';
import type users from '../../../locales/users.ru.json';
import type viewer from '../../../locales/viewer.ru.json';

export type MessageId = keyof (typeof ru &
  typeof access &
  typeof alerts &
  typeof areaFiles &
  typeof areas &
  typeof carForm &
  typeof charts &
  typeof conformance &
  typeof ecus &
  typeof events &
  typeof firmware &
  typeof fleet &
  typeof groups &
  typeof inspector &
  typeof models &
  typeof sdm &
  typeof server3 &
  typeof simulation &
  typeof states &
  typeof tables &
  typeof users &
  typeof viewer);
