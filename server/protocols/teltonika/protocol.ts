import type { CommandStatus } from '#domain/commands';
import {
  type Conversation,
  type Link,
  ProtocolError,
  type Sender,
  type StreamProtocol,
} from '#server/devices/protocol';
import { invalid } from '#server/platform/errors';
import { type AvlRecord, commandPacket, countReply, frameLength, readPacket } from './codec';
import { engineUnitIn, toReading } from './elements';

const FAILED =
  /error|invalid|unknown|wrong|fail|disabled|bad syntax|required|not (supported|allowed|available)/i;

/** Newer units answer `DOUT1:1 Timeout:INFINITY`, and older ones `Digital Outputs are set to: 10`. */
function outputStatus(reply: string, output: number, isOn: boolean): CommandStatus {
  const level = isOn ? '(1|ON)' : '(0|OFF)';
  const isSet = new RegExp(
    `DOUT${output}:\\s*(Already set to )?${level}\\b|are set to:\\s*\\S{${output - 1}}${level}`,
    'i',
  );
  if (/queued/i.test(reply)) return 'RESULT_IN_PROCESS';
  if (isSet.test(reply)) return 'RESULT_OK';
  return FAILED.test(reply) || /DOUT\d|are set to/i.test(reply) ? 'RESULT_ERROR' : 'SEND_CONFIRMED';
}

/** A reply is free text, so only one to `setdigout` or to a question tells that the command was carried out. */
function rawStatus(command: string, reply: string): CommandStatus {
  const [, levels = ''] = /^setdigout\s+([?01]+)/i.exec(command) ?? [];
  const statuses = levels
    .split('')
    .flatMap((level, index) => (level === '?' ? [] : outputStatus(reply, index + 1, level === '1')));
  if (statuses.length > 0) return statuses.find((status) => status !== 'RESULT_OK') ?? 'RESULT_OK';
  if (FAILED.test(reply)) return 'RESULT_ERROR';
  if (/queued/i.test(reply)) return 'RESULT_IN_PROCESS';
  return /^(get|read)/i.test(command) ? 'RESULT_OK' : 'SEND_CONFIRMED';
}

function converse(link: Link): Conversation {
  let sender: Sender | undefined;
  let onReply: ((text: string) => void) | undefined;
  let lastAnswer: Promise<unknown> = Promise.resolve();

  async function ask(command: string, signal: AbortSignal): Promise<string> {
    // A unit that waits for its count would take the command's first bytes for it.
    for (let awaited: unknown; awaited !== lastAnswer;) await (awaited = lastAnswer);
    signal.throwIfAborted();
    // A reply does not name its command, so one that comes late could be taken for the answer to the next.
    signal.addEventListener('abort', () => onReply && link.close(), { once: true });
    link.write(commandPacket(command));
    return new Promise((resolve) => (onReply = resolve));
  }

  async function store(device: Sender, records: readonly AvlRecord[]): Promise<number> {
    await device.report(records.map(toReading));
    for (const record of records.toSorted((a, b) => a.time - b.time)) {
      const unit = engineUnitIn(record);
      if (unit) await device.noteFaults(record.time, unit);
    }
    return records.length;
  }

  /** An answer is only a count, so answers keep the order of their packets. */
  function answer(count: Promise<number>): Promise<void> {
    const answered = Promise.all([count, lastAnswer]).then(([stored]) => link.write(countReply(stored)));
    lastAnswer = answered;
    return answered;
  }

  const setDigOut = (output: number, level: string): string => `setdigout ${level.padStart(output, '?')}`;

  return {
    receive(frame) {
      const packet = readPacket(frame);
      if (packet.kind === 'imei') {
        const verdict = link.signIn({ imei: packet.imei });
        sender = typeof verdict === 'string' ? undefined : verdict;
        link.write(Buffer.of(Number(Boolean(sender))));
        return sender ? undefined : link.close();
      }
      if (packet.kind === 'other') return undefined;
      if (!sender) throw new ProtocolError('A packet before the IMEI');
      if (packet.kind === 'records') return answer(store(sender, packet.records));
      // The unit sends a packet again when the count is not its own.
      if (packet.kind === 'badChecksum') return answer(Promise.resolve(0));
      const waiting = onReply;
      onReply = undefined;
      return waiting?.(packet.text);
    },

    setOutput: async (output, isOn, signal) =>
      outputStatus(await ask(setDigOut(output, String(Number(isOn))), signal), output, isOn),

    async pulseOutput(output, seconds, signal) {
      const timeouts = `${' ?'.repeat(output - 1)} ${seconds}`;
      const reply = await ask(setDigOut(output, '1') + timeouts, signal);
      // An output that was on stays on, and nothing is pulsed.
      return /already/i.test(reply) ? 'RESULT_ERROR' : outputStatus(reply, output, true);
    },

    async sendRaw(command, signal) {
      if (!/^[ -~]+$/.test(command))
        throw invalid('ECommandText', 'A Teltonika command is one line of ASCII');
      return rawStatus(command, await ask(command, signal));
    },
  };
}

export const teltonika: StreamProtocol = { name: 'TELTONIKA', signInMs: 10_000, frameLength, open: converse };
