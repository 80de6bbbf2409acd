import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { issueOneTimePassword } from '#server/identity/oneTimePassword';
import { DEMO_PASSWORD, rawClient, solveCaptcha, startTestServer, type TestServer } from '../support/server';
import { codeIn, readLog, skipMinutes } from './helpers';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer({ cars: 1 });
});
afterAll(() => server.stop());
afterEach(async () => {
  vi.useRealTimers();
  await server.restart({ captcha: 'none' });
});

const login = (body: object) => server.anonymous.post('/auth/login', body);
const sendCode = (body: object) => server.anonymous.post('/auth/send_code', body);
const lastCode = () => codeIn(server.outbox.at(-1)!.text);
const countOf = (replies: { code?: string }[], code: string) =>
  replies.filter((reply) => reply.code === code).length;

describe('a password', () => {
  test('gives tokens that open the profile, and the sign-in is logged', async () => {
    const { body } = await login({ login: ' Operator@SKY.test ', password: DEMO_PASSWORD });
    expect(body.access).toMatch(/^[\w.-]+$/);
    expect(body.refreshExpires.at).toBeGreaterThan(body.accessExpires.at);
    const profile = await rawClient(server.apiUrl, body.access).get(`/users/${body.uuid}`);
    expect(profile.body).toMatchObject({
      email: 'operator@sky.test',
      attr: { array: ['GEODATA', 'REMOTE_CONTROL'] },
    });
    expect(JSON.stringify(profile.body)).not.toMatch(/password|scrypt/i);
    expect((await readLog(server)).at(-1)).toMatchObject({ action: 'LOGIN', user: body.uuid, type: 'users' });
  });

  test('is refused alike when it is wrong and when the account does not exist', async () => {
    const wrong = await login({ login: 'operator@sky.test', password: 'Wrong123' });
    expect(wrong.code).toBe('EPasswordOrCode');
    expect(await login({ login: 'nobody@sky.test', password: DEMO_PASSWORD })).toEqual(wrong);
    expect((await login({ login: 'operator@sky.test' })).code).toBe('EUserEmptyPasswordOrCode');
  });

  test('opens no session if it was replaced while it was being checked', async () => {
    const { users, database } = server.services;
    const read = users.passwordOf.bind(users);
    vi.spyOn(users, 'passwordOf').mockImplementationOnce(async (uuid) => {
      const old = await read(uuid);
      await database.write((tx) => issueOneTimePassword(tx, uuid));
      return old;
    });
    expect((await login({ login: 'expert@sky.test', password: DEMO_PASSWORD })).code).toBe('EPasswordOrCode');
  });

  test('needs a solved captcha, which works once and expires', async () => {
    await server.restart({ captcha: 'builtin' });
    const attempt = (captcha?: string) =>
      login({ login: 'admin@sky.test', password: DEMO_PASSWORD, captcha });
    const challenge = async () => (await server.anonymous.get('/auth/captcha')).body;
    const [first, second] = [solveCaptcha(await challenge()), solveCaptcha(await challenge())];

    expect((await attempt()).code).toBe('ECaptchaError');
    expect((await attempt(solveCaptcha({ challenge: 'made.9999999999.up', difficulty: 15 }))).code).toBe(
      'ECaptchaCheckError',
    );
    expect((await attempt(first)).status).toBe(200);
    expect((await attempt(first)).code).toBe('ECaptchaExpired');
    skipMinutes(6);
    expect((await attempt(second)).code).toBe('ECaptchaExpired');
  });
});

