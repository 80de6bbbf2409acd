import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { createCarGroupCarLink, listCarGroupCarLinks } from '#api/endpoints/links';
import { createConsole } from '#app';
import { CAR_GROUPS } from '#server/demo/groups';
import { CAR_SOURCE } from '#ui/pickers/sources';
import { createControlledPage, createSharedStorage } from '../../support/browser';
import { configFor } from '../../support/console';
import { DEMO_PASSWORD, startTestServer } from '../../support/server';

test('the 501st car is found and put into a group', async () => {
  const server = await startTestServer({ cars: 501 });
  onTestFinished(() => server.stop());
  const app = createConsole({
    fetch,
    openSocket: (url, protocols) => new WebSocket(url, protocols),
    clock: { now: Date.now, setTimeout: (task, ms) => Number(setTimeout(task, ms)), clearTimeout },
    storage: createSharedStorage().forTab(),
    page: createControlledPage(),
    config: configFor(server.apiUrl),
  });
  onTestFinished(app.session.signOut);
  await app.session.signIn({ login: 'admin@sky.test', password: DEMO_PASSWORD });
  async function offered(search: string) {
    const found = await app.queries.read(CAR_SOURCE.endpoint, { search, c: { limit: 500 } });
    return found.ok ? found.reply.array.map((car) => CAR_SOURCE.toChoice(car).id) : [];
  }
  const { uuid, vin } = server.cars[500]!;

  const firstPage = await offered('');
  expect(firstPage).toHaveLength(500);
  expect(firstPage).not.toContain(uuid);
  expect(await offered(vin)).toEqual([uuid]);

  const uuidHolder = CAR_GROUPS.trials.uuid;
  const added = await app.write(createCarGroupCarLink, { uuidHolder, uuidTarget: uuid }).outcome;
  expect(added).toMatchObject({ ok: true });
  const members = await app.queries.read(listCarGroupCarLinks, { uuidHolder, search: vin });
  expect(members).toMatchObject({ reply: { array: [{ target: { uuid } }] } });
});
