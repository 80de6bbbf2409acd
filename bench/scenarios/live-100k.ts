import { setTimeout as sleep } from 'node:timers/promises';
import { fleetOf, openMap, panRate, prepare, watchLive, WINDOW_MS } from '../fleetPage';
import { scenario } from '../scenario';

const CARS = 100_000;
const RATE = 5000;

export default scenario({
  demoArgs: fleetOf(CARS, RATE),
  figures: {
    busy: { work: '100,000 cars on the map, 5,000 updates/s: busy', unit: '%', target: 35 },
    arrived: { work: 'The same: updates that arrived', unit: '/s' },
    task: {
      work: 'The same: longest task, the load included, CPU',
      unit: 'ms',
      peer: '20 s on load',
      target: 200,
    },
    taskWall: { work: 'The same: longest task, wall time', unit: 'ms' },
    heap: { work: 'The same: heap', unit: 'MB', target: 300 },
    frames: { work: 'The same: frame rate while the map is dragged', unit: 'fps' },
  },
  async measure(run) {
    const { page, meter } = run;
    await prepare(page);
    const task = await meter.longestTask(async () => {
      await openMap(page, CARS);
      await sleep(WINDOW_MS);
    });
    const live = await watchLive(run, RATE);
    const frames = await panRate(page);
    return { ...live, task: task.cpuMs, taskWall: task.wallMs, frames, heap: await meter.heapMb() };
  },
});
