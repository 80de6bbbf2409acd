import path from 'node:path';
import { defineConfig } from '@playwright/test';
import { DIST } from './scripts/lib/paths.js';
import { BROWSER, findProgram } from './scripts/lib/programs.js';

export default defineConfig({
  testDir: 'tests/e2e',
  outputDir: path.join('test-results', path.basename(DIST)),
  workers: 2,
  retries: 0,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    locale: 'ru-RU',
    timezoneId: 'Europe/Moscow',
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: await findProgram(BROWSER),
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
        '--disable-quic',
        '--no-first-run',
        '--enable-unsafe-swiftshader',
        // Whatever a page asks for, no other host is reached.
        '--no-proxy-server',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ],
    },
  },
});
