/** Judges a car's points by its rules, within the fold. So it believes just what the account of motion believes. */
import { HALT_S, type Fix, KMH_PER_MS, moveOnto, type Place, STILL_KMH } from '#domain/motion/fix';
import { asNumber, fixIn, speedIn } from '#domain/motion/readings';
import {
  type Episode,
  momentary,
  type Observation,
  observe,
  RETELL_S,
  type Run,
} from '#domain/rules/episodes';
import type { Span } from '#domain/motion/spans';
import { fuelFall, type FuelWatch, newFuelWatch } from '#domain/rules/fuelDrop';
import type { RuleData } from '#domain/rules/rule';
import { isWithin } from '#domain/rules/schedule';
import { meaningOf } from '#domain/state/codes';
import { decodeValue, readingOf } from '#domain/state/decode';
import type { StoredCar } from '#server/identity/carDirectory';
import type { AreaStore } from '#server/places/areaStore';
import { cross, type Moment, type Side } from '#server/places/crossing';
import type { EventFinder, Search } from '#server/telemetry/findings/fold';
import type { Point } from '#server/telemetry/point';
import { isOnAt, type Judged, type Plan, planOf } from './plan';
import type { StoredRule } from './ruleStore';

/** Short lists, since objects with rules' keys would each have a shape of their own, and be slow to read. */
interface RulesMemory {
  runs: { key: string; run: Run }[];
  fuel: (FuelWatch & { key: string })[];
  sides: Side[];
  last?: Moment;
  /** Kilometres an hour on the way to `last`. */
  pace?: number;
  /** When the engine last ran or the car last moved. */
  ranAt: number;
}

declare module '#server/telemetry/findings/fold' {
  interface FoldMemory {
    rules?: RulesMemory;
  }
  interface Search {
    rulePlan?: Plan;
  }
}

function runOf({ runs }: RulesMemory, key: string): Run | undefined {
  for (const one of runs) if (one.key === key) return one.run;
  return undefined;
}

function keepRun(memory: RulesMemory, key: string, run: Run | undefined): void {
  if (run === runOf(memory, key)) return;
  memory.runs = memory.runs.filter((one) => one.key !== key);
  if (run) memory.runs.push({ key, run });
}

function sideOf({ sides }: RulesMemory, uuid: string): Side | undefined {
  for (const side of sides) if (side.area === uuid) return side;
  return undefined;
}

function compares(value: number, { comparison, threshold, stateKey }: RuleData): boolean {
  if (comparison === 'ABOVE') return value > threshold;
  if (comparison === 'BELOW') return value < threshold;
  // Several codes may mean the same, as those of a closed lock do.
  const reading = readingOf(stateKey);
  const meaning = (code: number): unknown =>
    (reading?.kind === 'code' && meaningOf(reading.codes, code)?.[0]) || code;
  return (meaning(value) === meaning(threshold)) === (comparison === 'EQUAL');
}

/** A reported speed counts if the fixes bear it out. With none, it is the lesser of the last two paces. */
function trueSpeed({ speed }: Fix, pace: number | undefined, before: number | undefined): number {
  if (pace === undefined) return 0;
  if (speed === undefined) return Math.round(Math.min(pace, before ?? 0));
  return speed <= 2 * Math.max(pace, before ?? 0) + 5 * KMH_PER_MS ? speed : Math.round(pace);
}

