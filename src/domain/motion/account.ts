/**
 * The one account of motion: points go in, in time order, and believed fixes, trips and stops come out. All that it
 * remembers is plain JSON, so it can be stored at any point and taken up again with the same result.
 */
import { HOUR_S, MINUTE_S } from '../constants';
import { distanceMeters } from '../geo/position';
import { type Cruise, cruiseAt, forEachPutOff, putOff } from './cruise';
import { type Fix, HALT_S, isNear, keepCopy, type Mean, PARKED_S, STILL_KMH, TOP_SPEED_MS } from './fix';
import { type Gauges, readGauges } from './gauges';
import { Journey, type JourneyMemory, type JourneySink } from './journey';
import { hasHalted, judge, judgeAll, type JudgedFix, type Neighbours } from './neighbours';
import { drawUp, follow, followOdometer, type Path, standingSince } from './path';
import { asNumber, fixIn, hasIgnitionOn, odometerIn, speedIn, type Values } from './readings';
import { type Believer, decideHeld, type Sieve, sift } from './sieve';

/** Raise it with any change to what the account gives: stored trips are then worked out again. */
export const MOTION_VERSION = 4;

interface Reading {
  time: number;
  fix?: Fix;
  odometerKm?: number;
  speed?: number;
}

export interface MotionMemory {
  /** Of the last point. */
  time: number;
  lastFix?: Fix;
  ignition: {
    values: Values;
    /** Absent until it has been seen on: an input that is not wired says "off" for ever. */
    isOn?: boolean;
    statedAt?: number;
    /** It has just gone off, and these readings wait to see whether it stays so. */
    goingOff?: { time: number; readings: Reading[] };
  };
  /** The odometer as of the last movement that has been accounted for. */
  odometer?: { km: number; time: number };
  gauges: Gauges;
  sieve: Sieve;
  cruise?: Cruise;
  neighbours: Neighbours;
  path: Path;
  journey: JourneyMemory;
}

export interface MotionSink extends JourneySink {
  /** Told as soon as a fix is believed, with the best guess at where the car then was. */
  believed?(fix: Fix, place: Mean): void;
  /** Told a little later, of the fixes that the line is made from. */
  kept?(fix: Fix): void;
  /** It wants believed fixes alone, which is half the work. Spans and the status then mean nothing. */
  readonly skipsLine?: boolean;
}

export interface MotionStatus {
  isDriving: boolean;
  since: number;
}

/** A shorter break is a stalled engine or a loose wire. */
const SHORTEST_OFF_S = MINUTE_S;
/** A car that has not said so for this long may have a device now that knows nothing of its ignition. */
const OFF_HOLDS_S = 12 * HOUR_S;
/** With no fix for this long, the odometer stands in. */
const BLIND_S = MINUTE_S;

export const newMotionMemory = (): MotionMemory => ({
  time: 0,
  ignition: { values: {} },
  gauges: {},
  sieve: { held: [] },
  cruise: undefined,
  neighbours: { window: [], judged: 0 },
  path: { blindMeters: 0 },
  journey: { notes: [] },
});

export class MotionAccount {
  private readonly journey: Journey;

  constructor(
    readonly memory: MotionMemory,
    private readonly sink: MotionSink,
  ) {
    this.journey = new Journey(memory.journey, sink);
  }

  add(time: number, values: Values): void {
    const { memory } = this;
    const { ignition, lastFix } = memory;
    const fix = fixIn(time, values, lastFix);
    const moved = fix && lastFix ? distanceMeters(lastFix, fix) : undefined;
    const pace = moved && lastFix ? moved / (time - lastFix.time) : undefined;
    const amounts = readGauges(memory.gauges, time, values, pace);
    const odometerKm = odometerIn(values);
    // A receiver that has lost the sky may repeat its last fix while the wheels turn.
    const isFrozen = moved === 0 && (odometerKm ?? 0) > (memory.odometer?.km ?? Infinity);
    const reading = { time, fix: isFrozen ? undefined : fix, odometerKm, speed: speedIn(values) };
    memory.time = time;
    if (fix) memory.lastFix = keepCopy(lastFix, fix);

    if (ignition.goingOff && time - ignition.goingOff.time >= SHORTEST_OFF_S) this.switchOff();
    const isOn = this.ignitionIn(time, values);
    if (isOn && !ignition.isOn) this.switchOn(time);
    if (amounts) this.journey.note(time, amounts);
    if (ignition.goingOff) ignition.goingOff.readings.push(reading);
    else this.take(reading);
    if (isOn === false && ignition.isOn) {
      ignition.isOn = false;
      ignition.goingOff = { time, readings: [] };
    }
    this.endCruise(time);
  }

  /** Tells what is still open as if no more points would come. The memory is of no use afterwards. */
  finish(): void {
    this.switchOff();
    this.drawUp();
    this.journey.finish(this.memory.time);
  }

