import { useEffect, useMemo, useState } from 'react';
import { listWays, listWhereabouts, PLACE_LIMITS } from '#api/endpoints/places';
import { dayOf } from '#domain/period';
import { type Whereabouts, whereAt } from '#domain/places/ways';
import type { FleetRow } from '#streams/fleet';
import { createPlayback, createPlaybackState, type Playback } from '#ui/entities/track/playback';
import { useConsole, useStore } from '#ui/kit/hooks/useConsole';
import { type QueryResult, useLastLoaded, useQuery } from '#ui/kit/hooks/useQuery';
import { changeParams } from '#ui/kit/hooks/useUrlParams';

/** The whole fleet is read for a moment once the playhead has rested there this long. */
const SETTLE_MS = 300;

const NOWHERE: ReadonlyMap<string, Whereabouts> = new Map();

export interface Past {
  playback: Playback;
  time: number;
  /** By car. */
  places: ReadonlyMap<string, Whereabouts>;
  canPlay: boolean;
  /** The read that the places come from, or wait for. */
  query: QueryResult<unknown>;
  /** Playing waits for the day's ways. */
  isStarting: boolean;
  toggle: () => void;
}

/** At rest, the whole fleet at the moment `at`. While the playhead moves, the `played` cars along their ways. */
export function usePast(at: number, played: readonly FleetRow[]): Past {
  const { serverTime } = useConsole().core;
  const { start, stop: midnight } = dayOf(at);
  const [state] = useState(createPlaybackState);
  const [now, setNow] = useState(() => serverTime.now());
  if (at > now && at <= serverTime.now()) setNow(serverTime.now());
  const playback = useMemo(
    () =>
      createPlayback(
        { start, stop: Math.max(start + 1, Math.min(midnight - 1, Math.floor(now))) },
        [],
        state,
      ),
    [start, midnight, now, state],
  );
  useEffect(() => playback.resume(), [playback]);
  useEffect(() => {
    if (!playback.get().isPlaying) playback.seek(at);
  }, [playback, at]);
  const { time = at, isPlaying } = useStore(playback);
  const second = Math.floor(time);
  useEffect(() => {
    const timer = isPlaying ? undefined : setTimeout(() => changeParams({ at: String(second) }), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, second]);

  const canPlay = played.length <= PLACE_LIMITS.playedCars;
  const [isStarting, setStarting] = useState(false);
  const [hasMoved, setMoved] = useState(false);
  if (!hasMoved && (isStarting || second !== at)) setMoved(true);
  const waysArgs = useMemo(
    () =>
      hasMoved && canPlay ? { ...playback.span, uuidCarArray: played.map(({ uuid }) => uuid) } : undefined,
    [hasMoved, canPlay, playback, played],
  );
  const ways = useQuery(listWays, waysArgs);
  const moment = useQuery(listWhereabouts, { time: at });
  const hasWays = ways.data !== undefined;
  useEffect(() => {
    if (isPlaying ? !canPlay : isStarting && hasWays) playback.toggle();
  }, [playback, isPlaying, isStarting, hasWays, canPlay]);
  if (isStarting && (isPlaying || ways.failure)) setStarting(false);

  const atRest = useMemo(
    () => moment.data && new Map(moment.data.array.map((row) => [row.uuidCar, row])),
    [moment.data],
  );
  const isMoving = isPlaying || second !== at || !atRest;
  const moving = useMemo(() => {
    if (!isMoving || !ways.data) return undefined;
    return new Map(
      ways.data.array.flatMap(({ uuidCar, wayArray }) => {
        const place = whereAt(wayArray, time);
        return place ? [[uuidCar, place] as const] : [];
      }),
    );
  }, [isMoving, ways.data, time]);
  const query = ways.failure || isStarting || isPlaying ? ways : moment;
  const last = useLastLoaded<ReadonlyMap<string, Whereabouts>>(atRest);

  return {
    playback,
    time,
    places: query.failure ? NOWHERE : (moving ?? last ?? NOWHERE),
    canPlay,
    query,
    isStarting,
    toggle: () => (isPlaying ? playback.toggle() : setStarting(!isStarting)),
  };
}
