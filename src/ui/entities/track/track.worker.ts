import { expose, transfer } from 'comlink';
import type { Column } from '#api/historyPage';
import { type PreparedTrack, prepareTrack } from '#domain/geo/trackPrepared';
import { finish } from '#domain/slices';

function prepare(columns: Column[], since: number): PreparedTrack {
  const track = finish(prepareTrack(new Map(columns.map(({ key, ...series }) => [key, series])), since));
  return transfer(
    track,
    [track.samples, track.travelled, ...Object.values(track.line), ...Object.values(track.speeds)].map(
      ({ buffer }) => buffer,
    ),
  );
}

export type Prepare = typeof prepare;
expose(prepare);
