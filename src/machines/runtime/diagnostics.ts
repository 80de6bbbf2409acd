import { finalize } from 'rxjs';
import { toQuery } from '#api/address';
import { setDiagnosticMode } from '#api/endpoints/diagnostics';
import { SIGNAL_SOCKET_PATH, type StreamQuery } from '#api/signalFrames';
import { socketUrl } from '#api/socket';
import { toReplyEvent } from '#streams/rest';
import { createSignalBuffer, type SignalBuffer } from '#streams/signalBuffer';
import { signalEvents } from '#streams/signalLink';
import { connect } from '#streams/socket';
import { diagnosticsMachine } from '../diagnostics';
import type { Actor } from './actors';
import type { Core } from './core';

/** How late a sample may be before the device counts as not responding. */
const GRACE_MS = 10_000;

export interface Diagnostics {
  actor: Actor<typeof diagnosticsMachine>;
  series: SignalBuffer['series'];
}

/** One live chart. Stopping its actor closes the stream. */
export function createDiagnostics(core: Core, parser: string): Diagnostics {
  const { actors, rest, vault, clock } = core;
  const buffer = createSignalBuffer(clock);
  const actor = actors.create((effect) =>
    diagnosticsMachine.provide({
      actors: {
        requestMode: effect(({ uuidCar }) =>
          rest(setDiagnosticMode, { uuidCar }).pipe(toReplyEvent(({ id, token }) => ({ id, token }))),
        ),
        stream: effect(({ choice: { signals, periodMs }, grant }) => {
          const query: StreamQuery = { id: grant.id, period: periodMs, did: [...signals] };
          const url = socketUrl(parser, `${SIGNAL_SOCKET_PATH}?${toQuery(query)}`);
          buffer.restart(signals);
          return signalEvents(connect(core.openSocket, url, vault.reveal(grant.token)), {
            clock,
            silenceMs: periodMs + GRACE_MS,
            onSamples: buffer.add,
          }).pipe(finalize(() => vault.forget(grant.token)));
        }),
      },
    }),
  );
  return { actor, series: buffer.series };
}
