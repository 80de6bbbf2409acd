/** What the test pages do. None of it enters the journal: a developer may type or receive anything here. */
import { firstValueFrom, map, type Observable, of, type Subscription, switchMap } from 'rxjs';
import type { Outcome } from '#api/failure';
import { isUnder, type RawReply, type RawRequest } from '#api/rawRequest';
import { rawCall } from '#streams/rawCalls';
import type { Access } from '#streams/rest';
import { connect, type SocketSignal } from '#streams/socket';
import { createStore, type Store } from '#streams/store';
import type { Core } from './core';

/** A subscription to a fleet fills this in seconds, and more would only slow the page. */
export const MAX_LOGGED_FRAMES = 200;
const MAX_FRAME_CHARACTERS = 10_000;

interface Parts {
  core: Core;
  access: Access;
  /** The only address under which the access token is sent. */
  base: string;
}

function tokenFor({ core, access, base }: Parts, url: string): Observable<Outcome<string | undefined>> {
  if (!isUnder(url, base)) return of({ ok: true, reply: undefined });
  return access.token$.pipe(
    map((token) => (token.ok ? { ok: true, reply: core.vault.reveal(token.reply) } : token)),
  );
}

export interface TimedReply extends RawReply {
  elapsedMs: number;
}

export function tryRequest(parts: Parts, request: RawRequest): Promise<Outcome<TimedReply>> {
  const { clock, fetch } = parts.core;
  const call$ = (token: string | undefined): Observable<Outcome<TimedReply>> => {
    const startedAt = clock.now();
    return rawCall(fetch, request, token).pipe(
      map((outcome) =>
        outcome.ok ? { ok: true, reply: { ...outcome.reply, elapsedMs: clock.now() - startedAt } } : outcome,
      ),
    );
  };
  return firstValueFrom(
    tokenFor(parts, request.url).pipe(switchMap((token) => (token.ok ? call$(token.reply) : of(token)))),
  );
}

export interface LoggedFrame {
  number: number;
  timeMs: number;
  kind: 'sent' | 'received' | 'binary' | 'opened' | 'closed' | 'dropped';
  text: string;
}

export interface TrialSocketState {
  status: 'closed' | 'connecting' | 'open';
  /** Newest first. */
  frames: readonly LoggedFrame[];
}

export interface TrialSocket extends Store<TrialSocketState> {
  open: (url: string) => void;
  send: (text: string) => void;
  close: () => void;
  clear: () => void;
}

export function createTrialSocket(parts: Parts): TrialSocket {
  const { clock, openSocket } = parts.core;
  const store = createStore<TrialSocketState>({ status: 'closed', frames: [] });
  let connection: Subscription | undefined;
  let write: ((text: string) => void) | undefined;
  let count = 0;

  function log(kind: LoggedFrame['kind'], whole: string, status = store.get().status): void {
    count += 1;
    const text = whole.length > MAX_FRAME_CHARACTERS ? `${whole.slice(0, MAX_FRAME_CHARACTERS)}…` : whole;
    const frames = [{ number: count, timeMs: clock.now(), kind, text }, ...store.get().frames];
    store.set({ status, frames: frames.slice(0, MAX_LOGGED_FRAMES) });
  }

  function hear(signal: SocketSignal, url: string): void {
    if (signal.kind === 'open') {
      write = signal.send;
      log('opened', url, 'open');
    } else if (signal.kind === 'close') log(signal.wasClean ? 'closed' : 'dropped', '', 'closed');
    else if (typeof signal.data === 'string') log('received', signal.data);
    else log('binary', '');
  }

  function close(): void {
    connection?.unsubscribe();
    if (store.get().status !== 'closed') log('closed', '', 'closed');
  }

  return {
    get: store.get,
    subscribe: store.subscribe,
    open(url) {
      close();
      store.set({ ...store.get(), status: 'connecting' });
      const refused = of<SocketSignal>({ kind: 'close', wasClean: false });
      connection = tokenFor(parts, url)
        .pipe(switchMap((token) => (token.ok ? connect(openSocket, url, token.reply) : refused)))
        .subscribe((signal) => hear(signal, url));
    },
    send(text) {
      if (store.get().status !== 'open') return;
      log('sent', text);
      write?.(text);
    },
    close,
    clear: () => store.set({ ...store.get(), frames: [] }),
  };
}
