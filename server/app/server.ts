import { hostname } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';
import { settleInterrupted } from '#server/features/commands/settleInterrupted';
import { followFaults } from '#server/features/diagnostics/faultSpells';
import { Courier } from '#server/features/firmware/courier';
import { tellOfHalts } from '#server/features/firmware/haltNotices';
import { mailDueReports } from '#server/features/reports/mailings';
import { startRules, tellByTelegram } from '#server/features/rules/start';
import { startParamDelivery } from '#server/features/sdm/paramDelivery';
import { openTiles } from '#server/places/tiles/archive';
import { withTiles } from '#server/places/tiles/route';
import { isOnlyServer, isRefusedWrite } from '#server/platform/db/database';
import { watchDisk } from '#server/platform/db/disk';
import { openDatabase } from '#server/platform/db/open';
import { repeatAsLeader } from '#server/platform/db/repeatAsLeader';
import { consoleConfig } from '#server/platform/http/consoleConfig';
import { listen } from '#server/platform/http/listener';
import { log } from '#server/platform/log';
import type { ServerOptions } from '#server/platform/options';
import { messageOf, reportFault, StartupError } from '#server/platform/problems';
import { repeat } from '#server/platform/repeat';
import { nowSeconds } from '#server/platform/time';
import { startUpkeep } from '#server/telemetry/upkeep';
import { type DeviceRoutes, serveApp } from './httpApp';
import { loadServices, prepareData, type Services } from './services';

/** How soon the server hears of what a command beside it has changed. */
const CHANGES_POLL_MS = 500;
const FAULTS_PAUSE_MS = 1000;
const NOTICE_PAUSE_MS = 1000;
const MAILING_PAUSE_MS = 60_000;
/** No command takes so long, so its server is gone. */
const SETTLING = { pauseMs: 10_000, afterS: 60 };
const RELOAD_PAUSE_MS = 2000;

export interface RunningServer {
  url: string;
  services: Services;
  stop(): Promise<void>;
}

/** Runs before the first request is answered: the place to add data and to connect devices. */
type Preparation = (services: Services) => Promise<DeviceRoutes & { stop(): Promise<void> }>;

async function startOnce(options: ServerOptions, prepare: Preparation): Promise<RunningServer> {
  const given = await consoleConfig(options.config, options);
  const tiles = options.tiles ? await openTiles(options.tiles) : undefined;
  // The port comes first, so that a taken one leaves the data folder untouched.
  const listener = await listen(options.host, options.port, {
    // A port that the system chose could be taken meanwhile, and no balancer knows of it.
    isClosedUntilReady: options.database !== undefined && options.port !== 0,
  });
  const undoSteps: (() => PromiseLike<unknown>)[] = tiles ? [() => tiles.close()] : [];
  let stopped: Promise<void> | undefined;
  const shutDown = async (): Promise<void> => {
    await listener.close(options.shutdownGraceMs);
    for (const undo of undoSteps.toReversed()) await undo();
  };
  const stop = (): Promise<void> => (stopped ??= shutDown());

  try {
    const database = await openDatabase(options, `${hostname()}:${new URL(listener.url).port}`);
    undoSteps.push(() => database.close());
    await prepareData(database, options);
    if (await isOnlyServer(database)) await settleInterrupted(database);
    const services = await database.load(() =>
      loadServices(database, options, { config: withTiles(given, tiles), tiles, url: listener.url }),
    );
    await database.catchUp();
    const jobs = [
      ...(database.cluster
        ? [
            repeatAsLeader(database, 'Settling interrupted commands', SETTLING.pauseMs, () =>
              settleInterrupted(database, nowSeconds() - SETTLING.afterS),
            ),
          ]
        : [
            watchDisk(database, options.data),
            repeat('Reading changes', CHANGES_POLL_MS, () => database.catchUp()),
          ]),
      startUpkeep(services.telemetry),
      repeatAsLeader(database, 'Following fault codes', FAULTS_PAUSE_MS, (signal) =>
        followFaults(database, signal),
      ),
    ];
    undoSteps.push(...jobs.map((job) => () => job.stop()), () => services.telemetry.intake.idle());
    const prepared = await prepare(services);
    undoSteps.push(() => prepared.stop());
    const rules = startRules(services);
    undoSteps.push(() => rules.stop());
    const mailing = repeatAsLeader(database, 'Mailing reports', MAILING_PAUSE_MS, (signal) =>
      mailDueReports(services, signal),
    );
    undoSteps.push(() => mailing.stop());
    const paramDelivery = startParamDelivery(services);
    undoSteps.push(() => paramDelivery.stop());
    const courier = new Courier(services);
    undoSteps.push(() => courier.stop());
    const notices = repeatAsLeader(database, 'Telling of halted rollouts', NOTICE_PAUSE_MS, () =>
      tellOfHalts(services, (user, text) => tellByTelegram(services, user, text)),
    );
    undoSteps.push(() => notices.stop());
    const vitals = services.vitals.start();
    undoSteps.push(() => vitals.stop());
    if (options.metricsPort !== undefined) {
      const metrics = await (
        await import('#server/features/status/metrics')
      ).serveMetrics(services, options.metricsPort);
      undoSteps.push(() => metrics.close());
      services.metricsUrl = `${metrics.url}/metrics`;
    }
    const app = await serveApp(listener, services, tiles, prepared);
    undoSteps.push(() => app.close());
    return { url: listener.url, services, stop };
  } catch (error) {
    await stop();
    throw isRefusedWrite(error)
      ? new StartupError(
          `Cannot start: ${messageOf(error)}. Nothing is lost: start again once that is put right.`,
        )
      : error;
  }
}

/** A server that has been cut off from a shared database for too long starts again by itself, on the same port. */
export async function startServer(options: ServerOptions, prepare: Preparation): Promise<RunningServer> {
  let server = await startOnce(options, prepare);
  const { url } = server;
  let [isStopped, reloading] = [false, Promise.resolve()];

  async function reload(): Promise<void> {
    log('warn', 'This server has missed changes, so it loads its data anew.');
    await server.stop().catch((error: unknown) => reportFault('Stopping failed', error));
    for (let isUp = false; !isUp && !isStopped;) {
      try {
        server = await startOnce({ ...options, port: Number(new URL(url).port) }, prepare);
        isUp = true;
        watch();
      } catch (error) {
        reportFault('Starting again failed', messageOf(error));
        await pause(RELOAD_PAUSE_MS);
      }
    }
  }
  const watch = (): void =>
    server.services.database.changes.on('memoryOutdated', () => void (reloading = reload()));
  watch();

  return {
    url,
    get services() {
      return server.services;
    },
    async stop() {
      isStopped = true;
      await reloading;
      await server.stop();
    },
  };
}
