import type { BrowserContext } from '@playwright/test';

/** Maps run all their code but paint nothing, which takes most of the time where there is no graphics card. */
export async function skipPainting(context: BrowserContext): Promise<void> {
  await context.addInitScript(() => {
    for (const name of [
      'clear',
      'drawArrays',
      'drawElements',
      'drawArraysInstanced',
      'drawElementsInstanced',
    ])
      WebGL2RenderingContext.prototype[name] = () => undefined;
  });
}
