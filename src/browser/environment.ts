import { fromEvent, map, startWith } from 'rxjs';
import type { Config } from '#api/config';
import { type Exchange, exchangeOver } from '#api/exchange';
import type { Environment } from '#app';
import { BASE, currentPath, signInHref } from '#ui/shell/signInAddress';
import { browserStorage } from './storage';

/** The worker starts with the first request. Where it cannot, this thread does the work. */
function historyOffThread(): Exchange {
  let started: Promise<Exchange> | undefined;
  return async (...request) => {
    started ??= import('./historyWorker')
      .then(({ startHistoryWorker }) => startHistoryWorker())
      .catch(() => exchangeOver((url, init) => fetch(url, init)));
    return (await started)(...request);
  };
}

export function browserEnvironment(config: Config): Environment {
  return {
    config,
    fetch: async (url, init) =>
      init.body instanceof FormData
        ? (await import('./upload')).upload(url, init.body, init)
        : fetch(url, init),
    exchangeHistory: historyOffThread(),
    openSocket: (url, protocols) => new WebSocket(url, protocols),
    clock: {
      now: () => Date.now(),
      setTimeout: (task, delayMs) => window.setTimeout(task, delayMs),
      clearTimeout: (timer) => window.clearTimeout(timer),
    },
    storage: browserStorage,
    page: {
      isOnline: () => navigator.onLine,
      isVisible$: fromEvent(document, 'visibilitychange').pipe(
        startWith(undefined),
        map(() => !document.hidden),
      ),
      networkReturned$: fromEvent(window, 'online'),
      reload: (code) => location.replace(BASE + signInHref(currentPath(), code)),
    },
  };
}
