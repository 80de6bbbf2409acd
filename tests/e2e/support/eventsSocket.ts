import type { Page, WebSocketRoute } from '@playwright/test';

/** Playwright routes no socket of a worker, so the worker is kept from starting and the page holds the socket itself. */
export async function routeEventsSocket(page: Page, handle: (socket: WebSocketRoute) => void): Promise<void> {
  await page.route('**/assets/relay.worker*.js', (route) => route.abort());
  await page.routeWebSocket('**/events', handle);
}
