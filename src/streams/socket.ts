import { Observable } from 'rxjs';
import { BEARER_PROTOCOL } from '#api/frames';
import type { OpenSocket, Socket } from '#api/socket';

export type SocketSignal =
  | { kind: 'open'; send: (frame: object | string) => void }
  | { kind: 'frame'; data: unknown }
  | { kind: 'close'; wasClean: boolean };

/** One connection as a stream that ends with it. Unsubscribing closes it, and nothing more is heard. */
export function connect(openSocket: OpenSocket, url: string, token?: string): Observable<SocketSignal> {
  return new Observable((subscriber) => {
    const end = (wasClean: boolean): void => {
      subscriber.next({ kind: 'close', wasClean });
      subscriber.complete();
    };
    let socket: Socket;
    try {
      socket = openSocket(url, token ? [BEARER_PROTOCOL, token] : []);
    } catch {
      // A bad address, or a token that is not a legal subprotocol.
      return end(false);
    }
    const send = (frame: object | string): void =>
      socket.send(typeof frame === 'string' ? frame : JSON.stringify(frame));
    socket.addEventListener('open', () => subscriber.next({ kind: 'open', send }));
    socket.addEventListener('message', ({ data }) => subscriber.next({ kind: 'frame', data }));
    socket.addEventListener('error', () => end(false));
    socket.addEventListener('close', ({ wasClean }) => end(wasClean));
    return () => socket.close();
  });
}