/** What a point says of a rule. Undefined if nothing. */
function observationAt(
  { time, values }: Point,
  judged: Judged,
  run: Run | undefined,
  search: Search,
  memory: RulesMemory,
): Observation | undefined {
  const { sieve, ignition, gauges } = search.memory.motion;
  const { fields, key } = judged;
  switch (fields.kind) {
    case 'OFF_HOURS':
      return { time, holds: !isOnAt(judged, time) && search.isDriving(), value: speedIn(values) };
    case 'IDLING': {
      const hasMoved = run !== undefined && (sieve.known?.anchor.time ?? 0) > run.start;
      return {
        time,
        holds: ignition.values.engine_running === 1 && (gauges.speed?.kmh ?? 0) <= STILL_KMH && !hasMoved,
      };
    }
    case 'ALARM': {
      const note = values.alarm_kind === undefined ? undefined : String(values.alarm_kind);
      // Whoever calls for help is where the call says, believed or not.
      return {
        time,
        holds: note !== undefined || values.alarm_triggered === 1,
        note,
        place: note ? fixIn(time, values) : undefined,
      };
    }
    case 'FUEL_DROP': {
      let watch = memory.fuel.find((one) => one.key === key);
      const level = asNumber(values[fields.stateKey]) ?? watch?.level;
      if (level === undefined) return undefined;
      if (!watch) memory.fuel.push((watch = { key, ...newFuelWatch(level) }));
      watch.level = level;
      const value = fuelFall(watch, time, fields.threshold, memory.ranAt);
      return { time, holds: value !== undefined, value };
    }
    default: {
      const value = asNumber(values[fields.stateKey]);
      if (!run && (value === undefined || !compares(value, fields))) return undefined;
      if (value === undefined || decodeValue(fields.stateKey, value).kind === 'empty')
        return run && { time, holds: true };
      return { time, holds: compares(value, fields), value };
    }
  }
}

interface Parts {
  rulesOf: (car: StoredCar) => readonly StoredRule[];
  areas: AreaStore;
  tell: (rule: StoredRule, episode: Episode, search: Search) => void;
}

