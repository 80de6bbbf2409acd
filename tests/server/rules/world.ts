import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import type { Delivery } from '#api/endpoints/channels';
import type { LoggedEvent } from '#api/endpoints/rules';
import { DAY_S, MINUTE_S } from '#domain/constants';
import type { RuleData } from '#domain/rules/rule';
import type { StandaloneOptions } from '#server/app/standalone';
import { RuleClock } from '#server/features/rules/clock';
import type { Point } from '#server/telemetry/point';
import { settleLate } from '#server/telemetry/upkeep';
import { DEMO_PASSWORD, portOf, type RawClient } from '../../support/server';
import { signInAt, signInFirst, startTestStandalone } from '../../support/standalone';
import { newCarFields } from '../fixtures';
import { now } from '../helpers';
import { GROUP_CARS, link, newUser, ok } from '../people';

/** A Wednesday, 12:00 in Moscow. */
export const NOON = Date.UTC(2027, 2, 3, 9) / 1000;
export const EVERYTHING = 'READ_WRITE state point coords';
export const SPEEDING = { kind: 'SPEED', threshold: 90, forSeconds: 30 } as const;

/** Holds the date there. Timers run as usual. */
export const setTime = (seconds: number) => void vi.useFakeTimers({ toFake: ['Date'], now: seconds * 1000 });

export const logOf = async (client: RawClient, query = ''): Promise<LoggedEvent[]> =>
  (
    await ok(client.get(`/events/log?start=${now() - 20 * DAY_S}&stop=${now() + DAY_S}&${query}`))
  ).array.toReversed();

export const deliveriesOf = async (client: RawClient, channel: string): Promise<Delivery[]> =>
  (await ok(client.get(`/channels/${channel}/deliveries`))).array.toReversed();

export const addRule = async (client: RawClient, fields: Partial<RuleData>): Promise<string> =>
  (await ok(client.post('/rules', { name: 'Правило', ...fields }))).uuid;

export const addChannel = (client: RawClient, fields: object): Promise<{ uuid: string; secret: string }> =>
  ok(client.post('/channels', { name: randomUUID(), ...fields }));

/** A real server whose date stands still, with a user group, its signed-in admin and one car. It ends with the test. */
export async function startWorld(options: Partial<StandaloneOptions> = {}, time = NOON) {
  setTime(time);
  const server = await startTestStandalone({ allowWebhooksTo: ['127.0.0.1'], ...options });
  onTestFinished(async () => {
    await server.stop();
    vi.useRealTimers();
  });
  const admin = await signInFirst(server.apiUrl, server.oneTimePassword);
  const addGroup = async (): Promise<string> =>
    (await ok(admin.post('/ugroups', { name: randomUUID() }))).uuid;
  const group = await addGroup();
  /** Beside the server's own, which would have to be waited for. */
  let clock = new RuleClock(server.services);

  async function addUser(attributes: string[], ugroup = group) {
    const user = newUser({ ugroup, lastName: 'Иванов', attr: { array: attributes } });
    await ok(admin.post('/users', user));
    return { ...(await signInAt(server.apiUrl, DEMO_PASSWORD, user.email)), email: user.email };
  }

  async function addCar(name = 'Фургон', grant = EVERYTHING) {
    const fields = { ...newCarFields(), name };
    const uuid: string = (await ok(admin.post('/cars', fields))).uuid;
    if (grant) await ok(admin.post(GROUP_CARS, link(group, uuid, grant)));
    const report = (points: readonly Point[]) =>
      server.services.hub.report(points.map((point) => ({ imei: fields.imei, ...point })));
    return {
      ...fields,
      uuid,
      /** All at once, whatever their times. */
      async upload(points: readonly Point[]) {
        await report(points);
        await settleLate(server.services.telemetry);
      },
      /** Each at its own time. */
      async live(points: readonly Point[]) {
        for (const point of points) {
          vi.setSystemTime(Math.max(now(), point.time) * 1000);
          await report([point]);
        }
      },
    };
  }

  return {
    server,
    admin,
    group,
    addGroup,
    addUser,
    addCar,
    boss: await addUser(['GROUP_ADMIN', 'GEODATA', 'DIAGNOSTIC']),
    car: await addCar(),
    tick: async (time = now()) => {
      setTime(time);
      await clock.tick();
    },
    restart: async (changes: Partial<StandaloneOptions> = {}) => {
      await server.restart(changes);
      clock = new RuleClock(server.services);
    },
  };
}

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** An HTTP server on the loopback that keeps what it gets. It ends with the test. */
export async function startReceiver(
  answer = (response: ServerResponse, _request: Received): unknown => response.end(),
) {
  const requests: Received[] = [];
  const seen = { connections: 0 };
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const received = { path: request.url ?? '', headers: request.headers, body };
      requests.push(received);
      return answer(response, received);
    });
  });
  server.on('connection', () => seen.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const port: number = portOf(server);
  return { port, url: `http://127.0.0.1:${port}`, requests, seen };
}

/** One call for help, which an ALARM rule raises at once. */
export const sosAt = (time: number): Point => ({
  time,
  values: { latitude: 55.75, longitude: 37.6, alarm_kind: 'sos' },
});

export type World = Awaited<ReturnType<typeof startWorld>>;

export const PUBLIC_URL = 'https://fleet.example';

export async function alarmsTo({ boss }: World, ...channels: { uuid: string }[]) {
  await addRule(boss, { kind: 'ALARM', uuidChannelArray: channels.map(({ uuid }) => uuid) });
}

/** Calls for help of the last hours, far enough apart to be an event each. */
export const storm = (count: number) =>
  Array.from({ length: count }, (_, at) => sosAt(NOON - (count - at) * 15 * MINUTE_S));
