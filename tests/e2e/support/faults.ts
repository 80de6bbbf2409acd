import type { BrowserContext } from '@playwright/test';

const isForeign = ({ protocol, hostname }: URL) =>
  /^(http|ws)s?:$/.test(protocol) && hostname !== '127.0.0.1';

/** Collects what no page may do. A test's own route can stand in for another host. */
export async function watchForFaults(context: BrowserContext): Promise<string[]> {
  const faults: string[] = [];
  context.on('weberror', (error) => faults.push(`Uncaught: ${error.error().stack ?? error.error().message}`));
  // React only logs an error that a boundary has caught.
  context.on('console', (message) => {
    const isCrash =
      message.type() === 'error' && /^\w*Error: (?!Failed to fetch|Unable to preload)/.test(message.text());
    if (isCrash) faults.push(`A view threw: ${message.text()}`);
  });
  context.on('page', (page) =>
    page.on('websocket', (socket) => {
      if (isForeign(new URL(socket.url()))) faults.push(`Socket to another host: ${socket.url()}`);
    }),
  );
  // The browser is started so that it can resolve no other host.
  context.on('requestfailed', (request) => {
    if (isForeign(new URL(request.url())) && request.failure()?.errorText.includes('NAME_NOT_RESOLVED'))
      faults.push(`Request to another host: ${request.url()}`);
  });
  await context.exposeFunction('reportViolation', (what: string) => faults.push(`CSP violation: ${what}`));
  await context.addInitScript(() => {
    document.addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) =>
      Reflect.get(window, 'reportViolation')(`${effectiveDirective} ${blockedURI}`),
    );
  });
  return faults;
}
