import { fleetOf, openMap, prepare } from '../fleetPage';
import { scenario } from '../scenario';

const CARS = 100_000;

export default scenario({
  demoArgs: fleetOf(CARS, 5000),
  runsOnce: true,
  watchesNetwork: true,
  figures: {
    address: { work: '100,000 cars on the map: longest request URL', unit: 'kB', target: 8 },
    frame: { work: 'The same: largest socket frame', unit: 'kB', target: 64 },
  },
  async measure({ page }) {
    const largest = { address: 0, frame: 0 };
    function note(kind: keyof typeof largest, content: string | Buffer): void {
      largest[kind] = Math.max(largest[kind], Buffer.byteLength(content) / 1000);
    }
    page.on('request', (request) => note('address', request.url()));
    page.on('websocket', (socket) => {
      socket.on('framesent', ({ payload }) => note('frame', payload));
      socket.on('framereceived', ({ payload }) => note('frame', payload));
    });
    await prepare(page);
    await openMap(page, CARS);
    if (largest.frame === 0) throw new Error('No socket frame was seen');
    return largest;
  },
});
