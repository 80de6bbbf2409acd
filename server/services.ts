import { EventEmitter } from 'node:events';
import { LinkStore } from './access/linkStore';
import { Captcha } from './auth/captcha';
import { OneTimeCodes } from './auth/codes';
import { createRateLimits, type RateLimits } from './auth/rateLimits';
import { Sessions } from './auth/sessions';
import { UserStore } from './auth/userStore';
import type { Changes } from './changes';
import type { Database } from './db/database';
import { Hub } from './devices/hub';
import { StoredStates } from './devices/storedStates';
import { CarStore } from './fleet/carStore';
import { createMessenger, type Messenger } from './notify/messenger';
import type { ServerOptions } from './options';

/** Everything that lives as long as the server does. Each handler gets it as its context. */
export interface Services {
  options: ServerOptions;
  database: Database;
  changes: Changes;
  users: UserStore;
  sessions: Sessions;
  cars: CarStore;
  links: LinkStore;
  hub: Hub;
  captcha: Captcha;
  codes: OneTimeCodes;
  limits: RateLimits;
  messenger: Messenger;
}

export async function loadServices(database: Database, options: ServerOptions): Promise<Services> {
  const changes: Changes = new EventEmitter();
  const cars = await CarStore.load(database);
  return {
    options,
    database,
    changes,
    users: await UserStore.load(database, changes),
    sessions: await Sessions.load(database, changes, options),
    cars,
    links: await LinkStore.load(database),
    hub: new Hub(database, cars, await StoredStates.load(database), changes),
    captcha: new Captcha(),
    codes: new OneTimeCodes(),
    limits: createRateLimits(),
    messenger: createMessenger(database, options),
  };
}
