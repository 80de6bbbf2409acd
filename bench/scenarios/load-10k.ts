import { fleetOf, openMap, prepare, stampFirstRows, untilCounted } from '../fleetPage';
import { scenario } from '../scenario';

const CARS = 10_000;

export default scenario({
  demoArgs: fleetOf(CARS, 1000),
  figures: {
    rows: { work: '10,000 cars: CPU to first rows', unit: 's', peer: '0.8 s', target: 0.4 },
    map: { work: '10,000 cars: CPU to a settled map', unit: 's', peer: '3.0 s', target: 1.5 },
    counted: { work: '10,000 cars: wall time until loaded and counted', unit: 's', target: 3 },
  },
  async measure({ page, meter }) {
    await prepare(page);
    await stampFirstRows(page);
    const startedAt = performance.now();
    const rowsMs = await meter.cpuToStamp(async () => {
      await page.goto('/cars', { waitUntil: 'commit' });
      await untilCounted(page, CARS);
    });
    const counted = (performance.now() - startedAt) / 1000;
    await page.goto('/healthz');
    const map = await meter.time(() => openMap(page, CARS));
    return { rows: rowsMs / 1000, map: map.cpuMs / 1000, counted };
  },
});
