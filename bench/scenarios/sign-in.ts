import { gzipSync } from 'node:zlib';
import type { Response } from '@playwright/test';
import { scenario } from '../scenario';

export default scenario({
  demoArgs: [],
  watchesNetwork: true,
  figures: { size: { work: 'Gzipped JS and CSS to sign-in', unit: 'kB', peer: '555 kB', target: 150 } },
  async measure({ page }) {
    const code: Response[] = [];
    page.on('response', (response) => /\.(js|css)$/.test(response.url()) && code.push(response));
    await page.goto('/', { waitUntil: 'networkidle' });
    await page.locator('input[type=password]').waitFor();
    const bodies = await Promise.all(code.map((response) => response.body()));
    return { size: bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000 };
  },
});
