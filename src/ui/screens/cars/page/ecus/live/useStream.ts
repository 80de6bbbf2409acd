import { useEffect, useState } from 'react';
import type { Failure } from '#api/failure';
import type { History } from '#domain/series';
import type { StreamChoice } from '#machines/diagnostics';
import { createDiagnostics } from '#machines/runtime/diagnostics';
import { useConsole, useSnapshot, useStore } from '#ui/kit/hooks/useConsole';

export type StreamPhase = 'idle' | 'connecting' | 'live' | 'reconnecting' | 'paused' | 'failed';

export interface Stream {
  phase: StreamPhase;
  isRunning: boolean;
  failure: Failure | undefined;
  /** The period at which the samples came, which a paused chart keeps. */
  periodMs: number;
  series: History;
  start: (choice: StreamChoice) => void;
  pause: () => void;
}

/** A stream of signals that lasts no longer than its page. */
export function useStream(): Stream {
  const { core, config } = useConsole();
  const [{ actor, series }] = useState(() => createDiagnostics(core, config.parser));
  const snapshot = useSnapshot(actor);
  useEffect(() => {
    actor.start();
    return actor.stop;
  }, [actor]);

  const { failure, choice } = snapshot.context;
  const isRunning = snapshot.hasTag('running');
  const settled = (['live', 'paused', 'failed'] as const).find((tag) => snapshot.hasTag(tag));
  return {
    phase: settled ?? (isRunning ? (failure ? 'reconnecting' : 'connecting') : 'idle'),
    isRunning,
    failure,
    periodMs: choice.periodMs,
    series: useStore(series),
    start: (next) => actor.send({ type: 'START', choice: next }),
    pause: () => actor.send({ type: 'PAUSE' }),
  };
}
