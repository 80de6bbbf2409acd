import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { callbackify } from 'node:util';
import { SMTPServer } from 'smtp-server';
import { portOf } from '../support/server';

/** An SMTP server that keeps what it gets, and refuses addresses that start with "nobody". */
export async function startMailbox() {
  const mails: { to: string[]; source: string }[] = [];
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onRcptTo: ({ address }: any, _: any, done: any) =>
      done(address.startsWith('nobody') ? new Error('No such mailbox') : undefined),
    onData: callbackify(async (stream: any, session: any) => {
      mails.push({ to: session.envelope.rcptTo.map((to: any) => to.address), source: await text(stream) });
    }),
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  return { url: `smtp://127.0.0.1:${portOf(smtp.server)}`, mails, stop: () => smtp.close() };
}
