/**
 * The two ends of an events socket that another thread holds. A browser spends more on handing a page each frame than
 * the page spends on using it, so frames are read there and cross over in batches.
 */
import type { Point } from './entities/point';
import { ReadPoints, readServerFrame } from './frames';
import { type PackedPoints, packPoints, unpackPoints } from './packedPoints';
import type { OpenSocket, Socket } from './socket';

/** Too short to notice, and at 5,000 frames a second it makes one task of two hundred. */
const GATHER_MS = 40;

/** Each socket has a channel of its own. The asking end posts text to send it, and `null` to close. */
export interface SocketRequest {
  url: string;
  protocols: string[];
  port: MessagePort;
}

interface Happening {
  type: 'open' | 'error' | 'message' | 'close';
  data?: unknown;
  points?: PackedPoints;
  wasClean?: boolean;
}

export function serveSocket({ url, protocols, port }: SocketRequest, openSocket: OpenSocket): void {
  const gathered: Point[] = [];
  function flush(): void {
    if (gathered.length === 0) return;
    const points = packPoints(gathered.splice(0));
    port.postMessage({ type: 'message', points } satisfies Happening, [points.cells.buffer]);
  }
  function report(happening: Happening): void {
    flush();
    port.postMessage(happening);
  }
  function receive(data: unknown): void {
    const message = readServerFrame(data);
    if (message.kind !== 'point') report({ type: 'message', data });
    else if (gathered.push(message.point) === 1) setTimeout(flush, GATHER_MS);
  }

  let socket: Socket | undefined;
  port.onmessage = ({ data }: MessageEvent<string | null>) => {
    if (data !== null) return socket?.send(data);
    socket?.close();
    port.close();
  };
  try {
    socket = openSocket(url, protocols);
  } catch {
    return report({ type: 'error' });
  }
  socket.addEventListener('open', () => report({ type: 'open' }));
  socket.addEventListener('error', () => report({ type: 'error' }));
  socket.addEventListener('message', ({ data }) => receive(data));
  socket.addEventListener('close', ({ wasClean }) => {
    // What the page sends before it hears of this is dropped.
    socket = undefined;
    report({ type: 'close', wasClean });
  });
}

type Listener = (event: { data: unknown; wasClean: boolean }) => void;

export function relayedSockets(send: (request: SocketRequest) => void): OpenSocket {
  return (url, protocols) => {
    const { port1, port2 } = new MessageChannel();
    const listeners: Record<Happening['type'], Listener[]> = { open: [], error: [], message: [], close: [] };
    port1.onmessage = ({ data: { type, data, points, wasClean = false } }: MessageEvent<Happening>) => {
      const event = { data: points ? new ReadPoints(unpackPoints(points)) : data, wasClean };
      for (const listener of listeners[type]) listener(event);
    };
    send({ url, protocols, port: port2 });
    return {
      addEventListener: (type: Happening['type'], listener: Listener) => void listeners[type].push(listener),
      send: (text) => port1.postMessage(text),
      close() {
        port1.onmessage = null;
        port1.postMessage(null);
      },
    };
  };
}
