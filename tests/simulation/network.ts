import type { SimulatedClock } from '../support/clock';
import { createFakeSocket, type FakeSocket } from '../support/fakeSocket';
import { type Fate, type FateName, FATES } from './fates';
import type { Ledger } from './ledger';
import type { Answer, Call, Server } from './server';

const LATENCY_MS = 10;

export const isEvents = ({ url }: FakeSocket) => url.endsWith('/events');

export function readCall(address: string, init: RequestInit): Call {
  const [path = '', query] = address.split('/api/v2')[1]!.split('?');
  const body = typeof init.body === 'string' ? JSON.parse(init.body) : undefined;
  const authorization = init.headers instanceof Headers ? init.headers.get('authorization') : undefined;
  return {
    route: `${init.method} ${path}`,
    query: new URLSearchParams(query),
    body,
    token: authorization?.replace(/^Bearer ?/, '') ?? '',
    label: body?.cmd ?? body?.name,
  };
}

/** Carries requests and sockets to the server, each with the next of the fates that the current step dealt. */
export function createNetwork(clock: SimulatedClock, server: Server, ledger: Ledger) {
  const state = { isOnline: true, fates: new Array<FateName>(), underWay: 0 };
  const nextFate = (): Fate => FATES[state.isOnline ? (state.fates.shift() ?? 'fine') : 'reset before'];
  let [asked, newestAnswered] = [0, 0];

  function after(delayMs: number, task: () => void) {
    state.underWay += 1;
    clock.setTimeout(() => {
      state.underWay -= 1;
      task();
    }, delayMs);
  }

  /** The part of a `Response` that the console reads. */
  function responseOf([status, body]: Answer): any {
    const headers = new Map([['date', new Date(clock.trueNow()).toUTCString()]]);
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    return { ok: status === 200, status, headers, text: async () => text };
  }

  /** An abort stops nothing: the request is already on its way. */
  function request(call: Call, deliver: (response?: Response) => void) {
    const { thereMs = LATENCY_MS, backMs = LATENCY_MS, isStopped, instead } = nextFate();
    const order = (asked += 1);
    after(thereMs, () => {
      const answer = isStopped ? undefined : server.answer(call);
      const ending = instead ?? answer!;
      if (ending === 'nothing') return;
      const response = ending === 'reset' ? undefined : responseOf(ending);
      after(backMs, () => {
        if (order < newestAnswered) ledger.reached.add('replies come out of order');
        newestAnswered = Math.max(order, newestAnswered);
        deliver(state.isOnline ? response : undefined);
      });
    });
  }

  function connect(url: string, protocols: string[]) {
    const { thereMs = LATENCY_MS, backMs = LATENCY_MS, instead } = nextFate();
    const socket = createFakeSocket(url, protocols, () => {
      queueMicrotask(() => server.turnAwayIfRefused(socket));
      return true;
    });
    if (instead === 'nothing') return socket;
    after(thereMs + backMs, () => {
      if (instead || !state.isOnline) return socket.fail();
      socket.accept();
      if (isEvents(socket)) server.listen(socket);
      else server.streamSignals(socket);
    });
    return socket;
  }

  return Object.assign(state, { request, connect });
}
