import { fleetOf, openMap, prepare, watchLive } from '../fleetPage';
import { scenario } from '../scenario';

const CARS = 10_000;
const RATE = 5000;

export default scenario({
  demoArgs: fleetOf(CARS, RATE),
  figures: {
    busy: { work: '10,000 cars on the map, 5,000 updates/s: busy', unit: '%', peer: '85%', target: 25 },
    arrived: { work: 'The same: updates that arrived', unit: '/s' },
  },
  async measure(run) {
    await prepare(run.page);
    await openMap(run.page, CARS);
    return watchLive(run, RATE);
  },
});
