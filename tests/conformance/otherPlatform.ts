import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';

export const OTHER_TOKEN = 'other-access-token';

type Reply = [status: number, body: object | string] | 'never';

export const refusal = (status: number, value: string): Reply => [status, { details: [{ value }] }];

const car = { uuid: 'c1', vin: 'V1', tid: '17', created: '2024-05-01T10:00:00Z' };

/** A platform that departs from the API in one way for each path. What it does not list, it does not have. */
const REPLIES: Record<string, Reply> = {
  '/auth/login': [
    200,
    {
      uuid: 'u1',
      access: OTHER_TOKEN,
      refresh: 'other-refresh',
      accessExpires: { at: '9' },
      refreshExpires: { at: { seconds: 9 } },
    },
  ],
  '/cars': [200, { array: [{ ...car, wheels: 4 }] }],
  '/cars/c1': [200, { ...car, modelYear: 'new' }],
  '/cars/points/latest': [
    200,
    { array: [{ car: { uuid: 'c1' }, state: [{ key: 'LAT', value: { d: 55.123 } }] }] },
  ],
  '/cars/points/mileage': [200, { km: 12 }],
  '/cars/trip': refusal(404, 'ECarTripsNotFound'),
  '/cars/events': [200, '<html>Sign in</html>'],
  '/cars/favorites': refusal(500, `E\u001b[2J${OTHER_TOKEN}`),
  '/areas': [200, { items: [{ uuid: 'a1' }] }],
  '/users': [200, { array: [{ uuid: 'u1' }, { name: 'No id' }] }],
  '/users/u1': [200, { uuid: 'u1', last_name: 'Орлов' }],
  '/ugroups': [200, {}],
  '/cgroups': 'never',
  '/logs': refusal(400, 'EQuery'),
  '/devices/reports': refusal(403, 'EPermissionDenied'),
  '/devices/certificates': [200, { array: [{ imei: '1', key: 'PRIVATE KEY', endDate: 'PRIVATE DATE' }] }],
};

export async function startOtherPlatform(changes: Record<string, Reply> = {}) {
  const calls: string[] = [];
  const server = createServer((request, response) => {
    const path = request.url!.split('?')[0]!.replace('/v2', '');
    calls.push(`${request.method} ${path}`);
    const reply = { ...REPLIES, ...changes }[path] ?? [404, { message: 'Not found' }];
    if (reply === 'never') return;
    const [status, body] = reply;
    response.writeHead(status, { location: '/v2/elsewhere' });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  new WebSocketServer({ server }).on('connection', (socket) =>
    socket.on('message', () =>
      socket.send(JSON.stringify({ result: { event: { object: { type: 'CAR_POINT', car: 'c1' } } } })),
    ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  const address: any = server.address();
  return { api: `http://127.0.0.1:${address.port}/v2`, calls, stop };
}
