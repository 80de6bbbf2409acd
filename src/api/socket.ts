/** The part of a WebSocket that the console uses. */
export interface Socket {
  send(data: string): void;
  close(): void;
  addEventListener(type: 'open' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'close', listener: (event: { wasClean: boolean }) => void): void;
}

export type OpenSocket = (url: string, protocols: string[]) => Socket;

export function socketUrl(base: string, path: string): string {
  return base.replace(/^http/, 'ws') + path;
}
