import { of, type Subscription, switchMap } from 'rxjs';
import { connect, type SocketSignal } from '#streams/socket';
import { createStore, type Store } from '#streams/store';
import { type Parts, tokenFor } from './token';

/** A subscription to a fleet fills this in seconds, and more would only slow the page. */
export const MAX_LOGGED_FRAMES = 200;
const MAX_FRAME_CHARACTERS = 10_000;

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

/** It stays out of the journal: a developer may type or receive anything here. */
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
