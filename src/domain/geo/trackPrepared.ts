import type { Line } from '../charts/line';
import type { Period } from '../period';
import type { Sliced } from '../slices';
import { cleanInSlices, type CleanTrack } from './track';
import { type TrackLine, trackLine } from './trackLine';
import { trackPoints } from './trackPoints';
import { type PackedSamples, packSamples } from './trackSamples';
import { chartedSpeeds } from './trackSpeeds';
import { findGaps, findStops, type Stop } from './trackStops';

/** All that is needed to draw, play and export a track. */
export interface PreparedTrack extends Omit<CleanTrack, 'samples'> {
  samples: PackedSamples;
  /** From the first sample to the last. Absent when there is none. */
  span: Period | undefined;
  stops: Stop[];
  gaps: Period[];
  line: TrackLine;
  speeds: Record<keyof Line, Float64Array>;
}

/** What the history holds from before `since` only tells where the car came from. */
export function* prepareTrack(history: ReadonlyMap<string, Line>, since?: number): Sliced<PreparedTrack> {
  const track = yield* cleanInSlices(trackPoints(history), since);
  const [first, last] = [track.samples[0], track.samples.at(-1)];
  const gaps = yield* findGaps(track.samples);
  const speeds = yield* chartedSpeeds(history.get('speed'), track, gaps);
  return {
    ...track,
    samples: yield* packSamples(track.samples),
    span: first && last && { start: first.time, stop: last.time },
    stops: yield* findStops(track.samples),
    gaps,
    line: yield* trackLine(track),
    speeds: { times: new Float64Array(speeds.times), values: new Float64Array(speeds.values) },
  };
}
