import { Observable } from 'rxjs';
import type { Failure } from '#api/failure';
import { readSignalFrame, type SignalSample } from '#api/signalFrames';
import type { Clock } from './clock';
import type { SocketSignal } from './socket';

export type SignalEvent = { type: 'FLOWING' } | { type: 'SILENT' } | { type: 'BROKEN'; failure: Failure };

interface LinkParts {
  clock: Clock;
  /** How long without a sample is worth reporting. */
  silenceMs: number;
  onSamples: (samples: SignalSample[]) => void;
}

/** Splits a connection: samples go to `onSamples`, and only changes in its health come out. */
export function signalEvents(
  socket$: Observable<SocketSignal>,
  { clock, silenceMs, onSamples }: LinkParts,
): Observable<SignalEvent> {
  return new Observable((subscriber) => {
    let timer = 0;
    let isFlowing = false;
    const broken = (code: string): void => subscriber.next({ type: 'BROKEN', failure: { code } });

    function expectMore(): void {
      clock.clearTimeout(timer);
      timer = clock.setTimeout(() => subscriber.next({ type: 'SILENT' }), silenceMs);
    }

    subscriber.add(() => clock.clearTimeout(timer));
    return socket$.subscribe((signal) => {
      if (signal.kind === 'open') return expectMore();
      if (signal.kind === 'close') return broken('EWSDisconnected');
      const frame = readSignalFrame(signal.data);
      if ('code' in frame) return broken(frame.code);
      if (frame.samples.length === 0) return;
      expectMore();
      onSamples(frame.samples);
      if (!isFlowing) subscriber.next({ type: 'FLOWING' });
      isFlowing = true;
    });
  });
}
