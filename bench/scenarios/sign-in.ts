import { gzipSync } from 'node:zlib';
import { scenario } from '../scenario';

export default scenario({
  demoArgs: [],
  watchesNetwork: true,
  figures: { size: { work: 'Gzipped JS and CSS to sign-in', unit: 'kB', peer: '555 kB', target: 150 } },
  async measure({ page }) {
    const code = new Set<string>();
    page.on('request', (request) => /\.(js|css)$/.test(request.url()) && code.add(request.url()));
    await page.goto('/', { waitUntil: 'networkidle' });
    await page.locator('input[type=password]').waitFor();
    // Fetched again, because the browser keeps no script of a worker that has ended.
    const bodies = await Promise.all([...code].map(async (url) => (await page.request.get(url)).body()));
    return { size: bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000 };
  },
});
