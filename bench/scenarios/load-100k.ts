import { fleetOf, prepare, untilCounted } from '../fleetPage';
import { scenario } from '../scenario';

const CARS = 100_000;

export default scenario({
  demoArgs: fleetOf(CARS, 5000),
  figures: {
    counted: { work: '100,000 cars: wall time until loaded and counted', unit: 's', target: 30 },
    cpu: { work: 'The same: CPU', unit: 's' },
    startUpS: { work: 'The same: first start of the server, seeding included', unit: 's' },
  },
  async measure({ page, meter, startUpS }) {
    await prepare(page);
    const { wallMs, cpuMs } = await meter.time(async () => {
      await page.goto('/cars', { waitUntil: 'commit' });
      await untilCounted(page, CARS);
    });
    return { counted: wallMs / 1000, cpu: cpuMs / 1000, startUpS };
  },
});
