import { expose, transfer } from 'comlink';
import type { Column } from '#api/historyPage';
import { type PreparedTrack, prepareTrack } from '#domain/geo/trackPrepared';
import { finish } from '#domain/slices';

function prepare(columns: Column[], since: number): PreparedTrack {
  const history = new Map(
    columns.map(({ key, times, values }) => [key, { times: Array.from(times), values: Array.from(values) }]),
  );
  const track = finish(prepareTrack(history, since));
  return transfer(
    track,
    [track.samples, track.travelled, track.line.xs, track.line.ys].map(({ buffer }) => buffer),
  );
}

export type Prepare = typeof prepare;
expose(prepare);
