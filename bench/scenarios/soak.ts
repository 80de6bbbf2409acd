import { fleetOf, openMap, prepare, watchLive } from '../fleetPage';
import { scenario } from '../scenario';

const CARS = 10_000;
const RATE = 1000;
const WARM_UP_MS = 30_000;

export default scenario({
  demoArgs: fleetOf(CARS, RATE),
  runsOnce: true,
  figures: {
    growth: { work: '10,000 cars on the map, 1,000 updates/s for long: heap growth', unit: '%', target: 10 },
    seconds: { work: 'The same: length of the run', unit: 's' },
  },
  async measure(run) {
    const { page, meter, minutes } = run;
    await prepare(page);
    await openMap(page, CARS);
    await watchLive(run, RATE, WARM_UP_MS);
    const warm = await meter.heapMb();
    await watchLive(run, RATE, minutes * 60_000);
    return { growth: 100 * ((await meter.heapMb()) / warm - 1), seconds: minutes * 60 };
  },
});
