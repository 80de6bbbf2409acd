import { expect, test } from 'vitest';
import { HOUR_S, MINUTE_S } from '#domain/constants';
import { ok } from '../people';
import {
  addChannel,
  alarmsTo,
  deliveriesOf,
  NOON,
  setTime,
  sosAt,
  startReceiver,
  startWorld,
  storm,
} from './world';

async function withTelegram() {
  const updates: { update_id: number; message: object }[] = [];
  const sent: { chat_id: string; text: string }[] = [];
  const refusals: { error_code: number; description: string; parameters?: object }[] = [];
  const api = await startReceiver((response, { path, body }) => {
    const query = JSON.parse(body);
    const refusal = path.endsWith('/sendMessage') ? refusals.shift() : undefined;
    if (refusal) return response.writeHead(refusal.error_code).end(JSON.stringify({ ok: false, ...refusal }));
    const results: Record<string, () => unknown> = {
      '/bot1:abc/getMe': () => ({ username: 'fleet_bot' }),
      '/bot1:abc/getUpdates': () => updates.filter(({ update_id: id }) => id >= query.offset),
      '/bot1:abc/sendMessage': () => ({ message_id: sent.push(query) }),
    };
    return response.end(JSON.stringify({ ok: true, result: results[path]?.() }));
  });
  const world = await startWorld({ telegramToken: '1:abc', telegramApi: api.url });
  const channel = await addChannel(world.boss, { kind: 'TELEGRAM', name: 'Чат', language: 'en' });
  const write = (id: number, text?: string) =>
    updates.push({ update_id: updates.length + 1, message: { chat: { id }, text } });
  return { world, channel, sent, refusals, write };
}

test('a Telegram chat is linked by its code, once, and then gets messages', async () => {
  const { world, channel, sent, write } = await withTelegram();
  expect(await ok(world.boss.post(`/channels/${channel.uuid}/test`))).toMatchObject({ cause: 'notLinked' });
  expect(await ok(world.boss.get('/channels'))).toMatchObject({ botName: 'fleet_bot' });
  write(1);
  write(2, '/start 0123456789abcdef');
  write(-1_001_234_567_890, `/start ${channel.secret}`);
  write(3, channel.secret);
  await expect.poll(() => sent).toHaveLength(1);
  expect(await ok(world.boss.get('/channels'))).toMatchObject({
    array: [{ isLinked: true }],
  });
  await alarmsTo(world, channel);
  await world.car.live([sosAt(NOON)]);
  await expect
    .poll(() => sent)
    .toMatchObject([
      { chat_id: '-1001234567890', text: 'This chat is now the channel “Чат”.' },
      { chat_id: '-1001234567890', text: expect.stringMatching(/^Фургон: Alarm: SOS\n/) },
    ]);
});

test('Telegram is given the rest that it asks for, a storm fits one message, and a block is final', async () => {
  const { world, channel, sent, refusals, write } = await withTelegram();
  write(7, channel.secret);
  await expect.poll(() => sent).toHaveLength(1);
  await alarmsTo(world, channel);
  refusals.push({ error_code: 429, description: 'Too Many Requests', parameters: { retry_after: 120 } });
  await world.car.upload(storm(80));
  const last = async () => (await deliveriesOf(world.boss, channel.uuid)).at(-1);
  await expect.poll(last).toMatchObject({ state: 'WAITING', cause: 'tooMany', isInDigest: true });
  expect((await last())?.nextAttempt).toBeGreaterThanOrEqual(NOON + 120);
  setTime(NOON + 5 * MINUTE_S);
  await expect.poll(last).toMatchObject({ state: 'SENT' });
  expect(sent.slice(1).map(({ text }) => [text.split('\n')[0], text.length <= 4096])).toEqual([
    ['80 events in the fleet', true],
  ]);

  refusals.push({ error_code: 403, description: 'Forbidden: bot was blocked by the user' });
  await world.car.live([sosAt(NOON + HOUR_S)]);
  await expect
    .poll(last)
    .toMatchObject({ state: 'FAILED', cause: 'refused', detail: expect.stringContaining('blocked') });
});
