import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createApi } from '../tests/e2e/support/api';

const DRIVE_NAME = 'long-drive';
const DRIVE_POINTS = 500_000;

/** A point a second at 15 to 75 km/h, on a winding line over a city that never repeats itself. */
function writeLongDrive(): string {
  const points: string[] = [];
  let along = 0;
  for (let second = 0; second < DRIVE_POINTS; second++) {
    const pace = 1 + 0.45 * Math.sin(second / 23) + 0.2 * Math.sin(second / 3.1);
    along += pace;
    const latitude = 55.75 + 0.13 * Math.sin(along / 1709) + 0.002 * Math.sin(along / 41);
    const longitude = 37.62 + 0.22 * Math.sin(along / 1301) + 0.003 * Math.cos(along / 53);
    const time = new Date(Date.UTC(2026, 0, 1) + second * 1000).toISOString();
    points.push(
      `<trkpt lat="${latitude.toFixed(6)}" lon="${longitude.toFixed(6)}"><time>${time}</time></trkpt>`,
    );
  }
  const folder = mkdtempSync(path.join(tmpdir(), 'sky-web-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const file = path.join(folder, `${DRIVE_NAME}.gpx`);
  writeFileSync(file, `<gpx version="1.1"><trk><trkseg>${points.join('\n')}</trkseg></trk></gpx>`);
  return file;
}

export const WITH_LONG_DRIVE = ['--cars', '3', '--drive', writeLongDrive()];

export interface LongDrive {
  /** The car's page. */
  path: string;
  /** The `period` parameter that holds the drive's last so many points. */
  periodOf: (points: number) => string;
}

export async function findLongDrive(origin: string): Promise<LongDrive> {
  const api = createApi(origin, 'admin');
  const { uuid } = (await api.get(`/cars?search=${DRIVE_NAME}`)).array[0];
  const now = Math.ceil(Date.now() / 1000);
  const query = `uuid_car=${uuid}&start=0&stop=${now}&key_array=latitude&c.limit=1`;
  const first = (await api.get(`/cars/points/track?${query}`)).array[0].state[0].updateAt.seconds;
  const stop = first + DRIVE_POINTS - 1;
  return { path: `/cars/${uuid}`, periodOf: (points) => `${stop - points + 1}-${stop}` };
}
