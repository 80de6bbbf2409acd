import { APP_NAME } from '../constants';
import { forEachSliced, inRanges, type Sliced } from '../slices';
import { unwrapLongitude } from './bounds';
import type { Position } from './position';
import type { TrackSample } from './track';
import { isGap, type Stop } from './trackStops';

interface Exported {
  name: string;
  samples: readonly TrackSample[];
  stops: readonly (Stop & { name: string })[];
}

/** Gives the text of a file in pieces. */
export type TrackWriter = (track: Exported) => Sliced<string[]>;

const isoTime = (time: number): string => new Date(time * 1000).toISOString().replace('.000', '');

/** XML cannot hold control characters or half of a surrogate pair, even escaped. */
function xmlText(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ')
    .replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** GPX allows no exponent, and longitudes from -180 up to but not including 180. */
function gpxPlace({ latitude, longitude }: Position): string {
  return `lat="${latitude.toFixed(7)}" lon="${longitude.toFixed(7).replace(/^180/, '-180')}"`;
}

export const writeGpx: TrackWriter = function* ({ name, samples, stops }) {
  const pieces = [
    '<?xml version="1.0" encoding="UTF-8"?>\n',
    `<gpx version="1.1" creator="${APP_NAME}" xmlns="http://www.topografix.com/GPX/1/1" xmlns:tpx="http://www.garmin.com/xmlschemas/TrackPointExtension/v2">\n`,
    ...stops.map(
      (stop) =>
        `<wpt ${gpxPlace(stop)}><time>${isoTime(stop.start)}</time><name>${xmlText(stop.name)}</name></wpt>\n`,
    ),
    `<trk><name>${xmlText(name)}</name>\n<trkseg>\n`,
  ];
  const point = (sample: TrackSample, previous: TrackSample | undefined): string => {
    const opening = previous && isGap(previous, sample) ? '</trkseg>\n<trkseg>\n' : '';
    const speed =
      sample.speed === undefined
        ? ''
        : `<extensions><tpx:TrackPointExtension><tpx:speed>${(sample.speed / 3.6).toFixed(2)}</tpx:speed></tpx:TrackPointExtension></extensions>`;
    return `${opening}<trkpt ${gpxPlace(sample)}><time>${isoTime(sample.time)}</time>${speed}</trkpt>\n`;
  };
  yield* inRanges(samples.length, (from, to) => {
    const points = samples.slice(from, to).map((sample, offset) => point(sample, samples[from + offset - 1]));
    pieces.push(points.join(''));
  });
  return [...pieces, '</trkseg>\n</trk>\n</gpx>\n'];
};

/** Breaks the track at its gaps, and at the antimeridian as RFC 7946 asks. */
function* cutIntoLines(samples: readonly TrackSample[]): Sliced<TrackSample[][]> {
  let line: TrackSample[] = [];
  const lines = [line];
  yield* forEachSliced(samples, (to) => {
    const from = line.at(-1);
    if (from && isGap(from, to)) lines.push((line = []));
    else if (from && Math.abs(to.longitude - from.longitude) > 180) {
      const edge = Math.sign(from.longitude) * 180;
      const share =
        (edge - from.longitude) / (unwrapLongitude(to.longitude, from.longitude) - from.longitude) || 0;
      const latitude = from.latitude + (to.latitude - from.latitude) * share;
      const time = Math.round(from.time + (to.time - from.time) * share);
      line.push({ time, latitude, longitude: edge });
      lines.push((line = [{ time, latitude, longitude: -edge }]));
    }
    line.push(to);
  });
  return lines;
}

/** A JSON array with an array for each line. */
function* columnOf(lines: TrackSample[][], read: (sample: TrackSample) => unknown): Sliced<string[]> {
  const pieces = ['['];
  for (const line of lines) {
    pieces.push(line === lines[0] ? '[' : ',[');
    yield* inRanges(line.length, (from, to) => {
      pieces.push((from > 0 ? ',' : '') + JSON.stringify(line.slice(from, to).map(read)).slice(1, -1));
    });
    pieces.push(']');
  }
  return [...pieces, ']'];
}

export const writeGeoJson: TrackWriter = function* ({ name, samples, stops }) {
  // A line needs two positions, so a lone one is repeated.
  const lines = (yield* cutIntoLines(samples)).map((line) => (line.length === 1 ? [...line, ...line] : line));
  const stopFeatures = stops.map((stop) => ({
    type: 'Feature',
    properties: { name: stop.name, start: isoTime(stop.start), stop: isoTime(stop.stop) },
    geometry: { type: 'Point', coordinates: [stop.longitude, stop.latitude] },
  }));
  return [
    `{"type":"FeatureCollection","features":[{"type":"Feature","properties":{"name":${JSON.stringify(name)}`,
    ',"coordinateProperties":{"times":',
    ...(yield* columnOf(lines, ({ time }) => isoTime(time))),
    ',"speeds":',
    ...(yield* columnOf(lines, ({ speed }) => speed)),
    '}},"geometry":{"type":"MultiLineString","coordinates":',
    ...(yield* columnOf(lines, ({ longitude, latitude }) => [longitude, latitude])),
    '}}',
    ...stopFeatures.map((feature) => `,${JSON.stringify(feature)}`),
    ']}\n',
  ];
};
