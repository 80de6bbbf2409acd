import { accounts } from './accounts';
import { actionLog } from './actionLog';
import { areas } from './areas';
import { cars } from './cars';
import { certificates } from './certificates';
import { changes } from './changes';
import { deliveries } from './deliveries';
import { devices } from './devices';
import { engineering } from './engineering';
import { events } from './events';
import { firmware } from './firmware';
import { fleetReports } from './fleetReports';
import { history } from './history';
import { latePoints } from './latePoints';
import { links } from './links';
import { oneTimePasswords } from './oneTimePasswords';
import { outsideAccess } from './outsideAccess';
import { people } from './people';
import { points } from './points';
import { reports } from './reports';
import { rules } from './rules';
import { sdmModules } from './sdmModules';
import { sdmParams } from './sdmParams';
import { trackerKeys } from './trackerKeys';
import { ways } from './ways';

/** A new one has both dialects. One with SQLite's alone is part of PostgreSQL's `first`. */
type Migration = { sqlite: string; postgres: string } | string;

/** Applied in this order and recorded by name. A released migration never changes: add another. */
export const MIGRATIONS: Record<string, Migration> = {
  people,
  cars,
  links,
  points,
  actionLog,
  areas,
  events,
  certificates,
  firmware,
  reports,
  sdmParams,
  trackerKeys,
  latePoints,
  oneTimePasswords,
  changes,
  history,
  accounts,
  deliveries,
  devices,
  sdmModules,
  ways,
  rules,
  outsideAccess,
  fleetReports,
  engineering,
};