  /** Undefined while nothing is known of the car's movement. */
  get status(): MotionStatus | undefined {
    const { cruise } = this.memory;
    if (cruise && !this.memory.ignition.goingOff) return { isDriving: true, since: cruise.since };
    const {
      time,
      ignition,
      sieve,
      path,
      journey: { moving },
    } = this.memory;
    const { known } = sieve;
    if (!known && !moving && !this.journey.hasDriven) return undefined;
    if (ignition.goingOff && moving) return { isDriving: false, since: ignition.goingOff.time };
    if (this.journey.isSwitchedOff || ignition.goingOff)
      return { isDriving: false, since: moving?.span.start ?? this.journey.parkedSince };

    // The line is a few fixes behind, so the newest one says whether the car has got away from its end.
    const end = path.rest?.centre ?? (moving ? undefined : this.journey.place);
    const isAway =
      known && (end ? !isNear(end, known.place) : !path.last && (known.last.speed ?? 0) > STILL_KMH);
    const movedAt =
      isAway || (moving && !path.rest) ? Math.max(known?.anchor.time ?? 0, this.journey.time) : 0;
    const stillSince = movedAt || standingSince(path, this.journey) || (known?.anchor.time ?? time);
    const isDriving =
      (Boolean(moving) || Boolean(isAway)) && time - stillSince < (ignition.isOn ? PARKED_S : HALT_S);
    if (isDriving) return { isDriving, since: moving?.span.start ?? path.last?.time ?? stillSince };
    return { isDriving, since: moving && !moving.isProved ? this.journey.parkedSince : stillSince };
  }

  private get keep(): (fix: JudgedFix) => void {
    return (fix) => {
      follow(this.memory.path, this.journey, fix);
      if (fix.speed !== undefined) this.journey.noteSpeeds();
      this.sink.kept?.(fix);
    };
  }

  private get believe(): Believer {
    return (fix, place) => {
      this.sink.believed?.(fix, place);
      if (this.sink.skipsLine) return;
      const { memory } = this;
      this.endCruise(fix.isHop ? Infinity : fix.time);
      if (memory.cruise) return putOff(memory.cruise, fix);
      judge(memory.neighbours, fix, this.keep);
      memory.cruise = cruiseAt(fix.time, memory);
    };
  }

  /** If it is over by the time. */
  private endCruise(time: number): void {
    const { cruise, neighbours } = this.memory;
    if (!cruise || time < cruise.until) return;
    const { keep } = this;
    this.memory.cruise = undefined;
    forEachPutOff(cruise, (fix) => judge(neighbours, fix, keep));
  }

  /** Undefined if the point says nothing of it. */
  private ignitionIn(time: number, values: Values): boolean | undefined {
    const { ignition } = this.memory;
    const engine = asNumber(values.engine_running);
    const status = asNumber(values.vehicle_status);
    if (engine === undefined && status === undefined) {
      if (ignition.isOn === false && time - (ignition.statedAt ?? time) > OFF_HOLDS_S)
        this.journey.forgetIgnition();
      return undefined;
    }
    ignition.statedAt = time;
    if (engine !== undefined) ignition.values.engine_running = engine;
    if (status !== undefined) ignition.values.vehicle_status = status;
    return hasIgnitionOn(ignition.values);
  }

  private switchOn(time: number): void {
    const { ignition } = this.memory;
    const { goingOff, isOn } = ignition;
    ignition.isOn = true;
    ignition.goingOff = undefined;
    if (goingOff) return goingOff.readings.forEach((reading) => this.take(reading));
    // The first word of an ignition that is on does not say that it has just come on.
    if (isOn === undefined && this.status?.isDriving) return;
    this.drawUp();
    this.journey.switchIgnition(time, true);
  }

  private switchOff(): void {
    const { ignition } = this.memory;
    const { goingOff } = ignition;
    if (!goingOff) return;
    ignition.goingOff = undefined;
    this.drawUp();
    this.journey.switchIgnition(goingOff.time, false);
    for (const reading of goingOff.readings) this.take(reading);
  }

  private drawUp(): void {
    const { sieve, neighbours, path } = this.memory;
    decideHeld(sieve, this.believe);
    this.endCruise(Infinity);
    judgeAll(neighbours, this.keep);
    drawUp(path, this.journey);
  }

  private take({ time, fix, odometerKm, speed }: Reading): void {
    const { memory } = this;
    const { odometer, sieve, neighbours } = memory;
    this.endCruise(time);
    if (fix) sift(sieve, fix, this.believe);
    else if (hasHalted(neighbours, time)) judgeAll(neighbours, this.keep);

    const km = odometerKm ?? odometer?.km;
    if (km === undefined) return;
    if (!fix && odometer && km >= odometer.km && !this.journey.isSwitchedOff) {
      const meters = (km - odometer.km) * 1000;
      if (meters === 0 || time - (sieve.known?.last.time ?? 0) < BLIND_S) return;
      // Anything more is a counter that was set, not a drive.
      if (meters <= (time - Math.max(odometer.time, this.journey.switchedOnAt ?? 0)) * TOP_SPEED_MS) {
        judgeAll(neighbours, this.keep);
        followOdometer(memory.path, this.journey, { since: odometer.time, time, meters, speed });
        if (memory.gauges.speed) this.journey.noteSpeeds();
      }
    }
    memory.odometer = { km, time };
  }
}