export function ruleFinder({ rulesOf, areas, tell }: Parts): EventFinder {
  const plans = new WeakMap<readonly StoredRule[], Plan>();

  /** Undefined for a car with no rules. */
  function planFor(search: Search): Plan | undefined {
    const rules = rulesOf(search.car);
    if (search.rulePlan?.rules === rules) return search.rulePlan;
    return rules.length > 0 ? replan(search, rules) : void (search.memory.rules &&= undefined);
  }

  /** What was remembered for rules that are gone is forgotten. */
  function replan(search: Search, rules: readonly StoredRule[]): Plan {
    const plan = (search.rulePlan = plans.get(rules) ?? planOf(rules, areas));
    plans.set(rules, plan);
    const memory = memoryOf(search);
    memory.runs = memory.runs.filter(({ key }) => plan.keys.has(key));
    memory.fuel = memory.fuel.filter(({ key }) => plan.keys.has(key));
    memory.sides = memory.sides.filter(({ area }) => plan.areas.some(({ uuid }) => uuid === area));
    if (plan.areas.length === 0) memory.last = undefined;
    return plan;
  }

  const memoryOf = ({ memory }: Search): RulesMemory =>
    (memory.rules ??= { runs: [], fuel: [], sides: [], ranAt: 0 });

  function note(judged: Judged, seen: Observation, search: Search): void {
    const { rule, fields, key, holding } = judged;
    const memory = memoryOf(search);
    const run = runOf(memory, key);
    if (!run && !seen.holds) return;
    const { sieve, lastFix } = search.memory.motion;
    seen.holds &&= fields.kind === 'OFF_HOURS' || isOnAt(judged, seen.time);
    seen.place ??= sieve.known?.last ?? lastFix;
    keepRun(
      memory,
      key,
      observe(run, holding, seen, (episode) => tell(rule, episode, search)),
    );
  }

  /** The episode is the account's own span, told while it grows and again when it has ended. */
  function noteTowing(plan: Plan, span: Span, state: 'open' | 'ended', time: number, search: Search): void {
    const memory = memoryOf(search);
    const { start, stop, meters, to } = span;
    for (const { rule, fields, key } of plan.towing) {
      const run = runOf(memory, key);
      if (run?.start === start ? state === 'open' && stop - run.toldAt < RETELL_S : !isWithin(fields, stop))
        continue;
      const episode = { state, start, stop, dueAt: time, peak: Math.round(meters), place: to && { ...to } };
      keepRun(memory, key, state === 'open' ? { ...episode, toldAt: stop } : undefined);
      tell(rule, episode, search);
    }
  }

  return {
    atFix(fix: Fix, { latitude, longitude, accuracy }: Place, search) {
      const plan = planFor(search);
      if (!plan?.atFix.length) return;
      const memory = memoryOf(search);
      const { time } = fix;
      const here = { time, latitude, longitude, accuracy };
      const { last = here } = memory;
      const from = fix.isHop || time - last.time >= HALT_S ? undefined : last;
      const metersPerSecond = search.memory.motion.sieve.known?.pace;
      const pace = metersPerSecond === undefined ? undefined : Math.round(metersPerSecond * KMH_PER_MS);
      const speed = trueSpeed(fix, pace, memory.pace);
      memory.pace = pace;

      for (const { uuid, fence } of plan.areas) {
        let side = sideOf(memory, uuid);
        // A new rule or a redrawn area is no crossing: the car's side is worked out afresh.
        if (side?.figure !== fence.figure) {
          side = { area: uuid, figure: fence.figure, isInside: fence.contains(last) };
          memory.sides = [...memory.sides.filter(({ area }) => area !== uuid), side];
        }
        if (!side.isInside && !fence.mayCross(last, here)) continue;
        for (const { isEntry, ...border } of cross(fence, side, from, here)) {
          const at = Math.round(border.time);
          for (const judged of plan.atFix) {
            const { kind, uuidArea } = judged.fields;
            if (uuidArea !== uuid) continue;
            if (kind === 'AREA_STAY') note(judged, { time: at, holds: isEntry, place: border }, search);
            else if (kind === (isEntry ? 'AREA_ENTER' : 'AREA_EXIT') && isWithin(judged.fields, at))
              tell(
                judged.rule,
                momentary(at, { latitude: border.latitude, longitude: border.longitude }),
                search,
              );
          }
        }
      }
      if (plan.areas.length > 0) {
        const kept = (memory.last ??= { ...here });
        moveOnto(kept, here);
        kept.time = time;
        kept.accuracy = accuracy;
      }
      for (const judged of plan.atFix) {
        const { kind, threshold, uuidArea } = judged.fields;
        const holds =
          (kind === 'SPEED' ? speed > threshold : kind === 'AREA_STAY') &&
          (!uuidArea || sideOf(memory, uuidArea)?.isInside === true);
        if (holds || runOf(memory, judged.key))
          note(judged, { time, holds, value: kind === 'SPEED' ? speed : undefined, place: here }, search);
      }
    },

    atPoint(point, search) {
      const plan = planFor(search);
      if (!plan) return;
      const memory = memoryOf(search);
      const { ignition, sieve, journey, cruise } = search.memory.motion;
      const moving = cruise ? undefined : journey.moving;
      if (moving?.isProved && moving.span.kind === 'carried')
        noteTowing(plan, moving.span, 'open', point.time, search);
      if (plan.hasFuel)
        memory.ranAt =
          ignition.values.engine_running === 1
            ? point.time
            : Math.max(memory.ranAt, sieve.known?.anchor.time ?? 0);
      for (const judged of plan.atPoint) {
        const run = runOf(memory, judged.key);
        const seen = observationAt(point, judged, run, search, memory);
        if (seen && (seen.holds || run)) note(judged, seen, search);
      }
    },

    /** A car may also turn up elsewhere with its ignition off, and no fix on the way. */
    atSpan(span, search) {
      const plan = span.kind === 'carried' ? planFor(search) : undefined;
      if (plan) noteTowing(plan, span, 'ended', span.stop, search);
    },

    touch({ rules }) {
      if (!rules) return 0;
      const { runs, fuel, sides, last } = rules;
      return (
        (runs[0]?.run.stop ?? 0) +
        (fuel[0]?.level ?? 0) +
        (sides[0]?.figure.length ?? 0) +
        (last ? last.latitude + last.longitude : 0)
      );
    },

    vouchesFor: () => false,
  };
}
