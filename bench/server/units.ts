/** 10,000 simulated EGTS units on real sockets, in the benchmark's own process. */
import type { Access } from './launch';
import type { SdmModule } from '#api/entities/sdm';
import { setTimeout as pause } from 'node:timers/promises';
import { nowSeconds } from '#server/platform/time';
import { EgtsUnit } from '#server/protocols/egts/unit';
import type { Sample } from '#server/protocols/egts/unitSample';
import { imeiOf, pointOf } from './fleet';

export const CARS = 10_000;
const TICK_MS = 10;

/** Its positions are those of each second from `confirmed` up to `made`. */
export interface Car {
  unit: EgtsUnit;
  confirmed: number;
  made: number;
}

function sampleOf(index: number, time: number): Sample {
  const { latitude, longitude, speed, heading, engine_running: inputs } = pointOf(index, time);
  const place = { latitude: Number(latitude), longitude: Number(longitude), heading: Number(heading) };
  return { time, hasFix: true, ...place, speed: Number(speed), mileage: 0, inputs: Number(inputs) };
}

/** Each car has its own moment within the second, and makes a position then whatever the server is doing. */
export function startCars(
  port: number,
  start: number,
  onConfirmed: (waitMs: number) => void,
  modules: readonly SdmModule[] = [],
): Car[] {
  return Array.from({ length: CARS }, (_, index) => {
    const backlog = {
      peek: (most: number) =>
        Array.from({ length: Math.min(most, car.made - car.confirmed) }, (_sample, step) =>
          sampleOf(index, car.confirmed + step),
        ),
      drop(count: number) {
        for (let left = count; left > 0; left--)
          onConfirmed(Date.now() - 1000 * (car.confirmed++ + index / CARS));
      },
    };
    const hardware = {
      imei: imeiOf(index),
      modules,
      onOutput: async () => true,
      onPoll: () => undefined,
    };
    const unit = new EgtsUnit({ host: '127.0.0.1', port, tid: index, backlog, ...hardware });
    const car: Car = { unit, confirmed: start, made: start };
    return car;
  });
}

export function drive(cars: readonly Car[]): NodeJS.Timeout {
  let turn = nowSeconds() * CARS;
  return setInterval(() => {
    for (const due = (Date.now() / 1000) * CARS; turn < due; turn++) {
      const car = cars[turn % CARS];
      if (!car) continue;
      car.made = Math.floor(turn / CARS) + 1;
      car.unit.flush();
    }
  }, TICK_MS);
}

export async function waitFor(isDone: () => boolean, longestMs: number): Promise<void> {
  for (const end = performance.now() + longestMs; !isDone() && performance.now() < end;) await pause(100);
}

export const areOnline = (cars: readonly Car[]): boolean =>
  cars.every(({ unit }) => unit.status === 'online');

export const areWithin = (cars: readonly Car[], points: number): boolean =>
  cars.every(({ made, confirmed }) => made - confirmed <= points);

export const COMMAND_PAUSE_MS = 100;

/** The round trip in milliseconds. One that fails never ends. */
export async function unlock({ url, access }: Access, uuidCar: string | undefined): Promise<number> {
  const sentAt = performance.now();
  const response = await fetch(`${url}/api/v2/devices/command/execute`, {
    method: 'POST',
    headers: { authorization: `Bearer ${access}`, 'content-type': 'application/json' },
    body: JSON.stringify({ uuidCar, cmd: 'UNLOCK' }),
  });
  return (await response.text()).includes('RESULT_OK') ? performance.now() - sentAt : Infinity;
}
