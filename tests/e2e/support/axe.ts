import type { Page } from '@playwright/test';
import axe from 'axe-core';

/** Each as its rule and its element. Axe is put into a page once, since compiling it takes longer than a check. */
export async function violations(page: Page, { within, rules }: { within?: string; rules?: string[] } = {}) {
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(axe.source);
  return page.evaluate(
    async ([selector, runOnly]) => {
      const results = await window['axe'].run(selector ?? document, {
        resultTypes: ['violations'],
        ...(runOnly && { runOnly }),
      });
      return results.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    },
    [within, rules],
  );
}
