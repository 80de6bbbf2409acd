import { type Observable, Subject } from 'rxjs';
import type { InspectionEvent } from 'xstate';
import type { Config } from '#api/config';
import type { Exchange, Fetch } from '#api/exchange';
import { createHttp } from '#api/http';
import { type OpenSocket, socketUrl } from '#api/socket';
import { createVault } from '#api/vault';
import { type Checkpoints, foldWith } from '#machines/replay';
import { type Actors, createActors } from '#machines/runtime/actors';
import { type Commands, createCommands } from '#machines/runtime/commands';
import type { Core } from '#machines/runtime/core';
import { createFleetLoader, type FleetLoader } from '#machines/runtime/fleetLoader';
import { createJobs, type Jobs } from '#machines/runtime/jobs';
import { createLiveData, type LiveData } from '#machines/runtime/liveData';
import { createQueries, type Queries } from '#machines/runtime/queries';
import { createSession, type Session } from '#machines/runtime/session';
import { createWrites, type OnChanged, type StartWrite } from '#machines/runtime/writes';
import { type Clock, createServerTime } from '#streams/clock';
import { createDrafts } from '#streams/drafts';
import type { Page, Storage } from '#streams/environment';
import { createFeatures, type Features } from '#streams/features';
import { createJournal, type Journal } from '#streams/journal';
import { createRest, withAccess } from '#streams/rest';
import { createShelf } from '#streams/shelf';
import { projectToasts, type Toasts, TOASTS_TARGET } from '#streams/toasts';

export interface Environment {
  fetch: Fetch;
  /** Fetches and decodes large replies on another thread, where there is one. */
  bulkExchange?: Exchange;
  openSocket: OpenSocket;
  /** Holds the events socket and reads its frames there too. */
  openEventsSocket?: OpenSocket;
  clock: Clock;
  storage: Storage;
  /** This tab's own. Without it, drafts do not outlive a reload. */
  tabStorage?: Storage;
  page: Page;
  /** With absolute addresses. */
  config: Config;
  inspect?: (event: InspectionEvent) => void;
}

export interface Console {
  config: Config;
  core: Core;
  journal: Journal<Checkpoints>;
  session: Session;
  features: Features;
  live: LiveData;
  queries: Queries;
  write: StartWrite;
  commands: Commands;
  fleet: FleetLoader;
  toasts: Toasts;
  jobs: Jobs;
  /** One fault usually fails several reads, so any Retry button repeats them all. */
  retry: () => void;
  /** For the reads that a view makes by itself. */
  retries$: Observable<void>;
  /** Fires when the cars that the user has, or their rights on them, may have changed. */
  carsChanged$: Observable<void>;
  /** Another object for each user who signs in, for keeping things under. */
  scope: () => object;
}

/** The whole console without its views. The browser and the tests differ only in the environment. */
export function createConsole({
  fetch,
  bulkExchange,
  openSocket,
  openEventsSocket = openSocket,
  clock,
  storage,
  tabStorage,
  page,
  config,
  inspect,
}: Environment): Console {
  const vault = createVault();
  const serverTime = createServerTime(clock);
  const journal = createJournal<Checkpoints>(clock, {}, (before, record) =>
    foldWith(actors.machines, before, record),
  );
  const actors: Actors = createActors({ journal, clock, inspect });
  const toasts = projectToasts(journal);
  const jobs = createJobs();
  let scope = {};
  const http = createHttp({
    fetch,
    baseUrl: config.api,
    parserUrl: config.parser.replace(/^ws/, 'http'),
    vault,
    onServerTime: serverTime.observe,
  });
  const features = createFeatures(createRest(http), clock);
  const { rest } = features;
  const basics = { actors, vault, clock, serverTime, page, drafts: createDrafts(tabStorage) };

  const session = createSession({
    ...basics,
    rest,
    storage,
    onBegin: (userUuid) => live.socket.send({ type: 'CONNECT', userUuid }),
    onEnd: () => live.socket.send({ type: 'DISCONNECT' }),
    onResume: catchUp,
    onForget(kept) {
      actors.stopAllBut([session.actor, live.socket]);
      for (const part of [queries, commands, fleet, live, toasts, jobs, journal]) part.clear();
      vault.clear(kept);
      scope = {};
    },
  });

  const core: Core = {
    ...basics,
    rest: withAccess(rest, session.access),
    fetch,
    openSocket,
    storage,
    bulkExchange,
    isCompact: () => features.get()?.includes('compact') ?? false,
    shelf: createShelf(),
    toast: (notice) => journal.append(TOASTS_TARGET, notice),
  };
  const queries = createQueries(core);
  const fleet = createFleetLoader(core, queries);
  const onChanged: OnChanged = (resources, uuid, mayWait) => {
    queries.invalidate(resources, mayWait);
    fleet.onChanged(resources, uuid, mayWait);
  };
  const commands = createCommands(core, onChanged);

  const live = createLiveData(core, {
    openSocket: openEventsSocket,
    url: socketUrl(config.ws || config.api, '/events'),
    access: session.access,
    fleet: fleet.rows,
    onCatchUp: catchUp,
    onUsersChanged: () => queries.invalidate(['users'], true),
    onCarsChanged(uuids) {
      queries.invalidate(['cars', 'links', 'favorites', 'events', 'areaLinks'], true);
      fleet.follow(uuids);
      live.reread();
      carsChanged$.next();
    },
    onRevoked: (isBlocked) => session.actor.send({ type: 'REVOKED', isBlocked }),
  });

  const carsChanged$ = new Subject<void>();
  function catchUp(): void {
    features.reread();
    queries.invalidate();
    fleet.follow([]);
    carsChanged$.next();
  }

  const retries$ = new Subject<void>();
  function retry(): void {
    if (!features.get()) features.reread();
    queries.retryFailed();
    fleet.recover();
    live.reread();
    retries$.next();
  }

  session.restore();
  const write = createWrites(core, onChanged, features);
  return {
    config,
    core,
    journal,
    session,
    features,
    live,
    queries,
    write,
    commands,
    fleet,
    toasts,
    jobs,
    retry,
    retries$,
    carsChanged$,
    scope: () => scope,
  };
}
