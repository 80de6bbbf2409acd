import { once } from 'node:events';
import { createServer } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { callbackify } from 'node:util';
import { SMTPServer } from 'smtp-server';
import { expect, onTestFinished, test } from 'vitest';
import { portOf, startTestServer } from '../support/server';
import { codeIn, readLog } from './helpers';

test('a code goes out by SMTP', async () => {
  const mails: { to: string[]; source: string }[] = [];
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onData: callbackify(async (stream: any, session: any) => {
      const to = session.envelope.rcptTo.map((recipient: any) => recipient.address);
      mails.push({ to, source: await text(stream) });
    }),
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => smtp.close());
  const server = await startTestServer({
    cars: 1,
    smtp: `smtp://127.0.0.1:${portOf(smtp.server)}`,
    mailFrom: 'fleet@sky.test',
  });
  onTestFinished(() => server.stop());

  await server.anonymous.post('/auth/send_code', { login: 'expert@sky.test', language: 'en' });

  expect(mails).toEqual([
    { to: ['expert@sky.test'], source: expect.stringContaining('From: fleet@sky.test') },
  ]);
  const code = codeIn(mails[0]!.source.split('\r\n\r\n')[1]!);
  expect((await server.anonymous.post('/auth/login', { login: 'expert@sky.test', code })).status).toBe(200);
  expect(server.outbox).toEqual([]);
});

test('a code goes to the SMS gateway, and a refusal by the gateway is reported', async () => {
  const posts: any[] = [];
  const gateway = createServer((request, response) => {
    void json(request).then((body) => {
      posts.push({ body, authorization: request.headers.authorization });
      response.writeHead(posts.length === 1 ? 200 : 500).end();
    });
  });
  await once(gateway.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void gateway.close());
  const server = await startTestServer({
    cars: 1,
    smsUrl: `http://sky:p%40ss@127.0.0.1:${portOf(gateway)}/send`,
  });
  onTestFinished(() => server.stop());
  const login = '+70000000003';

  await server.anonymous.post('/auth/send_code', { login });
  expect(posts).toEqual([
    { body: { to: login, text: expect.stringContaining('код') }, authorization: `Basic ${btoa('sky:p@ss')}` },
  ]);
  expect(
    (await server.anonymous.post('/auth/login', { login, code: codeIn(posts[0].body.text) })).status,
  ).toBe(200);

  expect((await server.anonymous.post('/auth/send_code', { login })).code).toBe('EUserSendCode');
  expect((await readLog(server)).at(-1)!.details).toMatch(/result=failed$/);
});
