import { setTimeout as sleep } from 'node:timers/promises';
import { fleetOf, openMap, panRate, prepare, untilCounted, watchLive, WINDOW_MS } from '../fleetPage';
import { median, scenario } from '../scenario';
import { until } from '../until';
import { valueAge } from '../valueAge';

const CARS = 10_000;
const RATE = 1000;
/** Every phone number has the first digit, and each later one narrows the list. */
const [FIRST, TYPED] = ['7', '412'];

export default scenario({
  demoArgs: fleetOf(CARS, RATE),
  figures: {
    busy: { work: '10,000 cars on the map, 1,000 updates/s: busy', unit: '%', peer: '81%', target: 15 },
    arrived: { work: 'The same: updates that arrived', unit: '/s' },
    task: { work: 'The same: longest task, CPU', unit: 'ms', peer: '2.4 s', target: 50 },
    taskWall: { work: 'The same: longest task, wall time', unit: 'ms' },
    age: { work: 'The same: age of a value in the list', unit: 's', peer: '9 s', target: 0.5 },
    keystroke: {
      work: 'The same: CPU from keystroke to filtered rows',
      unit: 'ms',
      peer: '1.6 s',
      target: 50,
    },
    frames: { work: 'The same: frame rate while the map is dragged', unit: 'fps' },
  },
  async measure(run) {
    const { page, meter } = run;
    await prepare(page);
    await openMap(page, CARS);
    const live = await watchLive(run, RATE);
    const task = await meter.longestTask(() => sleep(WINDOW_MS));
    const frames = await panRate(page);

    await page.locator('main input[type=search]').first().fill(FIRST);
    const keystrokes: number[] = [];
    for (const key of TYPED) {
      const before = await page.evaluate(() => document.querySelector('table')?.ariaRowCount);
      const { cpuMs } = await meter.time(async () => {
        await page.keyboard.press(key);
        await until(page, (count) => document.querySelector('table')?.ariaRowCount !== count, before, 5);
        await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
      });
      keystrokes.push(cpuMs);
    }
    await page.goto('/cars');
    await untilCounted(page, CARS);
    const age = await valueAge(run);
    return { ...live, task: task.cpuMs, taskWall: task.wallMs, age, frames, keystroke: median(keystrokes) };
  },
});
