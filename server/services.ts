import { EventEmitter } from 'node:events';
import { GroupStore } from './access/groupStore';
import { LinkStore } from './access/linkStore';
import { AreaLinkStore } from './areas/areaLinkStore';
import { AreaStore } from './areas/areaStore';
import { Captcha } from './auth/captcha';
import { OneTimeCodes } from './auth/codes';
import { createRateLimits, type RateLimits } from './auth/rateLimits';
import { Sessions } from './auth/sessions';
import { UserStore } from './auth/userStore';
import type { Changes } from './changes';
import type { Database } from './db/database';
import { Hub } from './devices/hub';
import { StoredStates } from './devices/storedStates';
import { EventDetector } from './events/detector';
import { CarStore } from './fleet/carStore';
import { createMessenger, type Messenger } from './notify/messenger';
import type { ServerOptions } from './options';
import { StreamTokens } from './parser/streamTokens';

/** Everything that lives as long as the server does. Each handler gets it as its context. */
export interface Services {
  options: ServerOptions;
  database: Database;
  changes: Changes;
  users: UserStore;
  sessions: Sessions;
  cars: CarStore;
  groups: GroupStore;
  links: LinkStore;
  areas: AreaStore;
  areaLinks: AreaLinkStore;
  hub: Hub;
  captcha: Captcha;
  codes: OneTimeCodes;
  limits: RateLimits;
  messenger: Messenger;
  streamTokens: StreamTokens;
}

export async function loadServices(database: Database, options: ServerOptions): Promise<Services> {
  const changes: Changes = new EventEmitter();
  const cars = await CarStore.load(database, changes);
  const areas = await AreaStore.load(database);
  const areaLinks = await AreaLinkStore.load(database);
  const detector = new EventDetector(areas, areaLinks);
  return {
    options,
    database,
    changes,
    users: await UserStore.load(database, changes),
    sessions: await Sessions.load(database, changes, options),
    cars,
    groups: await GroupStore.load(database),
    links: await LinkStore.load(database),
    areas,
    areaLinks,
    hub: new Hub(database, cars, await StoredStates.load(database), detector, changes),
    captcha: new Captcha(),
    codes: new OneTimeCodes(),
    limits: createRateLimits(),
    streamTokens: new StreamTokens(changes),
    messenger: createMessenger(database, options),
  };
}
