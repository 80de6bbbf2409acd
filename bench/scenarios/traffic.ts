import { fleetOf, openMap, prepare } from '../fleetPage';
import { scenario } from '../scenario';
import { watchedProxy } from '../watchedProxy';

const CARS = 100_000;

export default scenario({
  demoArgs: fleetOf(CARS, 5000),
  runsOnce: true,
  figures: {
    address: { work: '100,000 cars on the map: longest request URL', unit: 'kB', target: 8 },
    frame: { work: 'The same: largest socket frame', unit: 'kB', target: 64 },
  },
  async measure({ page, origin }) {
    const largest = { address: 0, frame: 0 };
    const proxy = await watchedProxy(origin, {
      onAddress: (url) => (largest.address = Math.max(largest.address, url.length / 1000)),
      onFrame: (bytes) => (largest.frame = Math.max(largest.frame, bytes / 1000)),
    });
    try {
      const proxied = await page.context().browser()?.newPage({ baseURL: proxy.origin });
      if (!proxied) throw new Error('The page has no browser');
      await prepare(proxied);
      await openMap(proxied, CARS);
    } finally {
      proxy.close();
    }
    if (largest.frame === 0) throw new Error('No socket frame was seen');
    return largest;
  },
});
