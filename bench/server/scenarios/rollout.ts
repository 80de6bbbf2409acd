import { randomBytes } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import type { Rollout } from '#api/endpoints/rollouts';
import { toForm } from '#api/http';
import { DEVICE_VERSIONS } from '#domain/cars';
import { nowSeconds } from '#server/platform/time';
import { get, withHost } from '../launch';
import { percentile, serverScenario } from '../scenario';
import { areOnline, areWithin, CARS, COMMAND_PAUSE_MS, drive, startCars, unlock, waitFor } from '../units';
import { bareRowsPerSecond } from './intake';

const WARM_UP_MS = 10_000;
const FILE_BYTES = 64 * 1024;
const LONGEST_S = 600;

export default serverScenario({
  runsOnce: true,
  figures: {
    baseline: { work: 'Baseline: bare SQLite inserts', unit: '/s' },
    calm: {
      work: '10,000 EGTS units, a position a second each: acknowledged, at p99',
      unit: 'ms',
      target: 250,
    },
    ack: { work: 'The same while 64 KiB is rolled out to them in three stages', unit: 'ms', target: 250 },
    rate: { work: 'The same: positions acknowledged', unit: '/s' },
    command: { work: "The same: a command's round trip, at p99", unit: 'ms', target: 200 },
    seconds: { work: 'The same: the rollout takes, with no soak', unit: 's' },
    installed: {
      work: 'The same: units that announce the new version',
      unit: '',
      target: CARS,
      isFloor: true,
    },
    memory: { work: 'The same: most memory', unit: 'MB', target: 700 },
  },
  measure: ({ data }) =>
    withHost(async (ask) => {
      const baseline = bareRowsPerSecond(data, nowSeconds());
      const server = await ask('serve', data, 0);
      const [deviceVersion] = DEVICE_VERSIONS;
      const uuids = await ask('addCars', CARS, await ask('addLockProfile'), deviceVersion);
      let waits: number[] = [];
      const modules = [{ moduleType: '1', version: 0x0201, description: '' }];
      const cars = startCars(server.egtsPort, 0, (waitMs) => waits.push(waitMs), modules);
      await waitFor(() => areOnline(cars), 30_000);
      for (const car of cars) car.made = car.confirmed = nowSeconds();
      const ticker = drive(cars);
      try {
        await pause(WARM_UP_MS);
        waits = [];
        await pause(2 * WARM_UP_MS);
        const calm = percentile(0.99, waits);
        waits = [];
        const from = performance.now();
        const seconds = (): number => (performance.now() - from) / 1000;
        const file = new Blob([randomBytes(FILE_BYTES)]);
        await fetch(`${server.url}/api/v2/devices/multi_car_firmware/upload`, {
          method: 'POST',
          headers: { authorization: `Bearer ${server.access}` },
          body: toForm({
            fileName: 'new',
            deviceVersion,
            module: '1',
            version: '2.2',
            uploadMethod: 'ALL_CARS',
            soakMinutes: 0,
            file,
          }),
        });
        let [installed, memory] = [0, 0];
        const trips: number[] = [];
        const commanding = (async () => {
          for (let turn = 0; installed < CARS && seconds() < LONGEST_S; turn++) {
            const index = (turn * 37) % CARS;
            // One that is restarting with its new firmware is offline.
            if (areOnline(cars.slice(index, index + 1))) trips.push(await unlock(server, uuids[index]));
            await pause(COMMAND_PAUSE_MS);
          }
        })();
        while (installed < CARS && seconds() < LONGEST_S) {
          await pause(1000);
          const { stageArray } = await get<Rollout>(server, '/rollouts/new');
          installed = stageArray.reduce((sum, stage) => sum + stage.installed, 0);
          memory = Math.max(memory, await ask('memory'));
        }
        const took = { seconds: seconds(), rate: waits.length / seconds() };
        await commanding;
        clearInterval(ticker);
        // So that the slowest acknowledgements count too.
        await waitFor(() => areWithin(cars, 0), 30_000);
        return {
          baseline,
          calm,
          ack: percentile(0.99, waits),
          command: percentile(0.99, trips),
          ...took,
          installed,
          memory,
        };
      } finally {
        clearInterval(ticker);
        for (const { unit } of cars) unit.stop();
      }
    }),
});
