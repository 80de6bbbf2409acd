import { test as base, expect } from '@playwright/test';
import { type Account, type Api, createApi } from './api';
import { type Demo, launchDemo } from './demo';
import { watchForFaults } from './faults';
import { skipPainting } from './painting';

interface WorkerFixtures {
  /** More options for the shared server: `test.use({ demoArgs: ['--cars', '31'] })` at the top of a file. */
  demoArgs: string[];
  /** Shared by many tests, so a test that spoils its data starts a server of its own. */
  demo: Demo;
}

interface TestFixtures {
  /** A server for this test alone, removed after it. */
  startDemo: (args?: string[]) => Promise<Demo>;
  api: (account: Account, server?: Demo) => Api;
  /** Uncaught errors, CSP violations and requests to other hosts. A test that expects one takes it out. */
  faults: string[];
  /** Maps paint only in the files that are about them: `test.use({ paintsMaps: true })`. */
  paintsMaps: boolean;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  demoArgs: [[], { scope: 'worker', option: true }],
  demo: [
    async ({ demoArgs }, provide) => {
      const demo = await launchDemo(demoArgs);
      await provide(demo);
      await demo.dispose();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  baseURL: ({ demo }, provide) => provide(demo.url),
  api: ({ demo }, provide) => provide((account, server = demo) => createApi(server.url, account)),
  startDemo: async ({ demoArgs }, provide) => {
    const started: Demo[] = [];
    await provide(async (args = []) => {
      const demo = await launchDemo([...demoArgs, ...args]);
      started.push(demo);
      return demo;
    });
    await Promise.all(started.map((demo) => demo.dispose()));
  },
  paintsMaps: [false, { option: true }],
  context: async ({ context, paintsMaps }, provide) => {
    if (!paintsMaps) await skipPainting(context);
    await provide(context);
    // A route that is still reading from the server would fail the test as the page closes.
    await Promise.all(context.pages().map((page) => page.unrouteAll({ behavior: 'ignoreErrors' })));
  },
  faults: [
    async ({ context }, provide) => {
      const faults = await watchForFaults(context);
      await provide(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});
