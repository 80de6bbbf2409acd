import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestServer, type RawClient, type TestServer } from '../support/server';

let server: TestServer;
let admin: RawClient;
beforeAll(async () => {
  server = await startTestServer({ cars: 1 });
  admin = await server.signIn('admin');
});
afterAll(() => server.stop());

test.each([
  ['malformed JSON', '{"login":', 'application/json', 400, /not valid JSON/],
  ['a list for a body', '[]', 'application/json', 400, /JSON object/],
  ['a wrong type', '{"login":"a@b.cd","password":{}}', 'application/json', 400, /"password"/],
  ['a form', 'login=a', 'application/x-www-form-urlencoded', 415, /Media Type/],
  [
    'an oversized body',
    JSON.stringify({ login: 'x'.repeat(1_100_000) }),
    'application/json',
    413,
    /too large/,
  ],
])('%s gets a 4xx with a code', async (_name, body, type, status, message) => {
  const response = await fetch(`${server.apiUrl}/auth/login`, {
    method: 'POST',
    body,
    headers: { 'content-type': type },
  });
  expect(response.status).toBe(status);
  expect(await response.json()).toEqual({
    code: 3,
    message: expect.stringMatching(message),
    details: [{ value: 'EInvalidArgument' }],
  });
});

test('a bad address gets a 4xx with a code', async () => {
  expect(await admin.get('/cars?c.limit=many')).toMatchObject({
    status: 400,
    body: { message: expect.stringContaining('"c.limit"') },
  });
  expect(await admin.get('/cars/%E0%A4%A')).toMatchObject({ status: 400, code: 'EInvalidArgument' });
  expect(await admin.get(`/cars?search=${'x'.repeat(20_000)}`)).toMatchObject({
    status: 431,
    code: 'EInvalidArgument',
  });
  expect((await admin.get('/events')).code).toBe('EWSNotSuport');
});

test('an unknown route is 404 with no details', async () => {
  expect(await admin.get('/nothing')).toEqual({
    status: 404,
    body: { code: 5, message: 'Not Found', details: [] },
  });
  expect(await admin.delete('/auth/login')).toMatchObject({ status: 404, body: { details: [] } });
});

test('the config names the captcha and demo accounts that work', async () => {
  const config: any = await (await fetch(`${server.url}/config.json`)).json();
  expect(config).toMatchObject({ api: '/api/v2', captcha: { provider: 'none' } });
  expect(config.demoAccounts).toHaveLength(5);
  for (const { login, password } of config.demoAccounts) {
    expect((await server.anonymous.post('/auth/login', { login, password })).status).toBe(200);
  }
});