describe('a one-time code', () => {
  test('goes to the outbox folder in the asked language, works once and is not logged', async () => {
    expect((await sendCode({ login: 'viewer@sky.test', language: 'en' })).body).toEqual({ isInOutbox: true });
    const code = lastCode();
    const [file] = await readdir(join(server.data, 'outbox'));
    expect(await readFile(join(server.data, 'outbox', file!), 'utf8')).toContain(
      `${code} is your Sky web sign-in code`,
    );
    expect((await readLog(server)).at(-1)).toMatchObject({
      action: 'SEND_NOTIFICATION',
      details: 'channel=email; to=viewer@sky.test; subject=Your Sky web sign-in code; result=sent',
    });
    expect((await login({ login: 'admin@sky.test', code })).code).toBe('ECodeExpired');
    expect((await login({ login: 'viewer@sky.test', code })).status).toBe(200);
    expect((await login({ login: 'viewer@sky.test', code })).code).toBe('ECodeExpired');
  });

  test('goes to a phone however the number is spelt, in Russian by default', async () => {
    await sendCode({ login: '8 (000) 000-00-04' });
    expect(server.outbox.at(-1)).toMatchObject({
      to: '+70000000004',
      text: expect.stringContaining('код входа'),
    });
    expect((await login({ login: '+7 000 000 00 04', code: lastCode() })).status).toBe(200);
    expect((await sendCode({ login: 'nobody' })).code).toBe('EEmailOrPhone');
  });

  test('is void after five wrong tries, and after ten minutes', async () => {
    await sendCode({ login: 'viewer@sky.test' });
    for (let tries = 0; tries < 5; tries++) {
      expect((await login({ login: 'viewer@sky.test', code: 'wrong' })).code).toBe('ECodeError');
    }
    expect((await login({ login: 'viewer@sky.test', code: lastCode() })).code).toBe('ECodeExpired');
    await sendCode({ login: 'viewer@sky.test' });
    skipMinutes(11);
    expect((await login({ login: 'viewer@sky.test', code: lastCode() })).code).toBe('ECodeExpired');
  });
});

describe('tokens', () => {
  const refresh = (token: string, bearer?: string) =>
    rawClient(server.apiUrl, bearer).post('/auth/refresh_access_token', { refresh: token });

  test('are refreshed by the refresh token alone, which stays the same', async () => {
    const user = await server.signIn('viewer');
    skipMinutes(1);
    expect((await refresh(user.refresh)).body.access).not.toBe(user.access);
    expect((await user.get('/cars')).status).toBe(200);
    skipMinutes(20);
    expect((await user.get('/cars')).code).toBe('ETokenExpired');
    const renewed = await refresh(user.refresh, user.access);
    expect((await rawClient(server.apiUrl, renewed.body.access).get('/cars')).status).toBe(200);
    skipMinutes(15 * 24 * 60);
    expect((await refresh(user.refresh)).code).toBe('ETokenExpired');
  });

  test('cannot be left out, prolonged or used for each other', async () => {
    const user = await server.signIn('viewer');
    for (const token of [undefined, user.refresh, user.access.replace(/\.\d+\./, '.9999999999.')]) {
      expect(await rawClient(server.apiUrl, token).get('/cars')).toMatchObject({
        status: 401,
        code: 'ETokenError',
      });
    }
    expect((await refresh(user.access)).code).toBe('ETokenError');
  });
});

describe('rate limits', () => {
  const hundredTimes = (call: () => ReturnType<typeof login>) =>
    Promise.all(Array.from({ length: 100 }, call));

  test('let ten of a hundred wrong passwords be tried, and lift after a minute', async () => {
    const replies = await hundredTimes(() => login({ login: 'admin@sky.test', password: 'Wrong123' }));
    expect([countOf(replies, 'EPasswordOrCode'), countOf(replies, 'ETooManyRequests')]).toEqual([10, 90]);
    const right = { login: 'admin@sky.test', password: DEMO_PASSWORD };
    expect(await login(right)).toMatchObject({
      status: 429,
      body: { message: expect.stringMatching(/try again in \d+ s/) },
    });
    skipMinutes(2);
    expect((await login(right)).status).toBe(200);
  });

  test('stop a hundred wrong codes and a hundred code requests', async () => {
    const sentBefore = server.outbox.length;
    expect(countOf(await hundredTimes(() => sendCode({ login: 'admin@sky.test' })), 'ETooManyRequests')).toBe(
      90,
    );
    expect(server.outbox).toHaveLength(sentBefore + 10);
    expect(
      countOf(await hundredTimes(() => login({ login: 'admin@sky.test', code: 'x' })), 'ETooManyRequests'),
    ).toBe(90);
  });

  test('do not count sign-ins that succeed', async () => {
    const users = await Promise.all(Array.from({ length: 13 }, () => server.signIn('admin')));
    expect(new Set(users.map((user) => user.access)).size).toBe(13);
  });
});
