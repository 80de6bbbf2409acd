import { setFlagsFromString } from 'node:v8';
import { HOUR_S, MINUTE_S } from '#domain/constants';
import { protocolOf } from '#domain/devices/protocols';
import { listenForDevices } from '#server/devices/listener';
import { RealDriver } from '#server/devices/realDriver';
import { sharedDriver } from '#server/devices/sharedDriver';
import { isOnlyServer } from '#server/platform/db/database';
import { repeatAsLeader } from '#server/platform/db/repeatAsLeader';
import type { ServerOptions } from '#server/platform/options';
import { repeat } from '#server/platform/repeat';
import { serveOsmAnd } from '#server/protocols/osmand/osmAndRoute';
import { traccarRoute } from '#server/protocols/traccar/route';
import { oldestKept, purgeHistory } from '#server/telemetry/history/retention';
import { type DeviceOptions, devicePorts } from './devicePorts';
import { createFirstAdmin } from './firstAdmin';
import { type RunningServer, startServer } from './server';

const PURGE_PAUSE_MS = HOUR_S * 1000;
const SILENCE_CHECK_MS = 1000;
const OVER_HTTP = ['OSMAND', 'TRACCAR'];
const SHUTDOWN_GRACE_MS = 5000;

export interface StandaloneOptions extends Omit<ServerOptions, 'kind' | 'demoAccounts'>, DeviceOptions {
  /** The e-mail address of the administrator whom an empty database gets. */
  admin: string;
  onFirstAdmin: (oneTimePassword: string) => void;
  /** The minutes of silence after which a car is offline. */
  offlineAfter: number;
}

/** For after the start, when all that is made stays. */
function tuneEngine(): void {
  // Where there is memory to spare, V8 lets its heap grow to four times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=80');
  // Points that once had to wait for the disk would make V8 put all later ones straight among its long-lived objects.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // Places come in more than four shapes, beyond which V8 would look each coordinate up and copy it.
  setFlagsFromString('--max-valid-polymorphic-map-count=12');
}

/** The server for real cars and people: nothing is seeded or simulated. */
export async function startStandalone({
  admin,
  onFirstAdmin,
  offlineAfter,
  ...options
}: StandaloneOptions): Promise<RunningServer> {
  const ports = devicePorts(options);
  return startServer({ ...options, kind: 'real', shutdownGraceMs: SHUTDOWN_GRACE_MS }, async (services) => {
    const password = await createFirstAdmin(services, admin);
    if (password) onFirstAdmin(password);

    tuneEngine();
    const { database, cars, devices, hub } = services;
    const { presence, holders, admission } = devices;
    hub.attach(database.cluster ? sharedDriver(devices) : new RealDriver(devices));
    // Beside other servers, a car with no connection of its own may be coming through a relay.
    const isAlone = await isOnlyServer(database);
    presence.recall((car) => isAlone && !OVER_HTTP.includes(protocolOf(cars.withId(car)?.fields ?? {})));
    async function markSilent(): Promise<void> {
      holders.flush();
      const freed = database.isLeader ? await holders.sweep() : undefined;
      for (const car of freed ?? []) if (!devices.connections.of({ id: car })) presence.disconnect(car);
      if (freed) presence.recall(() => false);
      await presence.markSilent(offlineAfter * MINUTE_S);
    }
    // Before the first request, so that no car is shown online for the time that the server was down.
    await markSilent();
    const { deviceHost = options.host, deviceAllow = [] } = options;
    const listening = await listenForDevices(devices, deviceHost, ports, deviceAllow);
    devices.setup = { portArray: listening.ports, allowsPublic: deviceAllow.length > 0 };
    const jobs = [
      listening,
      repeat('Marking silent cars offline', SILENCE_CHECK_MS, markSilent),
      repeat('Sharing unknown devices', SILENCE_CHECK_MS, () => admission.tellOthers()),
      repeatAsLeader(database, 'Deleting old points', PURGE_PAUSE_MS, async (signal) => {
        if (options.keepDays) await purgeHistory(services.telemetry, oldestKept(options.keepDays), signal);
      }),
    ];
    const { route, shortcut } = serveOsmAnd(services);
    return {
      shortcut,
      routes: async (app) => {
        await app.register(route);
        await app.register(traccarRoute(services));
      },
      async stop() {
        await Promise.all(jobs.map((job) => job.stop()));
      },
    };
  });
}
