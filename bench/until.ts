import type { Page } from '@playwright/test';

export const PATIENCE_MS = 90_000;

/** Waits as `page.waitForFunction` does, but without loading Playwright's large script into the page that is measured. */
export async function until<Arg>(
  page: Page,
  holds: (arg: Arg) => unknown,
  arg: Arg,
  everyMs = 50,
): Promise<void> {
  await page.evaluate(`new Promise((resolve, reject) => {
    const deadline = Date.now() + ${PATIENCE_MS};
    (function look() {
      if ((${holds.toString()})(${JSON.stringify(arg)})) resolve();
      else if (Date.now() > deadline) reject(new Error('The page never got there'));
      else setTimeout(look, ${everyMs});
    })();
  })`);
}
