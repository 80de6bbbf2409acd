/** Both ends of one connection: the console holds it as a WebSocket, and a test acts as its server. */
export function createFakeSocket(url: string, protocols: string[], answersPings: () => boolean) {
  const listeners: [string, (event: any) => void][] = [];
  const fire = (type: string, event = {}) =>
    listeners.filter(([name]) => name === type).forEach(([, listener]) => listener(event));
  const received: any[] = [];
  const cars = new Set<string>();

  const socket = {
    url,
    protocols,
    /** The frames that the console sent. */
    received,
    /** The cars that are subscribed to. */
    cars,
    state: 'connecting',
    /** Nothing passes either way, and neither end is told. */
    isSilent: false,

    addEventListener: (type: string, listener: (event: any) => void) => void listeners.push([type, listener]),
    send(data: string) {
      if (socket.state === 'connecting') throw new Error('InvalidStateError: still connecting');
      if (socket.state === 'closed' || socket.isSilent) return;
      const frame = JSON.parse(data);
      received.push(frame);
      for (const { carArray } of frame.unsSubArray ?? []) for (const car of carArray) cars.delete(car);
      for (const { carArray } of frame.addSubArray ?? []) for (const car of carArray) cars.add(car);
      if (frame.ping && answersPings()) queueMicrotask(() => socket.push({ pong: {} }));
    },
    close: () => socket.end(true),

    accept() {
      if (socket.state !== 'connecting') return;
      socket.state = 'open';
      fire('open');
    },
    push(frame: unknown) {
      if (socket.state !== 'open' || socket.isSilent) return;
      fire('message', { data: typeof frame === 'string' ? frame : JSON.stringify(frame) });
    },
    /** An error event, as a browser gives when it cannot connect. */
    fail() {
      if (socket.state !== 'closed') fire('error');
      socket.end(false);
    },
    end(wasClean: boolean) {
      if (socket.state === 'closed') return;
      socket.state = 'closed';
      queueMicrotask(() => fire('close', { wasClean }));
    },
  };
  return socket;
}

export type FakeSocket = ReturnType<typeof createFakeSocket>;
