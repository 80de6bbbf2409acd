import { setTimeout as pause } from 'node:timers/promises';
import { nowSeconds } from '#server/platform/time';
import { withHost } from '../launch';
import { percentile, serverScenario } from '../scenario';
import { areOnline, areWithin, CARS, COMMAND_PAUSE_MS, drive, startCars, unlock, waitFor } from '../units';

const WARM_UP_MS = 10_000;
const LONGEST_MINUTES = 2;

export default serverScenario({
  runsOnce: true,
  figures: {
    ack: {
      work: '10,000 EGTS connections, a position a second each: acknowledged, at p99',
      unit: 'ms',
      target: 250,
    },
    rate: { work: 'The same: positions acknowledged', unit: '/s' },
    command: { work: "The same: a command's round trip, at p99", unit: 'ms', target: 200 },
    memory: { work: 'The same: most memory', unit: 'MB', target: 700 },
    cpu: { work: 'The same: CPU, of one core', unit: '%' },
  },
  measure: ({ data, minutes }) =>
    withHost(async (ask) => {
      const server = await ask('serve', data, 0);
      const uuids = await ask('addCars', CARS, await ask('addLockProfile'));
      let waits: number[] = [];
      const cars = startCars(server.egtsPort, 0, (waitMs) => waits.push(waitMs));
      await waitFor(() => areOnline(cars), 30_000);
      for (const car of cars) car.made = car.confirmed = nowSeconds();
      const ticker = drive(cars);
      try {
        await pause(WARM_UP_MS);
        const [cpuBefore, from] = [await ask('cpuSeconds'), performance.now()];
        const [trips, memory]: [number[], number[]] = [[], []];
        const seconds = (): number => (performance.now() - from) / 1000;
        for (waits = []; seconds() < 60 * Math.min(minutes, LONGEST_MINUTES); await pause(COMMAND_PAUSE_MS)) {
          trips.push(await unlock(server, uuids[(trips.length * 37) % CARS]));
          memory.push(await ask('memory'));
        }
        const [cpu, rate] = [
          (100 * ((await ask('cpuSeconds')) - cpuBefore)) / seconds(),
          waits.length / seconds(),
        ];
        clearInterval(ticker);
        // So that the slowest acknowledgements count too.
        await waitFor(() => areWithin(cars, 0), 30_000);
        const [ack, command] = [percentile(0.99, waits), percentile(0.99, trips)];
        return { ack, rate, command, memory: Math.max(...memory), cpu };
      } finally {
        clearInterval(ticker);
        for (const { unit } of cars) unit.stop();
      }
    }),
});
