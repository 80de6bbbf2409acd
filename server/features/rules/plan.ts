/** What is worked out once for a list of rules, so that judging a point by them is quick. */
import { MINUTE_S } from '#domain/constants';
import { HALT_S } from '#domain/motion/fix';
import type { Holding } from '#domain/rules/episodes';
import type { RuleData } from '#domain/rules/rule';
import { isWithin } from '#domain/rules/schedule';
import type { AreaStore } from '#server/places/areaStore';
import { type Fence, fenceOf } from '#server/places/fence';
import type { StoredRule } from './ruleStore';

export interface Judged {
  rule: StoredRule;
  fields: Readonly<RuleData>;
  key: string;
  holding: Holding;
  /** The answer of its schedule for the minute that was last asked about. */
  minute: number;
  isOn: boolean;
}

/** A car's rules by what they listen to. */
export interface Plan {
  rules: readonly StoredRule[];
  keys: Set<string>;
  atFix: Judged[];
  atPoint: Judged[];
  towing: Judged[];
  areas: { uuid: string; fence: Fence }[];
  hasFuel: boolean;
}

const GRACE_S = {
  SPEED: MINUTE_S,
  OFF_HOURS: HALT_S,
  IDLING: 0,
  ALARM: MINUTE_S,
  FUEL_DROP: 0,
};
/** Fuel that sloshes is back within this time. */
const FUEL_DOWN_S = 90;

function holdingOf({ kind, forSeconds: seconds, comparison }: RuleData): Holding {
  if (kind === 'STATE' || kind === 'AREA_STAY')
    return { seconds, outlastsSilence: true, isLow: comparison === 'BELOW' };
  const graces: Partial<Record<string, number>> = GRACE_S;
  return { seconds: kind === 'FUEL_DROP' ? FUEL_DOWN_S : seconds, graceS: graces[kind] };
}

const judgedRules = new WeakMap<StoredRule, Judged>();

function judgedOf(rule: StoredRule): Judged {
  const { fields } = rule;
  const judged = judgedRules.get(rule) ?? {
    rule,
    fields,
    key: `r${rule.id}_${rule.revision}`,
    holding: holdingOf(fields),
    minute: -1,
    isOn: false,
  };
  judgedRules.set(rule, judged);
  return judged;
}

export function isOnAt(judged: Judged, time: number): boolean {
  const minute = Math.floor(time / MINUTE_S);
  if (minute !== judged.minute) {
    judged.minute = minute;
    judged.isOn = isWithin(judged.fields, time);
  }
  return judged.isOn;
}

export function planOf(rules: readonly StoredRule[], areas: AreaStore): Plan {
  const all = rules.map(judgedOf);
  const ofKinds = (...kinds: string[]): Judged[] => all.filter(({ fields }) => kinds.includes(fields.kind));
  const atFix = ofKinds('SPEED', 'AREA_ENTER', 'AREA_EXIT', 'AREA_STAY');
  return {
    rules,
    keys: new Set(all.map(({ key }) => key)),
    atFix,
    atPoint: ofKinds('OFF_HOURS', 'IDLING', 'FUEL_DROP', 'ALARM', 'STATE'),
    towing: ofKinds('TOWING'),
    areas: [...new Set(atFix.flatMap(({ fields }) => fields.uuidArea || []))].flatMap((uuid) => {
      const area = areas.get(uuid);
      return area ? { uuid, fence: fenceOf(area) } : [];
    }),
    hasFuel: ofKinds('FUEL_DROP').length > 0,
  };
}
